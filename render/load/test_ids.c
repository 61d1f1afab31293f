#include "load/test_ids.h"

static const char *brief_of(const Task *task)
{
    return task->brief ? task->brief : task->scope;
}

static const char *qualified(Arena *arena, const Task *task, const char *scope)
{
    return arena_printf(arena, "%s (%s)", task->name, scope);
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
static GHashTable *find_ambiguous(Arena *arena, const LoadedInputs *inputs)
{
    GHashTable *ambiguous = arena_table(arena);
    GHashTable *briefs = arena_table(arena);
    LIST_EACH (input, inputs->list) {
        GHashTable *scopes = arena_table(arena);
        LIST_EACH (each, input->report->tasks) {
            const Task *task = *each;
            if (task->scope) {
                note_scope(briefs, ambiguous, task->name, brief_of(task));
                note_scope(scopes, ambiguous, qualified(arena, task, brief_of(task)), task->scope);
            }
        }
    }
    return ambiguous;
}

static void name_tasks(Arena *arena, Arena *scratch, GHashTable *ambiguous, const Report *report)
{
    LIST_EACH (each, report->tasks) {
        Task *task = *each;
        task->id = task->name;
        if (task->scope &&
            g_hash_table_contains(ambiguous, qualified(scratch, task, brief_of(task)))) {
            task->id = qualified(arena, task, task->scope);
        } else if (task->scope && g_hash_table_contains(ambiguous, task->name)) {
            task->id = qualified(arena, task, brief_of(task));
        }
    }
}

static void number_repeats(Arena *arena, const Run *run)
{
    Arena *scratch = arena_new();
    Names ids = names_new(scratch);
    LIST_EACH (result, run->results) {
        const char *id = names_add_numbered(&ids, result->task->id);
        if (id != result->task->id) {
            Task *repeat = ARENA_NEW(arena, Task);
            *repeat = *result->task;
            repeat->id = arena_strdup(arena, id);
            result->task = repeat;
        }
    }
    arena_drop(scratch);
}

void test_ids_assign(Arena *arena, const LoadedInputs *inputs)
{
    Arena *scratch = arena_new();
    GHashTable *ambiguous = find_ambiguous(scratch, inputs);
    if (inputs->task_list) {
        name_tasks(arena, scratch, ambiguous, inputs->task_list);
    }
    LIST_EACH (input, inputs->list) {
        name_tasks(arena, scratch, ambiguous, input->report);
        LIST_EACH (run, input->report->runs) {
            number_repeats(arena, *run);
        }
    }
    arena_drop(scratch);
}
