#include "base/resource.h"
#include "bundle/bundle.h"
#include "tools/figure_flags.h"
#include "tools/progress_line.h"
#include "tools/read_flags.h"
#include "tools/sanitize_flags.h"

#include <string.h>

static const About about = {
    .name = "report-publish",
    .usage = "INPUT... -o DIR [OPTION]...",
    .purpose = "Validates, sanitizes and draws reports, and writes a bundle to attach to a\n"
               "release: the reports, their charts, a PDF, a web page, and their hashes.",
    .examples = "  report-publish source_review.json results/ -o release --title 'Widget 2.1'\n"
                "  report-publish run.json -o release --artifacts out/ --archive release.tar.gz\n",
};

typedef struct {
    BundleRequest bundle;
    FigureRequest figures;
    const char *themes[SHADE_COUNT];
    const char *template;
} PublishRequest;

static const Source *load_template(const Tool *tool, const char *path)
{
    if (path) {
        return source_read(tool->arena, path, tool->max_input, tool->diagnostics);
    }
    const char *name = "templates/page.html";
    const char *text = resource_lookup(name);
    return source_decode(tool->arena, name, (Bytes){text, strlen(text)}, tool->diagnostics);
}

static Strings list_all_inputs(const Tool *tool, const PublishRequest *request)
{
    const char *others[] = {request->bundle.read.tasks, request->bundle.artifacts,
                            request->figures.wording, request->template};
    Strings all = {0};
    LIST_EACH (input, tool->inputs) {
        LIST_PUSH(tool->arena, all, *input);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        LIST_PUSH(tool->arena, all, others[i]);
    }
    return all;
}

static void publish(Tool *tool, PublishRequest *request)
{
    Arena *arena = tool->arena;
    Diagnostics *diagnostics = tool->diagnostics;
    const Wording *wording =
        figure_flags_settle(arena, &request->figures, &(Strings){0}, tool->max_input, diagnostics);
    request->bundle.read = request->figures.read;
    ReportCharts report_charts = {.progress = progress_line(tool),
                                  .options = request->figures.view};
    for (Shade shade = SHADE_LIGHT; shade < SHADE_COUNT; shade++) {
        report_charts.themes[shade] =
            theme_load(arena, request->themes[shade], tool->max_input, diagnostics);
    }
    report_charts.render = (RenderContext){
        .arena = arena,
        .typesetter = typesetter_new(arena, diagnostics),
        .theme = report_charts.themes[SHADE_LIGHT],
        .wording = wording,
        .diagnostics = diagnostics,
    };
    request->bundle.template = load_template(tool, request->template);
    const Strings all_inputs = list_all_inputs(tool, request);
    if (tool_failed(tool) || !bundle_may_write(arena, &request->bundle, &all_inputs, diagnostics)) {
        return;
    }
    Loader loader = loader_new(arena, tool->max_input, diagnostics);
    Bundle *bundle = bundle_prepare(&request->bundle, &loader, &tool->inputs, &report_charts);
    if (!tool_failed(tool) && bundle_write(bundle)) {
        tool_say(tool, "%s: %zu files", request->bundle.folder, bundle->manifest.members.count);
        if (request->bundle.archive) {
            tool_say(tool, "%s", request->bundle.archive);
        }
    }
    report_charts.progress(NULL, 0, 0);
}

int main(int argc, char **argv)
{
    Tool *tool = tool_new(&about);
    PublishRequest request = {.themes = {"light", "dark"}};
    BundleRequest *bundle = &request.bundle;
    const Option options[] = {
        {"output", "DIR", "a new or empty folder, or an earlier bundle", OPTION_TEXT,
         .text = &bundle->folder, .letter = 'o'},
        {"artifacts", "DIR", "find the reports' artifacts here, and include them", OPTION_TEXT,
         .text = &bundle->artifacts},
        {"archive", "FILE", "also pack the bundle as this .tar.gz", OPTION_TEXT,
         .text = &bundle->archive},
        {"title", "TEXT", "of the report and the page", OPTION_TEXT, .text = &bundle->title},
        {"paper", PAPER_CHOICES, "of report.pdf (default: a4)", OPTION_CHOICE,
         .choice = &bundle->paper},
        {"theme", THEME_CHOICES, "of the charts, the PDF and the page (default: light)",
         OPTION_TEXT, .text = &request.themes[SHADE_LIGHT]},
        {"dark-theme", THEME_CHOICES, "of the dark charts and page (default: dark)", OPTION_TEXT,
         .text = &request.themes[SHADE_DARK]},
        {"template", "FILE", "in place of the built-in page.html", OPTION_TEXT,
         .text = &request.template},
        {"wording", "FILE", "phrases to use in place of the built-in ones", OPTION_TEXT,
         .text = &request.figures.wording},
    };
    OPTIONS_ADD(tool->arena, &tool->options, options);
    figure_flags_add_for_bundle(tool->arena, &tool->options, &request.figures);
    sanitize_flags_add(tool, &bundle->sanitize);
    read_flags_add(tool->arena, &tool->options, &request.figures.read);
    if (!tool_parse(tool, argc, argv)) {
        return (int)tool_finish(tool);
    }
    const char *misuse = sanitize_flags_misuse(&bundle->sanitize);
    if (text_is_empty(bundle->folder) || text_equal(bundle->folder, "-")) {
        diagnostics_report(tool->diagnostics, NULL, RULE_USAGE,
                           "name the bundle's folder with -o DIR");
    } else if (request.figures.view.selection.y && !request.figures.view.selection.x) {
        diagnostics_report(tool->diagnostics, NULL, RULE_USAGE, "--y needs --x");
    } else if (misuse) {
        diagnostics_report(tool->diagnostics, NULL, RULE_USAGE, "%s", misuse);
    } else {
        publish(tool, &request);
    }
    return (int)tool_finish(tool);
}
