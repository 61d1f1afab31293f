#include "load/discover.h"

#include "base/files.h"
#include "base/path.h"
#include "bundle/checksums.h"
#include "formats/format.h"
#include "load/loader.h"
#include "syntax/syntax.h"

#include <string.h>

/* Where other people's files are kept. */
static const char *const foreign_folders[] = {"node_modules", "vendor",        "third_party",
                                              "venv",         "site-packages", NULL};

typedef struct {
    const Source *source;
    bool is_named;
} Candidate;

typedef struct {
    Arena *arena;
    size_t max_input;
    Diagnostics *diagnostics;
    Diagnostics *unheard;
    Loader *loader; /* it complains to `unheard` */
    LIST(Candidate) candidates;
    LIST(const Report *) task_lists;
} Survey;

static void consider(Survey *survey, const char *path, bool is_named)
{
    const Source *source = source_read(survey->arena, path, survey->max_input,
                                       is_named ? survey->diagnostics : survey->unheard);
    /* Too much prose has a comma in it, to pass for a table. */
    if (source &&
        (is_named || !text_has_suffix(path, ".txt") || format_detect(source, SYNTAX_TEXT, NULL))) {
        LIST_PUSH(survey->arena, survey->candidates, (Candidate){source, is_named});
    }
}

static void search(Survey *survey, const char *folder)
{
    Strings names;
    files_list(survey->arena, folder, &names, survey->unheard);
    LIST_EACH (name, names) {
        const char *path =
            text_equal(folder, ".") ? *name : path_join(survey->arena, folder, *name);
        if (**name == '.' || g_strv_contains(foreign_folders, *name)) {
            continue;
        }
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && files_has_suffix(path, report_suffixes)) {
            consider(survey, path, false);
        } else if (g_file_test(path, G_FILE_TEST_IS_DIR) &&
                   !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
                   !g_file_test(path_join(survey->arena, path, CHECKSUMS_NAME),
                                G_FILE_TEST_EXISTS)) {
            search(survey, path);
        }
    }
}

/* NULL unless they are all valid. */
static const Dataset *load(const Survey *survey, Sources sources, const Report *tasks)
{
    const size_t errors = diagnostics_errors(survey->unheard);
    const Batch batch = {sources, .tasks = tasks ? tasks->source : NULL};
    const Dataset *dataset = loader_take(survey->loader, &batch, &(ReadOptions){0});
    return diagnostics_errors(survey->unheard) == errors ? dataset : NULL;
}

/* With the shortest task list that fits, or else with none. */
static const Dataset *load_with_tasks(const Survey *survey, Sources sources)
{
    LIST_EACH (tasks, survey->task_lists) {
        const Dataset *dataset = load(survey, sources, *tasks);
        if (dataset) {
            return dataset;
        }
    }
    return load(survey, sources, NULL);
}

static int compare_lengths(const Report *const *left, const Report *const *right)
{
    return COMPARE((*left)->tasks->tasks.count, (*right)->tasks->tasks.count);
}

static void set_task_lists_apart(Survey *survey)
{
    LIST_EACH (candidate, survey->candidates) {
        const Dataset *dataset = strstr(candidate->source->text.data, "\"tasks/")
                                     ? load(survey, (Sources){&candidate->source, .count = 1}, NULL)
                                     : NULL;
        if (dataset && dataset->task_list) {
            LIST_PUSH(survey->arena, survey->task_lists, dataset->task_list);
            candidate->source = NULL;
        }
    }
    LIST_SORT(survey->task_lists, compare_lengths);
}

/* Says why a candidate is no valid report, unless it never looked like one. */
static void explain(const Survey *survey, Candidate *candidate)
{
    Diagnostics *faults =
        candidate->is_named ? survey->diagnostics : diagnostics_new(survey->arena);
    const Batch batch = {.sources = {&candidate->source, .count = 1}};
    loader_take(loader_new(survey->arena, survey->max_input, faults), &batch, &(ReadOptions){0});
    if (!candidate->is_named && faults->kept.count > 0 && faults->kept.items->pointer &&
        faults->kept.items->rule != RULE_UNKNOWN_FORMAT) {
        diagnostics_report(survey->diagnostics, candidate->source->name, RULE_PASSED_OVER,
                           "passed over, as it is not valid; report-validate says why");
    }
}

static size_t depth_of(const Site *site)
{
    size_t depth = !text_equal(site->folder, ".");
    for (const char *at = site->folder; *at; at++) {
        depth += *at == '/';
    }
    return depth;
}

static int compare_sites(const Site *left, const Site *right)
{
    const int by_depth = COMPARE(depth_of(left), depth_of(right));
    return by_depth ? by_depth
                    : COMPARE(right->dataset->reports.count, left->dataset->reports.count);
}

/* NULL unless the folder, read as an input, is one subject made of just these files. */
static const Dataset *load_as_one(const Survey *survey, const char *folder, size_t files)
{
    const ReadOptions options = {0};
    const size_t errors = diagnostics_errors(survey->unheard);
    const Batch batch = loader_fetch(survey->loader, &(Strings){&folder, .count = 1}, &options);
    const Dataset *dataset = loader_take(survey->loader, &batch, &options);
    const bool is_one = batch.sources.count == files && dataset->reports.count == 1;
    return is_one && diagnostics_errors(survey->unheard) == errors ? dataset : NULL;
}

static Sites gather_sites(Survey *survey)
{
    Arena *arena = survey->arena;
    Names folders = names_new(arena);
    Sources *groups = ARENA_ARRAY(arena, Sources, survey->candidates.count);
    LIST_EACH (candidate, survey->candidates) {
        if (!candidate->source) {
            continue;
        }
        if (load_with_tasks(survey, (Sources){&candidate->source, .count = 1})) {
            const char *folder = path_parent(arena, candidate->source->name);
            Sources *group = &groups[names_add(&folders, folder)];
            LIST_PUSH(arena, *group, candidate->source);
        } else {
            explain(survey, candidate);
        }
    }
    Sites sites = {0};
    for (size_t i = 0; i < folders.list.count; i++) {
        const char *folder = folders.list.items[i];
        const size_t files = groups[i].count;
        const Dataset *whole = files > 1 ? load_as_one(survey, folder, files) : NULL;
        const Site site = {folder, whole ? whole : load_with_tasks(survey, groups[i]),
                           whole != NULL};
        if (site.dataset) {
            LIST_PUSH(arena, sites, site);
        } else {
            diagnostics_report(survey->diagnostics, site.folder, RULE_PASSED_OVER,
                               "passed over, as no one task list fits all its reports");
        }
    }
    LIST_SORT(sites, compare_sites);
    return sites;
}

Sites survey_project(Arena *arena, const Strings *inputs, size_t max_input,
                     Diagnostics *diagnostics)
{
    Survey state = {arena, max_input, diagnostics, .unheard = diagnostics_new(arena)};
    state.loader = loader_new(arena, max_input, state.unheard);
    LIST_EACH (input, *inputs) {
        if (g_file_test(*input, G_FILE_TEST_IS_DIR)) {
            search(&state, *input);
        } else {
            consider(&state, *input, true);
        }
    }
    set_task_lists_apart(&state);
    return gather_sites(&state);
}
