#include "bundle/bundle.h"

#include "base/path.h"
#include "report/report_html.h"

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

static const char *report_path(Arena *arena, const Source *source)
{
    return source ? path_join(arena, "reports", source->name) : NULL;
}

static bool is_task_list(const SanitizedInputs *copies, const Source *source)
{
    LIST_EACH (set, copies->sets) {
        if (set->dataset->task_list && set->dataset->task_list->source == source) {
            return true;
        }
    }
    return false;
}

/* Returns them as attachments. */
static Outputs add_reports(Bundle *bundle, const SanitizedInputs *copies)
{
    Arena *arena = bundle->report_charts->render.arena;
    Sources sources = copies->sources;
    LIST_SORT(sources, compare_sources);
    Outputs attachments = {0};
    LIST_EACH (each, sources) {
        const Source *source = *each;
        add_file(bundle, report_path(arena, source),
                 is_task_list(copies, source) ? ROLE_TASKS : ROLE_REPORT, source->raw);
        const char *flat = g_strdelimit(arena_strdup(arena, source->name), "/", '_');
        LIST_PUSH(arena, attachments, (Output){flat, source->raw});
    }
    return attachments;
}

/* So that report-verify can read the reports again. */
static void record_reading(Arena *arena, Manifest *manifest, const SanitizedInputs *copies)
{
    if (copies->sets.count == 1) {
        manifest->read = copies->sets.items[0].options;
        return;
    }
    LIST_EACH (set, copies->sets) {
        ManifestSet own = {.tasks = report_path(arena, set->batch.tasks), .read = set->options};
        LIST_EACH (source, set->batch.sources) {
            LIST_PUSH(arena, own.reports, report_path(arena, *source));
        }
        LIST_PUSH(arena, manifest->sets, own);
    }
}

static void settle_date(Bundle *bundle, const Figures *figures)
{
    const char *latest = NULL;
    LIST_EACH (figure, *figures) {
        latest = timestamp_later(latest, figure->date);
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
    PdfDocument *document = report_pdf(render, report, bundle->request->print);
    document->date = bundle->date;
    document->attachments = attachments;
    add_file(bundle, "report.pdf", ROLE_DOCUMENT,
             pdf_document_encode(render->arena, document, render->diagnostics));
    report_charts->progress("Writing index.html", 0, 0);
    const Outputs files =
        report_html(render->arena, findings->site, report, bundle->request->template);
    LIST_EACH (file, files) {
        add_file(bundle, file->path, ROLE_PAGE, file->content);
    }
}

static bool render(Bundle *bundle, const Site *site, const SanitizedInputs *copies,
                   const Dataset *dataset, const ArtifactRefs *refs)
{
    if (site->figures.count == 0) {
        diagnostics_report(site->look.diagnostics, NULL, RULE_NO_INPUT,
                           "the inputs hold no results to publish");
    }
    Outputs charts = {0};
    const Figures figures = report_charts_draw(bundle->report_charts, site, &charts);
    if (figures.count == 0) {
        return false;
    }
    settle_date(bundle, &figures);
    const Outputs attachments = add_reports(bundle, copies);
    const Manifest *manifest = &bundle->manifest;
    const Findings findings = {site,     manifest->date, bundle->files,          dataset,
                               &figures, refs,           manifest->has_artifacts};
    add_documents(bundle, &findings, attachments);
    LIST_EACH (chart, charts) {
        add_file(bundle, chart->path, ROLE_CHART, chart->content);
    }
    return true;
}

Bundle *bundle_prepare(const BundleRequest *request, Loader *loader, Site *site,
                       const ReportCharts *report_charts)
{
    Arena *arena = loader->arena;
    Diagnostics *diagnostics = loader->diagnostics;
    report_charts->progress("Reading the reports", 0, 0);
    SanitizedInputs copies;
    if (!load_sanitized(loader, &site->sets, &request->sanitize, &copies)) {
        return NULL;
    }
    site_complete(arena, site, &copies);
    if (text_is_empty(site->title)) {
        site->title = PHRASE(site->look.wording, "release.title");
    }
    Bundle *bundle = ARENA_NEW(arena, Bundle);
    *bundle = (Bundle){
        .request = request,
        .report_charts = report_charts,
        .manifest = {site->title, .has_artifacts = request->artifacts != NULL,
                     .sanitize_rules = SANITIZE_RULES, .kept = request->sanitize.kept},
        .search = {arena, request->artifacts, copies.sanitizer, report_charts->progress,
                   diagnostics},
    };
    record_reading(arena, &bundle->manifest, &copies);
    const Dataset dataset = site_reports(arena, &copies);
    const ArtifactRefs refs = artifacts_list(arena, &dataset);
    if (request->artifacts) {
        bundle->finds = artifacts_find(&bundle->search, &refs);
    }
    const bool is_whole =
        diagnostics_errors(diagnostics) == 0 && render(bundle, site, &copies, &dataset, &refs);
    return is_whole && diagnostics_errors(diagnostics) == 0 ? bundle : NULL;
}
