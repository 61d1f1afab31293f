#include "base/atomic_write.h"
#include "load/load.h"
#include "tools/table_flags.h"
#include "tools/tool.h"

static const About about = {
    .name = "render-table",
    .usage = "INPUT... [--kind KIND] [--format FORMAT] [-o FILE]... [OPTION]...",
    .purpose = "Writes what a chart would show as a table, to standard output unless -o names a\n"
               "file. What was not run has no value, never 0.",
    .examples = "  render-table results/published --kind live >>\"$GITHUB_STEP_SUMMARY\"\n"
                "  render-table linux.xml mac.xml --only failures -o failures.csv\n"
                "  render-table old.json new.json --kind compare --format json\n",
};

enum {
    KIND_USUAL = G_MAXINT
};

typedef struct {
    Tool *tool;
    unsigned kind;      /* an index into table_kinds, or KIND_USUAL */
    TableFormat format; /* TABLE_FORMAT_COUNT unless it is given */
    Strings outputs;
    TableRequest request;
} TableJob;

/* TABLE_FORMAT_COUNT if there is no telling. */
static TableFormat format_for(const TableJob *job, const char *path)
{
    TableFormat format = job->format;
    const bool is_open = !table_format_of(path, &format) && format == TABLE_FORMAT_COUNT;
    return is_open && text_equal(path, "-") ? TABLE_MARKDOWN : format;
}

static bool check_outputs(const TableJob *job)
{
    const bool is_binding =
        job->format != TABLE_FORMAT_COUNT && !strings_contain(&job->outputs, "-");
    LIST_EACH (path, job->outputs) {
        const TableFormat format = format_for(job, *path);
        if (format == TABLE_FORMAT_COUNT) {
            diagnostics_report(job->tool->diagnostics, NULL, RULE_USAGE,
                               "\"%s\" does not end in .md, .csv, .json or .txt; give --format",
                               *path);
        } else if (is_binding && format != job->format) {
            diagnostics_report(job->tool->diagnostics, NULL, RULE_USAGE,
                               "the name %s contradicts --format", *path);
        }
    }
    return !tool_failed(job->tool);
}

/* Settles the kind too. */
static const Dataset *load(TableJob *job, const TableKind **kind)
{
    Tool *tool = job->tool;
    const Intake intake = intake_new(tool->arena, tool->max_input, tool->diagnostics);
    ReadOptions *options = &job->request.select.read;
    options->wanted = *kind ? (*kind)->part : PART_ANY;
    Haul haul;
    if (!intake_read(&intake, &tool->inputs, options, &haul)) {
        return NULL;
    }
    *kind = *kind ? *kind : table_kind_usual(haul.dataset);
    if (*kind && (*kind)->part == PART_TIMING &&
        !loader_timings_agree(intake.loader, haul.dataset)) {
        return NULL;
    }
    const bool has_any = intake_select(haul.dataset, *kind ? (*kind)->part : PART_RANKING,
                                       *kind ? (*kind)->needs : "results", tool->diagnostics);
    return has_any ? haul.dataset : NULL;
}

static void write_outputs(const TableJob *job, const Table *table, const Dataset *dataset)
{
    Tool *tool = job->tool;
    Outputs outputs = {0};
    LIST_EACH (path, job->outputs) {
        dataset_refuse_overwriting(dataset, *path, tool->diagnostics);
        LIST_PUSH(tool->arena, outputs,
                  (Output){*path, table_write(tool->arena, table, format_for(job, *path))});
    }
    if (!tool_failed(tool)) {
        atomic_write(&outputs, tool->diagnostics);
    }
}

static void run(TableJob *job)
{
    Tool *tool = job->tool;
    TableRequest *request = &job->request;
    const TextContext voice = {
        tool->arena,
        select_flags_settle(tool->arena, &request->select, tool->max_input, tool->diagnostics)};
    const TableKind *kind = job->kind == KIND_USUAL ? NULL : &table_kinds[job->kind];
    const Dataset *dataset = voice.wording ? load(job, &kind) : NULL;
    if (!dataset) {
        return;
    }
    request->select.selection.criteria.operands = tool->inputs;
    request->table.selection = request->select.selection;
    const Table *table = table_build(kind, &voice, dataset, &request->table, tool->diagnostics);
    if (table) {
        write_outputs(job, table, dataset);
    }
}

int main(int argc, char **argv)
{
    TableJob job = {tool_new(&about), KIND_USUAL, .format = TABLE_FORMAT_COUNT};
    Tool *tool = job.tool;
    const Option options[] = {
        {"kind", TABLE_KIND_CHOICES, "which table (default: the usual one for the inputs)",
         OPTION_CHOICE, .choice = &job.kind},
        {"format", TABLE_FORMAT_CHOICES, "for standard output (default: markdown)", OPTION_CHOICE,
         .choice = &job.format},
        {"output", "FILE", "a .md, .csv, .json or .txt file, or - ; repeatable", OPTION_TEXTS,
         .texts = &job.outputs, .letter = 'o'},
    };
    OPTIONS_ADD(tool->arena, &tool->options, options);
    table_flags_add(tool->arena, &tool->options, &job.request, NULL);
    if (tool_parse(tool, argc, argv) && check_outputs(&job)) {
        if (job.outputs.count == 0) {
            LIST_PUSH(tool->arena, job.outputs, "-");
        }
        run(&job);
    }
    return (int)tool_finish(tool);
}
