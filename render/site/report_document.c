#include "site/report_document.h"

#include "base/digest.h"
#include "base/file_name.h"
#include "base/number.h"
#include "base/timestamp.h"
#include "base/version.h"

static void explain_statuses(const TextContext *context, Chapter *chapter, const Dataset *dataset)
{
    static const TableColumn columns[] = {{"status", .look = LOOK_STATUS},
                                          {"meaning", .look = LOOK_TEXT}};
    bool appears[STATUS_COUNT] = {[STATUS_NOT_RUN] = true};
    const Runs runs = dataset_runs(context->arena, dataset, run_suits_grid);
    LIST_EACH (run, runs) {
        LIST_EACH (result, (*run)->results) {
            appears[result->status] = true;
        }
    }
    Table *table = REPORT_TABLE(context, columns);
    for (int position = 0; runs.count > 0 && position < STATUS_COUNT; position++) {
        const Status status = status_in_reading_order(position);
        const TableCell row[] = {
            {format_status(context, status), .status = status},
            {.text = wording_term(context->wording, "meaning", status_id(status))},
        };
        if (appears[status]) {
            report_add_row(table, row);
        }
    }
    chapter_add_table(chapter, "statuses", table);
}

/* What the reports say of their own methods, each thing once. */
static void quote_methods(const TextContext *context, Chapter *chapter, const Dataset *dataset)
{
    static const TableColumn columns[] = {{"report", .look = LOOK_MUTED},
                                          {"stated_method", .look = LOOK_TEXT}};
    Table *table = REPORT_TABLE(context, columns);
    GHashTable *quoted = arena_table(context->arena);
    LIST_EACH (each, dataset->reports) {
        const Report *report = *each;
        const char *method = report->method;
        if (!text_is_empty(method) && g_hash_table_add(quoted, (char *)method)) {
            report_add_row(table,
                           (const TableCell[]){{.text = report->source->name}, {.text = method}});
        }
    }
    chapter_add_table(chapter, "methods", table);
}

static Chapter write_method(const TextContext *context, const Findings *findings)
{
    const Dataset *dataset = findings->dataset;
    Chapter chapter = chapter_new(context, "method");
    chapter_add_text(context, &chapter, BLOCK_PARAGRAPH, PHRASE(context->wording, "method.checks"));
    if (view_suitability(&perf_view, dataset, &(ViewOptions){0}) == SUITS_WELL) {
        chapter_add_text(context, &chapter, BLOCK_PARAGRAPH,
                         PHRASE(context->wording, "method.timings"));
    }
    if (view_suitability(&matrix_view, dataset, &(ViewOptions){0}) == SUITS_WELL) {
        chapter_add_text(context, &chapter, BLOCK_PARAGRAPH,
                         PHRASE(context->wording, "method.scores"));
    }
    explain_statuses(context, &chapter, dataset);
    quote_methods(context, &chapter, findings->published);
    return chapter;
}

static void add_environment(const TextContext *context, Table *table, const Run *run)
{
    Environment facts = {0};
    const Fact own[] = {{"backend", run->backend}, {"commit", run->commit}};
    LIST_EXTEND(context->arena, facts, run->environment);
    for (const Fact *fact = own; fact < own + G_N_ELEMENTS(own); fact++) {
        if (fact->value && !facts_lookup(&facts, fact->name)) {
            LIST_PUSH(context->arena, facts, *fact);
        }
    }
    const TableCell row[] = {
        {run->subject, .detail = run->file},
        {.text = run->file},
        {.text = timestamp_day(context->arena, run->time)},
        {.text = facts.count > 0 ? environment_describe(context->arena, &facts)
                                 : PHRASE(context->wording, "environment.unstated")},
    };
    report_add_row(table, row);
}

static Chapter write_environments(const TextContext *context, const Dataset *dataset)
{
    static const TableColumn columns[] = {{"subject", .look = LOOK_NAME},
                                          {"file", .look = LOOK_HIDDEN},
                                          {"date", .look = LOOK_MUTED},
                                          {"environment", .look = LOOK_TEXT}};
    Chapter chapter = chapter_new(context, "environment");
    Table *table = REPORT_TABLE(context, columns);
    LIST_EACH (report, dataset->reports) {
        const bool is_judged = report_has(*report, run_is_judged);
        LIST_EACH (run, (*report)->runs) {
            if (is_judged ? run_suits_grid(*run)
                          : (*run)->kind == RUN_BENCHMARKS && !run_is_of_history(*run)) {
                add_environment(context, table, *run);
            }
        }
    }
    chapter_add_table(&chapter, "environment", table);
    return chapter;
}

static void list_reports(const TextContext *context, Chapter *chapter, const Findings *findings)
{
    static const TableColumn columns[] = {{"file", .look = LOOK_FILE},
                                          {"sha256", .look = LOOK_HIDDEN},
                                          {"bytes", CONTENT_NUMBER, .look = LOOK_FIGURE}};
    Table *table = REPORT_TABLE(context, columns);
    LIST_EACH (file, findings->reports) {
        const char *hash = digest_of(context->arena, file->content);
        const size_t size = file->content.size;
        const TableCell row[] = {
            {file->path, .detail = hash, .file = file->path},
            {.text = hash},
            {number_count(context->arena, size), .value = measured((double)size)},
        };
        report_add_row(table, row);
    }
    chapter_add_text(context, chapter, BLOCK_HEADING, PHRASE(context->wording, "hashes.reports"));
    if (findings->has_extracts) {
        chapter_add_text(context, chapter, BLOCK_MUTED,
                         PHRASE(context->wording, "hashes.extracts"));
    }
    chapter_add_table(chapter, "reports", table);
}

