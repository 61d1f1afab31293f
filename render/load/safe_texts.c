#include "load/safe_texts.h"

#include "load/report_copy.h"

#include <string.h>

/* The task names that become one. They are told apart by as little of their ends as will do. */
typedef struct {
    size_t depth;     /* in components of a path */
    bool has_literal; /* a report has the clean name itself beside them */
    Names ends;
} NameClash;

typedef struct {
    Arena *arena;
    Arena *scratch;
    const Sanitizer *sanitizer;
    GHashTable *clean;   /* by the address of the interned text */
    GHashTable *clashes; /* by the clean name */
} TextCleaner;

static const char *clean(const TextCleaner *cleaner, const char *text)
{
    const char *safe = g_hash_table_lookup(cleaner->clean, text);
    if (!safe) {
        safe = sanitize_text(cleaner->sanitizer, text);
        safe = text_equal(safe, text) ? text : arena_strdup(cleaner->arena, safe);
        g_hash_table_insert(cleaner->clean, (char *)text, (char *)safe);
    }
    return safe;
}

static const char *end_of(const char *text, size_t depth)
{
    const char *at = text + strlen(text);
    while (at > text && (!strchr("/\\", at[-1]) || --depth > 0)) {
        at--;
    }
    return at;
}

static bool ends_differ(Arena *arena, const Strings *texts, size_t depth)
{
    Names ends = names_new(arena);
    LIST_EACH (text, *texts) {
        names_add(&ends, end_of(*text, depth));
    }
    return ends.list.count == texts->count;
}

static void find_clashes(const TextCleaner *cleaner, const TextSlots *slots)
{
    Arena *scratch = arena_new();
    GHashTable *seen = arena_address_table(scratch);
    Names names = names_new(scratch);
    LIST(Strings) originals = {0};
    LIST_EACH (slot, *slots) {
        if (slot->role == TEXT_TASK_NAME && g_hash_table_add(seen, (char *)*slot->text)) {
            const size_t number = names_add(&names, clean(cleaner, *slot->text));
            if (number == originals.count) {
                LIST_PUSH(scratch, originals, (Strings){0});
            }
            LIST_PUSH(scratch, originals.items[number], *slot->text);
        }
    }
    for (size_t i = 0; i < originals.count; i++) {
        if (originals.items[i].count < 2) {
            continue;
        }
        NameClash *clash = g_hash_table_lookup(cleaner->clashes, names.list.items[i]);
        if (!clash) {
            clash = ARENA_NEW(cleaner->scratch, NameClash);
            *clash = (NameClash){1, .ends = names_new(cleaner->scratch)};
            g_hash_table_insert(cleaner->clashes, (char *)names.list.items[i], clash);
        }
        clash->has_literal |= strings_contain(&originals.items[i], names.list.items[i]);
        while (!ends_differ(scratch, &originals.items[i], clash->depth)) {
            clash->depth++;
        }
    }
    arena_drop(scratch);
}

/* NULL unless the slot holds a name that changes, and that then needs telling from others. */
static NameClash *clash_at(const TextCleaner *cleaner, const TextSlot *slot)
{
    const char *safe = slot->role == TEXT_TASK_NAME ? clean(cleaner, *slot->text) : *slot->text;
    return safe == *slot->text ? NULL : g_hash_table_lookup(cleaner->clashes, safe);
}

/* Their numbers must not depend on the order of the inputs. */
static void sort_ends(const TextCleaner *cleaner)
{
    GHashTableIter each;
    NameClash *clash = NULL;
    g_hash_table_iter_init(&each, cleaner->clashes);
    while (g_hash_table_iter_next(&each, NULL, (gpointer *)&clash)) {
        Strings ends = clash->ends.list;
        strings_sort(&ends);
        clash->ends = names_new(cleaner->scratch);
        LIST_EACH (end, ends) {
            names_add(&clash->ends, *end);
        }
    }
}

static void replace(const TextCleaner *cleaner, const TextSlot *slot)
{
    NameClash *clash = clash_at(cleaner, slot);
    const size_t number =
        clash ? names_add(&clash->ends, end_of(*slot->text, clash->depth)) + clash->has_literal : 0;
    const char *safe = slot->role == TEXT_FIXED ? *slot->text : clean(cleaner, *slot->text);
    *slot->text = number > 0 ? arena_printf(cleaner->arena, "%s~%zu", safe, number + 1) : safe;
}

void safe_texts_apply(Arena *arena, const Sanitizer *sanitizer, const LoadedInputs *inputs)
{
    Arena *scratch = arena_new();
    const TextCleaner cleaner = {arena, scratch, sanitizer, arena_address_table(scratch),
                                 arena_table(scratch)};
    LIST(TextSlots) reports = {0};
    bool has_task_list = !inputs->task_list;
    LIST_EACH (input, inputs->list) {
        LIST_PUSH(scratch, reports, report_texts(scratch, input->report));
        has_task_list |= input->report == inputs->task_list;
    }
    if (!has_task_list) {
        LIST_PUSH(scratch, reports, report_texts(scratch, inputs->task_list));
    }
    LIST_EACH (slots, reports) {
        find_clashes(&cleaner, slots);
    }
    LIST_EACH (slots, reports) {
        LIST_EACH (slot, *slots) {
            NameClash *clash = clash_at(&cleaner, slot);
            if (clash) {
                names_add(&clash->ends, end_of(*slot->text, clash->depth));
            }
        }
    }
    sort_ends(&cleaner);
    LIST_EACH (slots, reports) {
        LIST_EACH (slot, *slots) {
            replace(&cleaner, slot);
        }
    }
    arena_drop(scratch);
}
