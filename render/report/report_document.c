#include "report/report_document.h"

#include "base/number.h"
#include "base/version.h"

#include <string.h>

enum {
    MOST_SOURCES_NAMED = 6
};

static const char *say_sources(const TextContext *voice, const Dataset *dataset)
{
    Strings names = {0};
    LIST_EACH (report, dataset->reports) {
        LIST_PUSH(voice->arena, names, (*report)->source->name);
    }
    strings_sort(&names);
    return say_list(voice, &names, MOST_SOURCES_NAMED, ", ");
}

static Chapter write_charts(const TextContext *voice, const Findings *findings)
{
    Chapter chapter = chapter_new(voice, "charts");
    LIST_EACH (figure, *findings->figures) {
        const char *caption =
            PHRASE(voice->wording, "charts.caption",
                   {"number", number_count(voice->arena, chapter.blocks.count + 1)},
                   {"files", say_sources(voice, &figure->plan.dataset)});
        LIST_PUSH(voice->arena, chapter.blocks, (Block){BLOCK_FIGURE, caption, .figure = figure});
    }
    return chapter;
}

static void explain_statuses(const TextContext *voice, Chapter *chapter, const Dataset *dataset)
{
    static const Head heads[] = {{"status", FIELD_STATUS}, {"meaning", FIELD_TEXT}};
    bool appears[STATUS_COUNT] = {[STATUS_NOT_RUN] = true};
    const Runs runs = dataset_runs(voice->arena, dataset);
    LIST_EACH (run, runs) {
        LIST_EACH (result, (*run)->results) {
            appears[result->status] = true;
        }
    }
    Listing *listing = LISTING_NEW(voice, heads);
    for (int position = 0; runs.count > 0 && position < STATUS_COUNT; position++) {
        const Status status = status_in_reading_order(position);
        const ListingField row[] = {
            {say_status(voice, status), .status = status},
            {.text = wording_term(voice->wording, "meaning", status_id(status))},
        };
        if (appears[status]) {
            listing_add(voice->arena, listing, row);
        }
    }
    chapter_list(voice, chapter, listing);
}

/* What the reports say of their own methods, each thing once. */
static void quote_methods(const TextContext *voice, Chapter *chapter, const Dataset *dataset)
{
    static const Head heads[] = {{"report", FIELD_ASIDE}, {"stated_method", FIELD_TEXT}};
    Listing *listing = LISTING_NEW(voice, heads);
    GHashTable *quoted = arena_table(voice->arena);
    LIST_EACH (each, dataset->reports) {
        const Report *report = *each;
        const char *method = report->ranking  ? report->ranking->method
                             : report->timing ? report->timing->method
                                              : NULL;
        if (!text_is_empty(method) && g_hash_table_add(quoted, (char *)method)) {
            listing_add(voice->arena, listing,
                        (const ListingField[]){{.text = report->source->name}, {.text = method}});
        }
    }
    chapter_list(voice, chapter, listing);
}

static Chapter write_method(const TextContext *voice, const Dataset *dataset)
{
    Chapter chapter = chapter_new(voice, "method");
    chapter_say(voice, &chapter, BLOCK_PARAGRAPH, PHRASE(voice->wording, "method.checks"));
    if (dataset_count(dataset, PART_TIMING) > 0) {
        chapter_say(voice, &chapter, BLOCK_PARAGRAPH, PHRASE(voice->wording, "method.timings"));
    }
    if (dataset_count(dataset, PART_RUNS) > 0) {
        chapter_say(voice, &chapter, BLOCK_PARAGRAPH, PHRASE(voice->wording, "method.scores"));
    }
    explain_statuses(voice, &chapter, dataset);
    quote_methods(voice, &chapter, dataset);
    return chapter;
}

static void add_environment(const TextContext *voice, Listing *listing, const Run *run)
{
    Environment facts = {0};
    const Fact own[] = {{"backend", run->backend}, {"commit", run->commit}};
    LIST_EACH (fact, run->environment) {
        LIST_PUSH(voice->arena, facts, *fact);
    }
    for (const Fact *fact = own; fact < own + G_N_ELEMENTS(own); fact++) {
        if (fact->value && !environment_lookup(&facts, fact->name)) {
            LIST_PUSH(voice->arena, facts, *fact);
        }
    }
    const ListingField row[] = {
        {run->name, .detail = run->file},
        {.text = run_date(voice->arena, run)},
        {.text = facts.count > 0 ? environment_describe(voice->arena, &facts)
                                 : PHRASE(voice->wording, "environment.unstated")},
    };
    listing_add(voice->arena, listing, row);
}

