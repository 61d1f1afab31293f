#include "load/load.h"
#include "model/history_gate.h"
#include "tools/figure_flags.h"
#include "tools/tool.h"
#include "views/compare.h"
#include "views/compare_json.h"
#include "views/gate.h"
#include "views/tables.h"

static const About about = {
    .name = "report-compare",
    .usage = "OLD NEW [OPTION]...\n   or: report-compare AB_REPORT... [OPTION]...\n"
             "   or: report-compare --history HISTORY NEW... [OPTION]...",
    .purpose = "Lists what changed, and fails if a task or a timing got worse or is no longer\n"
               "measured. OLD and NEW are reports, or folders of them.",
    .examples = "  report-compare main.xml branch.xml\n"
                "  report-compare bench/old bench/new --noise auto --threshold 5%\n"
                "  report-compare --history history.jsonl bench.json\n"
                "  report-compare ab-v1-vs-v2.json --format markdown >>\"$GITHUB_STEP_SUMMARY\"\n",
};

typedef enum {
    FORM_TEXT,
    FORM_MARKDOWN,
    FORM_JSON,
    FORM_GITHUB, /* only annotations: in a table, a name could pose as one */
} Form;

typedef struct {
    FigureRequest figure;
    Form form;
    bool allow_missing;
    const char *history;
} CompareRequest;

static const Comparison *compare(Tool *tool, const FigureRequest *request)
{
    Loader loader = loader_new(tool->arena, tool->max_input, tool->diagnostics);
    loader.is_gate = true;
    ViewInput input = {load(&loader, &tool->inputs, &request->read), &request->view,
                       tool->diagnostics};
    if (input.dataset && request->read.history == HISTORY_ALWAYS) {
        return history_gate_compare(tool->arena, input.dataset, &request->view.selection,
                                    tool->diagnostics);
    }
    input.dataset = input.dataset ? view_select(tool->arena, &compare_view, &input) : NULL;
    return input.dataset ? compare_build(tool->arena, &input) : NULL;
}

static void print(Tool *tool, const TextContext *context, const Comparison *comparison, Form form)
{
    if (form == FORM_JSON) {
        g_string_append_printf(tool->result, "%s\n",
                               comparison_json(context, comparison, !tool_failed(tool)));
    } else if (form == FORM_MARKDOWN || (form == FORM_TEXT && !tool->quiet)) {
        Table *table = table_new(context, compare_view.name);
        comparison_tabulate(table, comparison, true);
        table_finish(table);
        const Bytes text = table_write(
            tool->arena, table, &table_writers[form == FORM_TEXT ? TABLE_TEXT : TABLE_MARKDOWN]);
        g_string_append_len(tool->result, text.data, (gssize)text.size);
    }
}

static void run(Tool *tool, CompareRequest *request)
{
    tool->message_format = request->form == FORM_GITHUB ? MESSAGES_GITHUB : MESSAGES_TEXT;
    if (request->history) {
        LIST_PUSH(tool->arena, tool->inputs, request->history);
        request->figure.read.history = HISTORY_ALWAYS;
    } else if (request->figure.view.selection.period.branch) {
        diagnostics_report(tool->diagnostics, NULL, RULE_OPTION_UNUSED,
                           "--branch changes nothing without --history");
    }
    const TextContext context = {
        tool->arena, .wording = figure_flags_settle(tool->arena, &request->figure, &tool->inputs,
                                                    tool->max_input, tool->diagnostics)};
    const Comparison *comparison = context.wording ? compare(tool, &request->figure) : NULL;
    if (comparison) {
        gate_check(&context, comparison, request->allow_missing, tool->diagnostics);
        print(tool, &context, comparison, request->form);
    }
}

int main(int argc, char **argv)
{
    Tool *tool = tool_new(&about);
    CompareRequest request = {0};
    const Option options[] = {
        {"format", "text|markdown|json|github", "a table, JSON, or annotations (default: text)",
         OPTION_CHOICE, .choice = &request.form},
        {"allow-missing", NULL, "pass although something is no longer measured", OPTION_FLAG,
         .flag = &request.allow_missing},
        {"history", "FILE", "in place of OLD: each result's past level and noise", OPTION_TEXT,
         .text = &request.history},
        {"branch", "NAME", "of the history, leave out the runs of other branches", OPTION_TEXT,
         .text = &request.figure.view.selection.period.branch},
    };
    OPTIONS_ADD(tool->arena, &tool->options, options);
    figure_flags_add(tool->arena, &tool->options, &request.figure, compare_view.options);
    if (tool_parse(tool, argc, argv)) {
        run(tool, &request);
    }
    return (int)tool_finish(tool);
}
