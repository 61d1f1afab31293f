/* Ids that are unique within each run, and the same for the same task in all of them. */
#include "load/load_steps.h"

/* A task that is being named. */
typedef struct {
    Task *task;
    const Report *report;
    const char *qualifier; /* so far; may be NULL */
    const char *id;
} Naming;

typedef LIST(Naming) Namings;

static const char *brief_of(const Task *task)
{
    return task_text(task, TASK_BRIEF) ? task_text(task, TASK_BRIEF) : task_text(task, TASK_SCOPE);
}

static const char *qualified(Arena *arena, const Task *task, const char *scope)
{
    return scope ? arena_printf(arena, "%s (%s)", task_name(task), scope) : task_name(task);
}

/* Adds `id` to `ambiguous` if another scope has had it. */
static void note_scope(GHashTable *scopes, GHashTable *ambiguous, const char *id, const char *scope)
{
    const char *first = g_hash_table_lookup(scopes, id);
    if (!first) {
        g_hash_table_insert(scopes, (char *)id, (char *)scope);
    } else if (!text_equal(first, scope)) {
        g_hash_table_add(ambiguous, (char *)id);
    }
}

/*
 * Whole scopes are compared only within a report: between two, a package that moved from /v2 to
 * /v3 is still the same.
 */
static GHashTable *find_ambiguous(Arena *arena, const Namings *namings)
{
    GHashTable *ambiguous = arena_table(arena);
    GHashTable *briefs = arena_table(arena);
    GHashTable *scopes = arena_table(arena);
    LIST_EACH (naming, *namings) {
        const Task *task = naming->task;
        if (naming > namings->items && naming->report != naming[-1].report) {
            g_hash_table_remove_all(scopes);
        }
        if (task_text(task, TASK_SCOPE)) {
            note_scope(briefs, ambiguous, task_name(task), brief_of(task));
            note_scope(scopes, ambiguous, qualified(arena, task, brief_of(task)),
                       task_text(task, TASK_SCOPE));
        }
    }
    return ambiguous;
}

/* As much of its scope as it takes, or NULL. */
static const char *telling_scope(Arena *arena, GHashTable *ambiguous, const Task *task)
{
    if (task_text(task, TASK_SCOPE) &&
        g_hash_table_contains(ambiguous, qualified(arena, task, brief_of(task)))) {
        return task_text(task, TASK_SCOPE);
    }
    return g_hash_table_contains(ambiguous, task_name(task)) ? brief_of(task) : NULL;
}

/* A long name that is another report's name was whole after all. */
static void settle_long_names(Arena *arena, const LoadedInputs *inputs)
{
    GHashTable *owners = arena_table(arena);
    LIST_EACH (input, inputs->list) {
        LIST_EACH (task, input->report->tasks) {
            if (task_text(*task, TASK_LONG_NAME)) {
                g_hash_table_insert(owners, (char *)task_name(*task), input->report);
            }
        }
    }
    LIST_EACH (input, inputs->list) {
        LIST_EACH (task, input->report->tasks) {
            const Report *owner =
                task_text(*task, TASK_LONG_NAME)
                    ? g_hash_table_lookup(owners, task_text(*task, TASK_LONG_NAME))
                    : NULL;
            if (owner && owner != input->report) {
                (*task)->name = (*task)->details->texts[TASK_LONG_NAME];
                LIST_CLEAR(input->report->runs.items[0]->settings);
            }
        }
    }
}

/* What one trait says of the tasks that have one id so far. */
typedef struct {
    const Naming *last;
    bool differs; /* within a report */
    bool is_in_several_reports;
    bool recurs; /* two reports have one of its values */
} TraitUse;

static GHashTable *find_uses(Arena *arena, const Namings *namings, TaskText trait)
{
    GHashTable *uses = arena_table(arena);
    GHashTable *owners = arena_table(arena); /* reports, by id and value */
    LIST_EACH (naming, *namings) {
        const char *value = task_text(naming->task, trait);
        TraitUse *use = g_hash_table_lookup(uses, naming->id);
        if (!use) {
            use = ARENA_NEW(arena, TraitUse);
            g_hash_table_insert(uses, (char *)naming->id, use);
        } else if (use->last->report == naming->report) {
            use->differs |= !text_equal(task_text(use->last->task, trait), value);
        } else {
            use->is_in_several_reports = true;
        }
        use->last = naming;
        if (value && trait >= TASK_FILE) {
            char *key = arena_printf(arena, "%s\n%s", naming->id, value);
            const Report *owner = g_hash_table_lookup(owners, key);
            use->recurs |= owner && owner != naming->report;
            g_hash_table_insert(owners, key, (Report *)naming->report);
        }
    }
    return uses;
}