static Chapter write_environments(const TextContext *voice, const Dataset *dataset)
{
    static const Head heads[] = {
        {"subject", FIELD_NAME}, {"date", FIELD_ASIDE}, {"environment", FIELD_TEXT}};
    Chapter chapter = chapter_new(voice, "environment");
    Listing *listing = LISTING_NEW(voice, heads);
    LIST_EACH (each, dataset->reports) {
        const Report *report = *each;
        LIST_EACH (run, report->runs) {
            if (!text_equal((*run)->genre, "table")) {
                add_environment(voice, listing, *run);
            }
        }
        for (size_t i = 0;
             report->timing && !report->runs.count && i < report->timing->series.count; i++) {
            const Series *series = &report->timing->series.items[i];
            add_environment(voice, listing,
                            &(Run){series->name, series->file, .environment = series->environment});
        }
    }
    chapter_list(voice, &chapter, listing);
    return chapter;
}

static void list_reports(const TextContext *voice, Chapter *chapter, const Manifest *manifest)
{
    static const Head heads[] = {{"file", FIELD_FILE}, {"bytes", FIELD_FIGURE}};
    Listing *listing = LISTING_NEW(voice, heads);
    LIST_EACH (member, manifest->members) {
        const ListingField row[] = {
            {member->path, member->sum.sha256, .file = member->path},
            {.text = number_count(voice->arena, member->sum.size)},
        };
        listing_add(voice->arena, listing, row);
    }
    chapter_say(voice, chapter, BLOCK_HEADING, PHRASE(voice->wording, "hashes.reports"));
    chapter_list(voice, chapter, listing);
}

static void list_artifacts(const TextContext *voice, Chapter *chapter, const Findings *findings)
{
    static const Head heads[] = {
        {"file", FIELD_FILE}, {"made_by", FIELD_ASIDE}, {"bytes", FIELD_FIGURE}};
    const bool are_included = findings->manifest->has_artifacts;
    Listing *listing = LISTING_NEW(voice, heads);
    LIST_EACH (ref, *findings->refs) {
        const Artifact *artifact = ref->artifact;
        const char *path = are_included ? ref->path : NULL;
        const ListingField row[] = {
            {path ? path : artifact->filename,
             ref->sha256 ? ref->sha256 : PHRASE(voice->wording, "hashes.missing"), .file = path},
            {.text = arena_printf(voice->arena, "%s, %s", ref->run->name, ref->task)},
            {.text =
                 artifact->size.present ? number_amount(voice->arena, artifact->size.value) : "–"},
        };
        listing_add(voice->arena, listing, row);
    }
    chapter_say(voice, chapter, BLOCK_HEADING, PHRASE(voice->wording, "hashes.artifacts"));
    chapter_say(voice, chapter, BLOCK_ASIDE,
                PHRASE(voice->wording, are_included ? "hashes.included" : "hashes.stated"));
    chapter_list(voice, chapter, listing);
}

static Chapter write_hashes(const TextContext *voice, const Findings *findings)
{
    Chapter chapter = chapter_new(voice, "hashes");
    chapter_say(voice, &chapter, BLOCK_PARAGRAPH, PHRASE(voice->wording, "hashes.how"));
    list_reports(voice, &chapter, findings->manifest);
    if (findings->refs->count > 0) {
        list_artifacts(voice, &chapter, findings);
    }
    return chapter;
}

static const char *say_byline(const TextContext *voice, const Manifest *manifest)
{
    Strings parts = {0};
    if (manifest->date) {
        LIST_PUSH(voice->arena, parts,
                  arena_strndup(voice->arena, manifest->date, strcspn(manifest->date, "T")));
    }
    LIST_PUSH(voice->arena, parts,
              wording_count(voice->wording, "release.reports", manifest->members.count));
    LIST_PUSH(voice->arena, parts,
              PHRASE(voice->wording, "release.maker", {"version", PROOFSHEET_VERSION}));
    return strings_join(voice->arena, &parts, CAPTION_SEPARATOR);
}

const ReportDocument *report_document_build(const TextContext *voice, const Findings *findings)
{
    ReportDocument *report = ARENA_NEW(voice->arena, ReportDocument);
    report->title = findings->manifest->title;
    report->byline = say_byline(voice, findings->manifest);
    const Chapter chapters[] = {
        report_summary(voice, findings),
        write_charts(voice, findings),
        report_results(voice, findings),
        write_method(voice, findings->dataset),
        write_environments(voice, findings->dataset),
        write_hashes(voice, findings),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(chapters); i++) {
        if (chapters[i].blocks.count > 0) {
            LIST_PUSH(voice->arena, report->chapters, chapters[i]);
        }
    }
    return report;
}
