#include "model/branches.h"

#include "base/names.h"

#include <string.h>

static const char *const main_lines[] = {"main", "master",  "trunk", "develop",
                                         "dev",  "default", NULL};

/* A history outlives the renaming of its main line. */
static const char *canonical(const char *branch)
{
    return text_equal(branch, "master") ? "main" : branch;
}

bool branch_holds(const Branch *branch, const Run *run)
{
    return !branch->name || !run->branch ||
           text_equal(canonical(run->branch), canonical(branch->name));
}

/* Of those with a usual name, or else of all, the one with the most commits. A tag has only one. */
static const char *find_main_line(Arena *arena, const Runs *runs, Names *branches)
{
    size_t *commits = ARENA_ARRAY(arena, size_t, branches->list.count);
    Names seen = names_new(arena);
    LIST_EACH (run, *runs) {
        const size_t known = seen.list.count;
        const char *commit = (*run)->commit ? (*run)->commit : (*run)->time;
        if ((*run)->branch && names_add(&seen, arena_printf(arena, "%s\n%s", (*run)->branch,
                                                            commit ? commit : "")) == known) {
            commits[names_add(branches, (*run)->branch)]++;
        }
    }
    const char *found = NULL;
    size_t most = 1;
    for (size_t i = 0; i < branches->list.count; i++) {
        const char *name = branches->list.items[i];
        const size_t weight = commits[i] + (g_strv_contains(main_lines, name) ? runs->count : 0);
        if (weight > most || (weight == most && found && strcmp(name, found) < 0)) {
            found = name;
            most = weight;
        }
    }
    return found;
}

Branch branch_choose(Arena *arena, const Reports *reports, const Period *period)
{
    Runs all = {0};
    Names names = names_new(arena);
    LIST_EACH (report, *reports) {
        LIST_EACH (run, (*report)->runs) {
            LIST_PUSH(arena, all, *run);
            if ((*run)->branch) {
                names_add(&names, (*run)->branch);
            }
        }
    }
    Branch branch = {.name = period->branch ? period->branch
                             : period->target && names_find(&names, period->target, NULL)
                                 ? period->target
                                 : find_main_line(arena, &all, &names),
                     .is_found = !period->branch || names_find(&names, period->branch, NULL)};
    Names others = names_new(arena);
    LIST_EACH (run, all) {
        if (branch.is_found &&
            (branch_holds(&branch, *run) || ((*run)->commit_details.is_accepted &&
                                             text_equal((*run)->branch, period->own_branch)))) {
            LIST_PUSH(arena, branch.runs, *run);
        } else if ((*run)->branch) {
            names_add(&others, (*run)->branch);
        }
    }
    branch.others = others.list;
    return branch;
}
