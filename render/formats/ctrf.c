/* A Common Test Report Format file. Its tests are counted; its summary is not consulted. */
#include "formats/fields.h"

static const FactKey facts[] = {
    {"os", "osPlatform"}, {"os release", "osRelease"}, {"environment", "testEnvironment"}, {0}};

static Status status_of(const char *word)
{
    return text_equal(word, "passed")   ? STATUS_PASS
           : text_equal(word, "failed") ? STATUS_FAIL
                                        : STATUS_NOT_RUN;
}

/* Early versions of the format give a string, and later ones the nested suites' names. */
static const char *suite_of(const ReadContext *reading, const json_t *test)
{
    const Fields levels = fields_in(reading, test, "suite");
    Strings names = {0};
    LIST_PUSH(reading->arena, names, field_text(reading, test, "suite"));
    LIST_EACH (level, levels) {
        LIST_PUSH(reading->arena, names, json_string_value(level->value));
    }
    const char *suite = strings_join(reading->arena, &names, " > ");
    return *suite ? suite : field_text(reading, test, "filePath");
}

/* From milliseconds since 1970. Producers write 0 when they do not know. */
static const char *start_of(Arena *arena, const json_t *summary)
{
    const Measure start = field_measure(summary, "start");
    GDateTime *time =
        start.value > 0 ? g_date_time_new_from_unix_utc((gint64)(start.value / 1000)) : NULL;
    if (!time) {
        return NULL;
    }
    const char *text = arena_take(arena, g_date_time_format_iso8601(time));
    g_date_time_unref(time);
    return text;
}

static void read_ctrf(const ReadContext *reading)
{
    const json_t *results = json_object_get(reading->document->root, "results");
    const json_t *environment = json_object_get(results, "environment");
    Run *run =
        add_run(reading, (Run){
                             RUN_TESTS,
                             .time = start_of(reading->arena, json_object_get(results, "summary")),
                             .commit = field_text(reading, environment, "commit"),
                         });
    field_facts(reading, environment, facts, &run->environment);

    const Fields rows = fields_in(reading, results, "tests");
    LIST_EACH (row, rows) {
        const char *suite = suite_of(reading, row->value);
        const Task test = {field_text(reading, row->value, "name"), suite, .category = suite};
        add_test(reading, run, test, status_of(field_text(reading, row->value, "status")),
                 field_seconds(row->value, "duration"), field_text(reading, row->value, "message"));
    }
}

const Format ctrf_format = {
    .id = "ctrf",
    .kind = "CTRF report",
    .syntax = SYNTAX_JSON,
    .suffixes = {".json"},
    .signature_keys = {"reportFormat", "results.tool", "results.summary", "results.tests"},
    .read = read_ctrf,
};
