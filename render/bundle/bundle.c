#include "bundle/bundle.h"

#include "base/path.h"
#include "report/report_html.h"
#include "report/report_pdf.h"

static void add_file(Bundle *bundle, const char *path, Role role, Bytes content)
{
    Arena *arena = bundle->report_charts->render.arena;
    LIST_PUSH(arena, bundle->files, (Output){path, content});
    LIST_PUSH(arena, bundle->manifest.members, (Member){path, role, file_hash_of(arena, content)});
}

static int compare_sources(const Source *const *left, const Source *const *right)
{
    return text_compare((*left)->name, (*right)->name);
}

/* Returns them as attachments. */
static Outputs add_reports(Bundle *bundle, const SanitizedInputs *copies)
{
    Arena *arena = bundle->report_charts->render.arena;
    const Source *tasks = copies->dataset->task_list ? copies->dataset->task_list->source : NULL;
    Sources sources = copies->sources;
    LIST_SORT(sources, compare_sources);
    Outputs attachments = {0};
    LIST_EACH (each, sources) {
        const Source *source = *each;
        add_file(bundle, path_join(arena, "reports", source->name),
                 source == tasks ? ROLE_TASKS : ROLE_REPORT, source->raw);
        const char *flat = g_strdelimit(arena_strdup(arena, source->name), "/", '_');
        LIST_PUSH(arena, attachments, (Output){flat, source->raw});
    }
    return attachments;
}

static int compare_reports(const Report *const *left, const Report *const *right)
{
    return compare_sources(&(*left)->source, &(*right)->source);
}

/* So that the order of the arguments leaves no trace. */
static const Dataset *in_order(Arena *arena, const Dataset *given)
{
    Dataset *dataset = ARENA_NEW(arena, Dataset);
    dataset->task_list = given->task_list;
    LIST_EACH (report, given->reports) {
        LIST_PUSH(arena, dataset->reports, *report);
    }
    LIST_SORT(dataset->reports, compare_reports);
    return dataset;
}

static void settle_date(Bundle *bundle, const Figures *figures)
{
    const char *latest = NULL;
    LIST_EACH (figure, *figures) {
        latest = timestamp_later(latest, figure->scenes[SHADE_LIGHT][BREADTH_WIDE]->date);
    }
    bundle->date = timestamp_of_output(latest);
    if (bundle->date.seconds != 0) {
        bundle->manifest.date = timestamp_format(bundle->report_charts->render.arena, bundle->date,
                                                 "%Y-%m-%dT%H:%M:%SZ");
    }
}

static void add_documents(Bundle *bundle, const Findings *findings, Outputs attachments)
{
    const ReportCharts *report_charts = bundle->report_charts;
    const RenderContext *render = &report_charts->render;
    const ReportDocument *report =
        report_document_build(&(TextContext){render->arena, .wording = render->wording}, findings);
    report_charts->progress("Writing report.pdf", 0, 0);
    PdfDocument *document = report_pdf(render, report, bundle->request->paper);
    document->date = bundle->date;
    document->attachments = attachments;
    add_file(bundle, "report.pdf", ROLE_DOCUMENT,
             pdf_document_encode(render->arena, document, render->diagnostics));
    report_charts->progress("Writing index.html", 0, 0);
    add_file(bundle, "index.html", ROLE_PAGE,
             report_html(report_charts, report, bundle->request->template));
}

static void render(Bundle *bundle, const SanitizedInputs *copies, const Dataset *dataset,
                   const ArtifactRefs *refs)
{
    const RenderContext *render = &bundle->report_charts->render;
    Outputs charts = {0};
    const Figures figures = report_charts_draw(bundle->report_charts, dataset, &charts);
    if (figures.count == 0) {
        diagnostics_report(render->diagnostics, NULL, RULE_NO_INPUT,
                           "the inputs hold no results to publish");
        return;
    }
    settle_date(bundle, &figures);
    const Outputs attachments = add_reports(bundle, copies);
    const Manifest *manifest = &bundle->manifest;
    const Findings findings = {manifest->title, manifest->date, bundle->files,          dataset,
                               &figures,        refs,           manifest->has_artifacts};
    add_documents(bundle, &findings, attachments);
    LIST_EACH (chart, charts) {
        add_file(bundle, chart->path, ROLE_CHART, chart->content);
    }
}

Bundle *bundle_prepare(const BundleRequest *request, Loader *loader, const Strings *inputs,
                       const ReportCharts *report_charts)
{
    Arena *arena = loader->arena;
    Diagnostics *diagnostics = loader->diagnostics;
    report_charts->progress("Reading the reports", 0, 0);
    SanitizedInputs copies;
    if (!load_sanitized(loader, inputs, &request->read, &request->sanitize, &copies)) {
        return NULL;
    }
    const char *title = text_is_empty(request->title)
                            ? PHRASE(report_charts->render.wording, "release.title")
                            : sanitize_label(copies.sanitizer, request->title);
    Bundle *bundle = ARENA_NEW(arena, Bundle);
    *bundle = (Bundle){
        .request = request,
        .report_charts = report_charts,
        .manifest = {title, .has_artifacts = request->artifacts != NULL, .read = copies.options,
                     .sanitize_rules = SANITIZE_RULES, .kept = request->sanitize.kept},
        .search = {arena, request->artifacts, copies.sanitizer, report_charts->progress,
                   diagnostics},
    };
    const Dataset *dataset = in_order(arena, copies.dataset);
    const ArtifactRefs refs = artifacts_list(arena, dataset);
    if (request->artifacts) {
        bundle->finds = artifacts_find(&bundle->search, &refs);
    }
    if (diagnostics_errors(diagnostics) == 0) {
        render(bundle, &copies, dataset, &refs);
    }
    return diagnostics_errors(diagnostics) == 0 ? bundle : NULL;
}
