#include "tools/chart_tool.h"

#include "base/atomic_write.h"
#include "load/load.h"
#include "scene/geometry.h"
#include "syntax/libxml.h"
#include "tools/chart_flags.h"

typedef struct {
    Tool *tool;
    const Chart *chart; /* NULL until the inputs have chosen */
    ChartRequest request;
    Strings outputs;
    PictureFormat format; /* PICTURE_FORMAT_COUNT unless it is given */
} ChartJob;

/* NULL, or what is wrong with writing there. */
static const char *find_format(const ChartJob *job, const char *path, PictureFormat *format)
{
    Arena *arena = job->tool->arena;
    const bool is_given = job->format != PICTURE_FORMAT_COUNT;
    if (picture_format_of(path, format)) {
        const bool clashes =
            is_given && *format != job->format && !strings_contain(&job->outputs, "-");
        return clashes ? arena_printf(arena, "--format contradicts the name %s", path) : NULL;
    }
    *format = job->format;
    if (text_equal(path, "-")) {
        return is_given ? NULL : "-o - needs --format " PICTURE_FORMAT_CHOICES;
    }
    return is_given && *path
               ? NULL
               : arena_printf(arena, "\"%s\" does not end in .svg, .png or .pdf", path);
}

static bool check_outputs(const ChartJob *job)
{
    size_t streams = 0;
    LIST_EACH (path, job->outputs) {
        PictureFormat format;
        const char *complaint = find_format(job, *path, &format);
        streams += text_equal(*path, "-");
        complaint = streams > 1 ? "standard output takes only one picture" : complaint;
        if (complaint) {
            diagnostics_report(job->tool->diagnostics, NULL, RULE_USAGE, "%s", complaint);
            return false;
        }
    }
    return true;
}

static const Dataset *read_inputs(ChartJob *job)
{
    Tool *tool = job->tool;
    const Intake intake = intake_new(tool->arena, tool->max_input, tool->diagnostics);
    ReadOptions *options = &job->request.select.read;
    options->wanted = job->chart ? job->chart->part : PART_RANKING;
    Haul haul;
    if (!intake_read(&intake, &tool->inputs, options, &haul)) {
        return NULL;
    }
    job->chart = job->chart ? job->chart : chart_usual(haul.dataset);
    const Chart *chart = job->chart ? job->chart : chart_table;
    const char *needs = job->chart ? chart->needs : "results to draw";
    return intake_select(haul.dataset, chart->part, needs, tool->diagnostics) ? haul.dataset : NULL;
}

static bool wants_svg(const ChartJob *job)
{
    PictureFormat format = job->format;
    if (job->outputs.count > 0) {
        find_format(job, job->outputs.items[0], &format);
    }
    return format == PICTURE_SVG || format == PICTURE_FORMAT_COUNT;
}

static const Scene *draw(ChartJob *job, const Dataset **dataset)
{
    Tool *tool = job->tool;
    if (wants_svg(job)) {
        libxml_load_ahead(tool->arena);
    }
    ChartRequest *request = &job->request;
    RenderContext render = {
        .arena = tool->arena,
        .theme = theme_load(tool->arena, request->theme, tool->max_input, tool->diagnostics),
        .wording =
            select_flags_settle(tool->arena, &request->select, tool->max_input, tool->diagnostics),
        .diagnostics = tool->diagnostics,
    };
    *dataset = render.theme && render.wording ? read_inputs(job) : NULL;
    render.typesetter = *dataset ? typesetter_new(tool->arena, tool->diagnostics) : NULL;
    request->select.selection.criteria.operands = tool->inputs;
    request->chart.selection = request->select.selection;
    return render.typesetter ? chart_draw(job->chart, &render, *dataset, &request->chart) : NULL;
}

static void write_pictures(ChartJob *job, const Scene *scene, const Dataset *dataset)
{
    Tool *tool = job->tool;
    const bool is_unnamed = job->outputs.count == 0;
    if (is_unnamed) {
        const PictureFormat format =
            job->format == PICTURE_FORMAT_COUNT ? PICTURE_SVG : job->format;
        LIST_PUSH(tool->arena, job->outputs,
                  arena_printf(tool->arena, "%s%s", job->chart->name, picture_extension(format)));
    }
    Pictures pictures = {0};
    LIST_EACH (path, job->outputs) {
        PictureFormat format;
        find_format(job, *path, &format);
        dataset_refuse_overwriting(dataset, *path, tool->diagnostics);
        picture_plan(tool->arena, &pictures, scene, *path, format, &job->request.picture,
                     tool->diagnostics);
    }
    Outputs outputs = {0};
    for (size_t i = 0; i < pictures.count && !tool_failed(tool); i++) {
        const Picture *picture = &pictures.items[i];
        LIST_PUSH(tool->arena, outputs,
                  (Output){picture->path, picture_encode(tool->arena, picture, tool->diagnostics)});
    }
    if (tool_failed(tool) || !atomic_write(&outputs, tool->diagnostics)) {
        return;
    }
    LIST_EACH (output, outputs) {
        const bool is_news = is_unnamed || !strings_contain(&job->outputs, output->path);
        if (is_news && !strings_contain(&job->outputs, "-")) {
            tool_say(tool, "%s", output->path);
        }
    }
}

ExitCode chart_tool_run(const About *about, const char *chart_name, int argc, char *const *argv)
{
    ChartJob job = {tool_new(about), chart_named(chart_name), .format = PICTURE_FORMAT_COUNT};
    Tool *tool = job.tool;
    const Option options[] = {
        {"output", "FILE", "a .svg, .png or .pdf file, or - ; repeatable", OPTION_TEXTS,
         .texts = &job.outputs, .letter = 'o'},
        {"format", PICTURE_FORMAT_CHOICES, "for -o -, or for the default output", OPTION_CHOICE,
         .choice = &job.format},
    };
    OPTIONS_ADD(tool->arena, &tool->options, options);
    chart_flags_add(tool->arena, &tool->options, &job.request, job.chart);

    const Dataset *dataset = NULL;
    const Scene *scene =
        tool_parse(tool, argc, argv) && check_outputs(&job) ? draw(&job, &dataset) : NULL;
    if (scene) {
        geometry_warn(scene, tool->diagnostics);
        write_pictures(&job, scene, dataset);
    }
    return tool_finish(tool);
}
