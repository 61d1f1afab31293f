#include "load/load.h"
#include "model/gate.h"
#include "output/comparison_json.h"
#include "output/table_compare.h"
#include "tools/select_flags.h"
#include "tools/tool.h"

static const About about = {
    .name = "report-compare",
    .usage = "OLD NEW [OPTION]...\n   or: report-compare AB_REPORT... [OPTION]...",
    .purpose = "Lists what changed, and fails if a task or a timing got worse or is no longer\n"
               "measured. OLD and NEW are reports, or folders of them.",
    .examples = "  report-compare main.xml branch.xml\n"
                "  report-compare bench/old bench/new --threshold 5%\n"
                "  report-compare ab-v1-vs-v2.json --format markdown >>\"$GITHUB_STEP_SUMMARY\"\n",
};

typedef enum {
    FORM_TEXT,
    FORM_MARKDOWN,
    FORM_JSON,
    FORM_GITHUB, /* only annotations: in a table, a name could pose as one */
} Form;

typedef struct {
    SelectRequest select;
    Form form;
    bool allow_missing;
} CompareRequest;

static const Comparison *compare(Tool *tool, SelectRequest *request)
{
    const Intake intake = intake_new(tool->arena, tool->max_input, tool->diagnostics);
    request->read.wanted = PART_COMPARABLE;
    request->selection.criteria.operands = tool->inputs;
    Haul haul;
    if (!intake_read(&intake, &tool->inputs, &request->read, &haul) ||
        !intake_select(haul.dataset, PART_COMPARABLE, COMPARISON_NEEDS, tool->diagnostics)) {
        return NULL;
    }
    return comparison_build(tool->arena, haul.dataset, &request->selection, tool->diagnostics);
}

static void print(Tool *tool, const TextContext *voice, const Comparison *comparison, Form form)
{
    if (form == FORM_JSON) {
        g_string_append_printf(tool->result, "%s\n",
                               comparison_json(voice, comparison, !tool_failed(tool)));
    } else if (form == FORM_MARKDOWN || (form == FORM_TEXT && !tool->quiet)) {
        const Bytes table = table_write(tool->arena, table_of_changes(voice, comparison),
                                        form == FORM_TEXT ? TABLE_TEXT : TABLE_MARKDOWN);
        g_string_append_len(tool->result, table.data, (gssize)table.size);
    }
}

static void run(Tool *tool, CompareRequest *request)
{
    tool->message_format = request->form == FORM_GITHUB ? MESSAGES_GITHUB : MESSAGES_TEXT;
    const TextContext voice = {
        tool->arena,
        select_flags_settle(tool->arena, &request->select, tool->max_input, tool->diagnostics)};
    const Comparison *comparison = voice.wording ? compare(tool, &request->select) : NULL;
    if (comparison) {
        gate_check(&voice, comparison, request->allow_missing, tool->diagnostics);
        print(tool, &voice, comparison, request->form);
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
    };
    OPTIONS_ADD(tool->arena, &tool->options, options);
    select_flags_add(tool->arena, &tool->options, &request.select, "compare");
    if (tool_parse(tool, argc, argv)) {
        run(tool, &request);
    }
    return (int)tool_finish(tool);
}