/*
 * A trait counts only where it tells apart the tests of one report: between two, a suite may be
 * named after the platform. Paths and ids that no two reports share are taken to be made up afresh
 * for each run.
 */
static void apply_trait(Arena *arena, const Namings *namings, TaskText trait)
{
    g_autoptr(Arena) scratch = arena_new();
    GHashTable *uses = find_uses(scratch, namings, trait);
    LIST_EACH (naming, *namings) {
        const TraitUse *use = g_hash_table_lookup(uses, naming->id);
        const char *parts[] = {naming->qualifier, task_text(naming->task, trait)};
        if (use->differs && parts[1] &&
            (trait < TASK_FILE || use->recurs || !use->is_in_several_reports)) {
            naming->qualifier = strings_join(arena, &STRINGS_OF(parts), ", ");
            naming->id = qualified(arena, naming->task, naming->qualifier);
        }
    }
}

/* `last_runs` has, for each key, the last run that had it. */
static void number_repeats(const Run *run, const Run **last_runs)
{
    bool has_repeats = false;
    LIST_EACH (result, run->results) {
        has_repeats |= last_runs[result->task->key] == run;
        last_runs[result->task->key] = run;
    }
    if (!has_repeats) {
        return;
    }
    g_autoptr(Arena) scratch = arena_new();
    Names ids = names_new(scratch);
    LIST_EACH (result, run->results) {
        const size_t count = ids.list.count;
        if (names_add(&ids, result->task->id) < count) {
            result->task = task_repeat(result->task, &ids);
        }
    }
}

typedef struct {
    const Task *task;
    const Report *report;
    bool is_shared;
} NameUser;

/* By key. Most names are one task's in each report, with one scope, and so can be ids as they are.
 */
static const NameUser *find_shared_names(Arena *arena, const Store *store, const Reports *reports)
{
    NameUser *lasts = ARENA_ARRAY(arena, NameUser, store->strings.strings.count);
    const Task **by_name = ARENA_ARRAY(arena, const Task *, store->strings.strings.count);
    LIST_EACH (report, *reports) {
        LIST_EACH (task, (*report)->tasks) {
            const Task *same = by_name[(*task)->name];
            if (same) {
                (*task)->id = same->id;
                (*task)->key = (*task)->group = same->key;
            } else {
                task_set_id(*task, task_name(*task));
                by_name[(*task)->name] = *task;
            }
            NameUser *last = &lasts[(*task)->key];
            const bool is_shared =
                last->task && (last->is_shared || last->report == *report ||
                               !text_equal(brief_of(last->task), brief_of(*task)));
            *last = (NameUser){*task, *report, is_shared};
        }
    }
    return lasts;
}

/* Gives each task its name as its id. Returns those that may need more. */
static Namings start_naming(Arena *arena, const LoadedInputs *inputs)
{
    Reports reports = {0};
    if (inputs->task_list) {
        LIST_PUSH(arena, reports, inputs->task_list);
    }
    LIST_EACH (input, inputs->list) {
        if (input->report != inputs->task_list) {
            LIST_PUSH(arena, reports, input->report);
        }
    }
    const NameUser *users = find_shared_names(arena, inputs->store, &reports);
    Namings namings = {0};
    LIST_EACH (report, reports) {
        LIST_EACH (task, (*report)->tasks) {
            if (users[(*task)->key].is_shared) {
                LIST_PUSH(arena, namings, (Naming){*task, .report = *report});
            }
        }
    }
    return namings;
}

void test_ids_assign(Arena *arena, const LoadedInputs *inputs)
{
    g_autoptr(Arena) scratch = arena_new();
    settle_long_names(scratch, inputs);
    const Namings namings = start_naming(scratch, inputs);
    GHashTable *ambiguous = find_ambiguous(scratch, &namings);
    LIST_EACH (naming, namings) {
        naming->qualifier = telling_scope(scratch, ambiguous, naming->task);
        naming->id = qualified(scratch, naming->task, naming->qualifier);
    }
    for (TaskText trait = TASK_PROJECT; trait <= TASK_PRODUCER_ID; trait++) {
        apply_trait(scratch, &namings, trait);
    }
    LIST_EACH (naming, namings) {
        if (naming->qualifier) {
            task_set_id(naming->task, arena_strdup(arena, naming->id));
        }
    }
    const Run **last_runs = ARENA_ARRAY(scratch, const Run *, inputs->store->task_ids.list.count);
    LIST_EACH (input, inputs->list) {
        LIST_EACH (run, input->report->runs) {
            number_repeats(*run, last_runs);
        }
    }
}
