#include "formats/suite.h"

#include "base/path.h"
#include "formats/labels.h"
#include "formats/outcome.h"
#include "formats/test_ids.h"

void suite_add_test(Arena *arena, Suite *suite, Case test, Measure seconds, const char *message)
{
    if (seconds.present && status_is_attempted(test.status)) {
        LIST_PUSH(arena, test.workload.samples, seconds.value);
    }
    test.workload.trouble = test.status == STATUS_PASS ? STATUS_NOT_RUN : test.status;
    test.workload.message = outcome_message(arena, message);
    LIST_PUSH(arena, suite->cases, test);
}

static bool hold_disjoint_classes(Arena *arena, const Suites *parts)
{
    GHashTable *owners = arena_table(arena);
    LIST_EACH (part, *parts) {
        LIST_EACH (test, (*part)->cases) {
            const char *class = test->scope ? test->scope : test->name;
            const Suite *owner = g_hash_table_lookup(owners, class);
            if (owner && owner != *part) {
                return false;
            }
            g_hash_table_insert(owners, (char *)class, *part);
        }
    }
    return true;
}

/* The first part takes in the rest. */
static void join(Arena *arena, const Suites *parts)
{
    Suite *whole = parts->items[0];
    whole->is_folder = true;
    for (size_t i = 1; i < parts->count; i++) {
        Suite *part = parts->items[i];
        LIST_EACH (test, part->cases) {
            LIST_PUSH(arena, whole->cases, *test);
        }
        whole->time = whole->time ? whole->time : part->time;
        part->is_dropped = true;
    }
}

static char *file_name_of(Arena *arena, const Suite *suite)
{
    return arena_take(arena, g_path_get_basename(suite->report->source->name));
}

static void join_folders(Arena *arena, const Suites *suites)
{
    Names folders = names_new(arena);
    Suites *groups = ARENA_ARRAY(arena, Suites, suites->count);
    LIST_EACH (suite, *suites) {
        if ((*suite)->may_be_partial && (*suite)->origin.folder) {
            Suites *group = &groups[names_add(&folders, (*suite)->origin.folder)];
            LIST_PUSH(arena, *group, *suite);
        }
    }
    /* A file that is a subject in one folder is one in the others too, so that the two can meet. */
    GHashTable *subjects = arena_table(arena);
    for (const Suites *group = groups; group < groups + folders.list.count; group++) {
        const bool are_subjects =
            !group->items[0]->origin.label && !hold_disjoint_classes(arena, group);
        for (size_t i = 0; are_subjects && i < group->count; i++) {
            g_hash_table_add(subjects, file_name_of(arena, group->items[i]));
        }
    }
    for (const Suites *group = groups; group < groups + folders.list.count; group++) {
        bool holds_subject = false;
        LIST_EACH (suite, *group) {
            holds_subject |= g_hash_table_contains(subjects, file_name_of(arena, *suite));
        }
        if (group->items[0]->origin.label || !holds_subject) {
            join(arena, group);
        }
    }
}

static const char *file_of(const Suite *suite)
{
    return suite->is_folder ? suite->origin.folder : suite->report->source->name;
}

static const char *name_of(Arena *arena, const Suite *suite)
{
    if (!suite->is_folder) {
        return label_of_file(arena, file_of(suite));
    }
    const char *path = path_absolute(arena, file_of(suite));
    return arena_take(arena, g_filename_display_basename(path));
}

static const Timing *make_timing(Arena *arena, const Suite *suite)
{
    Series series = {name_of(arena, suite), file_of(suite), .environment = suite->environment};
    LIST_EACH (each, suite->cases) {
        LIST_PUSH(arena, series.workloads, each->workload);
    }
    Timing *timing = ARENA_NEW(arena, Timing);
    timing->quantity = suite->quantity;
    timing->slowest_first = suite->kind == SUITE_TESTS;
    LIST_PUSH(arena, timing->series, series);
    return timing;
}

static const Run *make_run(Arena *arena, const Suite *suite)
{
    Run *run = ARENA_NEW(arena, Run);
    *run = (Run){
        .name = name_of(arena, suite),
        .file = file_of(suite),
        .genre = "tests",
        .time = suite->time,
        .commit = suite->commit,
        .environment = suite->environment,
    };
    LIST_EACH (test, suite->cases) {
        const Numbers *samples = &test->workload.samples;
        const Result result = {
            .task = test->workload.id,
            .category = test->category,
            .status = test->status,
            .value = outcome_value(test->status),
            .seconds = samples->count > 0 ? measured(samples->items[0]) : unmeasured(),
            .message = test->workload.message,
        };
        LIST_PUSH(arena, run->results, result);
    }
    return run;
}

void suites_finish(Arena *arena, const Suites *suites, Diagnostics *diagnostics)
{
    join_folders(arena, suites);
    Suites kept = {0};
    LIST_EACH (each, *suites) {
        Suite *suite = *each;
        if (!suite->is_dropped && suite->cases.count == 0) {
            diagnostics_report(diagnostics, file_of(suite), RULE_NO_RESULTS,
                               "this %s lists no %s; the run may have failed before the first",
                               suite->report->kind,
                               suite->kind == SUITE_TESTS ? "tests" : "benchmarks");
            suite->is_dropped = true;
        } else if (!suite->is_dropped) {
            LIST_PUSH(arena, kept, suite);
        }
    }
    test_ids_assign(arena, &kept);
    LIST_EACH (each, kept) {
        Suite *suite = *each;
        environment_sort(&suite->environment);
        suite->report->timing = make_timing(arena, suite);
        if (suite->kind == SUITE_TESTS) {
            LIST_PUSH(arena, suite->report->runs, make_run(arena, suite));
        }
    }
}