static void list_artifacts(const TextContext *context, Chapter *chapter, const Findings *findings)
{
    static const TableColumn columns[] = {{"file", .look = LOOK_FILE},
                                          {"sha256", .look = LOOK_HIDDEN},
                                          {"made_by", .look = LOOK_MUTED},
                                          {"bytes", CONTENT_NUMBER, .look = LOOK_FIGURE}};
    const bool are_included = findings->has_artifacts;
    Table *table = REPORT_TABLE(context, columns);
    bool omits_some = false;
    LIST_EACH (ref, *findings->refs) {
        omits_some |= ref->sha256 && !ref->path;
        const Artifact *artifact = ref->artifact;
        const char *path = are_included ? ref->path : NULL;
        const TableCell row[] = {
            {path ? path : artifact->filename,
             .detail = ref->sha256 ? ref->sha256 : PHRASE(context->wording, "hashes.missing"),
             .file = path},
            {.text = ref->sha256},
            {.text = arena_printf(context->arena, "%s, %s", ref->run->subject, ref->task)},
            {.text =
                 artifact->size.present ? number_amount(context->arena, artifact->size.value) : "–",
             .value = artifact->size},
        };
        report_add_row(table, row);
    }
    chapter_add_text(context, chapter, BLOCK_HEADING, PHRASE(context->wording, "hashes.artifacts"));
    chapter_add_text(context, chapter, BLOCK_MUTED,
                     PHRASE(context->wording, !are_included ? "hashes.stated"
                                              : omits_some  ? "hashes.omitted"
                                                            : "hashes.included"));
    chapter_add_table(chapter, "artifacts", table);
}

static Chapter write_hashes(const TextContext *context, const Findings *findings)
{
    Chapter chapter = chapter_new(context, "hashes");
    chapter_add_text(context, &chapter, BLOCK_PARAGRAPH, PHRASE(context->wording, "hashes.how"));
    list_reports(context, &chapter, findings);
    if (findings->refs->count > 0) {
        list_artifacts(context, &chapter, findings);
    }
    return chapter;
}

static const char *format_byline(const TextContext *context, const Findings *findings)
{
    Strings parts = {0};
    if (findings->date) {
        LIST_PUSH(context->arena, parts, timestamp_day(context->arena, findings->date));
    }
    LIST_PUSH(context->arena, parts,
              wording_count(context->wording, "release.reports", findings->reports.count));
    LIST_PUSH(context->arena, parts,
              PHRASE(context->wording, "release.maker", {"version", PROOFSHEET_VERSION}));
    return strings_join(context->arena, &parts, CAPTION_SEPARATOR);
}

static const char *unique_id(Names *taken, const char *id)
{
    while (names_find(taken, id, NULL)) {
        id = file_name_slug(taken->arena, names_add_numbered(taken, id));
    }
    names_add(taken, id);
    return id;
}

/* A table is called as the heading before it is. */
static void assign_ids(Arena *arena, ReportDocument *report)
{
    Names chapters = names_new(arena);
    Names tables = names_new(arena);
    names_add(&chapters, report->summary.id);
    LIST_EACH (chapter, report->chapters) {
        /* Such ids are for the page's figures and tables. */
        const bool is_reserved =
            text_has_prefix(chapter->id, "chart-") || text_has_prefix(chapter->id, "table-");
        chapter->id = unique_id(&chapters, is_reserved ? arena_printf(arena, "the-%s", chapter->id)
                                                       : chapter->id);
        const char *heading = chapter->title;
        LIST_EACH (block, chapter->blocks) {
            heading = block->kind == BLOCK_HEADING ? block->text : heading;
            if (block->kind == BLOCK_TABLE) {
                block->text = heading;
                block->id = unique_id(&tables, block->id);
                block->file = arena_printf(arena, "tables/%s.csv", block->id);
            }
        }
    }
}

const ReportDocument *report_document_build(const TextContext *context, const Findings *findings)
{
    ReportDocument *report = ARENA_NEW(context->arena, ReportDocument);
    report->title = findings->site->title;
    report->byline = format_byline(context, findings);
    report->summary = chapter_new(context, "summary");
    report_add_figures(context, findings, report);
    const Headlines headlines = headlines_choose(context, findings->figures);
    if (headlines.count > 0) {
        LIST_PUSH(context->arena, report->summary.blocks,
                  (Block){BLOCK_HEADLINES, .headlines = headlines});
    }
    const Chapter chapters[] = {
        write_method(context, findings),
        write_environments(context, findings->published),
        write_hashes(context, findings),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(chapters); i++) {
        if (chapters[i].blocks.count > 0) {
            LIST_PUSH(context->arena, report->chapters, chapters[i]);
        }
    }
    assign_ids(context->arena, report);
    return report;
}
