#include "publish/bundle.h"

#include "base/tree.h"
#include "publish/dossier_html.h"
#include "publish/dossier_pdf.h"

static void add_file(Bundle *bundle, const char *path, Role role, Bytes content)
{
    Arena *arena = bundle->gallery->studio.arena;
    LIST_PUSH(arena, bundle->files, (Output){path, content});
    LIST_PUSH(arena, bundle->manifest.members, (Member){path, role, sum_of(arena, content)});
}

static int compare_sources(const Source *const *left, const Source *const *right)
{
    return text_compare((*left)->name, (*right)->name);
}

/* Returns them as attachments. */
static Outputs add_reports(Bundle *bundle, const Haul *haul)
{
    Arena *arena = bundle->gallery->studio.arena;
    const Source *tasks = haul->dataset->task_list ? haul->dataset->task_list->source : NULL;
    Sources sources = haul->copies;
    LIST_SORT(sources, compare_sources);
    Outputs attachments = {0};
    LIST_EACH (each, sources) {
        const Source *source = *each;
        add_file(bundle, tree_join(arena, "reports", source->name),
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
        latest = moment_later(latest, figure->scenes[SHADE_LIGHT][BREADTH_WIDE]->date);
    }
    bundle->date = moment_of_output(latest);
    if (bundle->date.seconds != 0) {
        bundle->manifest.date =
            moment_format(bundle->gallery->studio.arena, bundle->date, "%Y-%m-%dT%H:%M:%SZ");
    }
}

static void add_documents(Bundle *bundle, const Findings *findings, Outputs attachments)
{
    const Gallery *gallery = bundle->gallery;
    const Studio *studio = &gallery->studio;
    const Dossier *dossier = dossier_compile(&(Voice){studio->arena, studio->wording}, findings);
    gallery->progress("Writing report.pdf", 0, 0);
    Booklet *booklet = dossier_paginate(studio, dossier, bundle->request->paper);
    booklet->date = bundle->date;
    booklet->attachments = attachments;
    add_file(bundle, "report.pdf", ROLE_DOCUMENT,
             booklet_encode(studio->arena, booklet, studio->diagnostics));
    gallery->progress("Writing index.html", 0, 0);
    add_file(bundle, "index.html", ROLE_PAGE,
             dossier_html(gallery, dossier, bundle->request->template));
}

static void render(Bundle *bundle, const Haul *haul, const Dataset *dataset,
                   const Mentions *mentions)
{
    const Studio *studio = &bundle->gallery->studio;
    Outputs charts = {0};
    const Figures figures = gallery_hang(bundle->gallery, dataset, &charts);
    if (figures.count == 0) {
        diagnostics_report(studio->diagnostics, NULL, RULE_NO_INPUT,
                           "the inputs hold no results to publish");
        return;
    }
    settle_date(bundle, &figures);
    const Outputs attachments = add_reports(bundle, haul);
    add_documents(bundle, &(Findings){&bundle->manifest, dataset, &figures, mentions}, attachments);
    LIST_EACH (chart, charts) {
        add_file(bundle, chart->path, ROLE_CHART, chart->content);
    }
}

Bundle *bundle_prepare(const BundleRequest *request, Intake *intake, const Strings *inputs,
                       const Gallery *gallery)
{
    Arena *arena = intake->arena;
    Diagnostics *diagnostics = intake->diagnostics;
    gallery->progress("Reading the reports", 0, 0);
    intake->drops_folders = true;
    Haul haul;
    if (!intake_read(intake, inputs, &request->read, &haul)) {
        return NULL;
    }
    const char *title = text_is_empty(request->title)
                            ? PHRASE(gallery->studio.wording, "release.title")
                            : sanitize_text(haul.sanitizer, request->title);
    Bundle *bundle = ARENA_NEW(arena, Bundle);
    *bundle = (Bundle){
        .request = request,
        .gallery = gallery,
        .manifest = {title, .has_artifacts = request->artifacts != NULL, .read = haul.options},
        .depot = {arena, request->artifacts, haul.sanitizer, gallery->progress, diagnostics},
    };
    const Dataset *dataset = in_order(arena, haul.dataset);
    const Mentions mentions = artifacts_list(arena, dataset);
    if (request->artifacts) {
        bundle->finds = artifacts_find(&bundle->depot, &mentions);
    }
    if (diagnostics_errors(diagnostics) == 0) {
        render(bundle, &haul, dataset, &mentions);
    }
    return diagnostics_errors(diagnostics) == 0 ? bundle : NULL;
}
