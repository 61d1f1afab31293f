#include "model/commit_order.h"

#include "base/files.h"
#include "base/names.h"
#include "base/timestamp.h"
#include "model/unique_labels.h"

#include <string.h>

enum {
    SHORT_HASH = 7,
    LONGEST_KEPT_HASH = 12, /* somebody has shortened it already */
};

typedef struct {
    Commit commit;
    int64_t seconds;
} DatedCommit;

bool commit_is_hash(const char *name)
{
    const size_t length = strspn(name, G_CSET_DIGITS "abcdef");
    return length >= SHORT_HASH && !name[length] && name[strspn(name, G_CSET_DIGITS)];
}

const char *commit_short_name(Arena *arena, const char *name)
{
    return commit_is_hash(name) && strlen(name) > LONGEST_KEPT_HASH
               ? arena_strndup(arena, name, SHORT_HASH)
               : name;
}

static bool differ_only_in_numbers(const char *left, const char *right)
{
    for (;; left++, right++) {
        left += strspn(left, G_CSET_DIGITS);
        right += strspn(right, G_CSET_DIGITS);
        if (*left != *right || !*left) {
            return *left == *right;
        }
    }
}

static int compare_files(const Run *const *left, const Run *const *right)
{
    return text_compare_naturally((*left)->file, (*right)->file);
}

/* A shell puts run-10 before run-2. */
static void sort_if_numbered(Runs *runs)
{
    bool are_numbered = true;
    LIST_EACH (run, *runs) {
        are_numbered &= differ_only_in_numbers((*run)->file, runs->items[0]->file);
    }
    if (are_numbered) {
        LIST_SORT(*runs, compare_files);
    }
}

/* The sides of an A/B report are releases. NULL if nothing names it. */
static const char *stated_name(const Run *run)
{
    return run->report->is_comparison ? run->subject : run->commit;
}

static const char *key_of(Arena *arena, const Run *run)
{
    if (stated_name(run) || run->time) {
        return stated_name(run) ? stated_name(run) : run->time;
    }
    return arena_printf(arena, "\n%s", run->file);
}

/* A date alone is short, and says as much, unless two commits share it. */
static void give_names(Arena *arena, Commits *commits)
{
    Identities identities = {0};
    LIST_EACH (commit, *commits) {
        const Run *run = commit->runs.items[0];
        Identity identity = {stated_name(run) ? stated_name(run)
                             : run->report->is_history && run->time
                                 ? timestamp_day(arena, run->time)
                                 : files_label(arena, run->file),
                             .traits = {0}};
        const size_t day = run->time ? strcspn(run->time, "Tt ") : 0;
        LIST_PUSH(arena, identity.traits,
                  run->report->is_history && run->time && run->time[day] ? run->time + day + 1
                                                                         : NULL);
        identity_add_file(arena, &identity, run->file);
        LIST_PUSH(arena, identities, identity);
    }
    const Strings labels = unique_labels(arena, &identities);
    for (size_t i = 0; i < commits->count; i++) {
        commits->items[i].name = labels.items[i];
    }
}

static void warn_of_hashes(const Commits *commits, Diagnostics *diagnostics)
{
    for (size_t i = 1; i < commits->count; i++) {
        const Commit *commit = &commits->items[i];
        if (!commit->time && commit_is_hash(commit->name) &&
            commit->runs.items[0]->report != commit[-1].runs.items[0]->report) {
            diagnostics_report(diagnostics, commit->runs.items[0]->file, RULE_HISTORY_ORDER,
                               "this has no date, and a hash says nothing of order, so the runs "
                               "are taken as they are listed; report-history dates them from git");
            return;
        }
    }
}

static int compare_dates(const DatedCommit *left, const DatedCommit *right)
{
    return COMPARE(left->seconds, right->seconds);
}

/* In a list that runs backwards, as git's log does, the commits of one day run backwards too. */
static void turn_if_newest_first(DatedCommit *commits, size_t count)
{
    bool is_newest_first = count > 1 && commits[0].seconds > commits[count - 1].seconds;
    for (size_t i = 1; i < count; i++) {
        is_newest_first &= commits[i].commit.time && commits[i].seconds <= commits[i - 1].seconds;
    }
    for (size_t i = 0; is_newest_first && i < count / 2; i++) {
        const DatedCommit first = commits[i];
        commits[i] = commits[count - 1 - i];
        commits[count - 1 - i] = first;
    }
}

Commits commits_in_order(Arena *arena, Runs runs, Diagnostics *diagnostics)
{
    sort_if_numbered(&runs);
    LIST(DatedCommit) dated = {0};
    Names keys = names_new(arena);
    LIST_EACH (run, runs) {
        const size_t number = names_add(&keys, key_of(arena, *run));
        if (number >= dated.count) {
            LIST_PUSH(arena, dated,
                      (DatedCommit){.seconds = number > 0 ? dated.items[number - 1].seconds : -1});
        }
        DatedCommit *own = &dated.items[number];
        LIST_PUSH(arena, own->commit.runs, *run);
        Timestamp time;
        if (timestamp_parse((*run)->time, &time) &&
            (!own->commit.time || time.seconds < own->seconds)) {
            own->commit.time = (*run)->time;
            own->seconds = time.seconds;
        }
    }
    turn_if_newest_first(dated.items, dated.count);
    LIST_SORT(dated, compare_dates);
    Commits commits = {0};
    LIST_EACH (each, dated) {
        LIST_PUSH(arena, commits, each->commit);
    }
    give_names(arena, &commits);
    warn_of_hashes(&commits, diagnostics);
    return commits;
}
