#include "load/safe_texts.h"

#include "load/report_texts.h"

enum {
    RECENT_NAMES = 32
};

typedef struct {
    TextVisitor visitor;
    Arena *arena;
    const Sanitizer *sanitizer;
    GHashTable *task_names; /* from those that change to what they become */
    GHashTable *prose;      /* by the address of the interned text, since messages repeat */
} TextCleaner;

/* May be NULL if it stays as it is. */
static const char *sanitize_slot(const TextCleaner *cleaner, const TextSlot *slot)
{
    const char *text = *slot->text;
    switch (slot->role) {
    case TEXT_PROSE:
        if (!g_hash_table_contains(cleaner->prose, text)) {
            g_hash_table_insert(cleaner->prose, (char *)text,
                                (char *)sanitize_text(cleaner->sanitizer, text));
        }
        return g_hash_table_lookup(cleaner->prose, text);
    case TEXT_PROPERTY:
        return sanitize_property(cleaner->sanitizer, slot->property, text);
    case TEXT_FILE_NAME:
        return sanitize_file_name(cleaner->sanitizer, text);
    case TEXT_NAME:
        return sanitize_label(cleaner->sanitizer, text);
    case TEXT_TASK_NAME:
        return g_hash_table_size(cleaner->task_names) > 0
                   ? g_hash_table_lookup(cleaner->task_names, text)
                   : NULL;
    case TEXT_FIXED:
        break;
    }
    return NULL;
}

static void clean(TextVisitor *visitor, const TextSlot *slot)
{
    const TextCleaner *cleaner = (TextCleaner *)visitor;
    const char *safe = sanitize_slot(cleaner, slot);
    if (safe && !text_equal(safe, *slot->text)) {
        *slot->text = arena_strdup(cleaner->arena, safe);
    }
}

typedef struct {
    TextVisitor visitor;
    Arena *arena;
    Strings names;
} NameCollector;

/* Texts are interned, and a test has its class's several times over, as the test before it had. */
static void collect_name(TextVisitor *visitor, const TextSlot *slot)
{
    NameCollector *collector = (NameCollector *)visitor;
    Strings *names = &collector->names;
    bool is_new = slot->role == TEXT_TASK_NAME;
    for (size_t back = 1; is_new && back <= MIN(names->count, RECENT_NAMES); back++) {
        is_new = names->items[names->count - back] != *slot->text;
    }
    if (is_new) {
        LIST_PUSH(collector->arena, *names, *slot->text);
    }
}

void safe_texts_apply(Arena *arena, const Sanitizer *sanitizer, const LoadedInputs *inputs)
{
    Arena *scratch = arena_new();
    LIST(Report *) reports = {0};
    bool has_task_list = !inputs->task_list;
    LIST_EACH (input, inputs->list) {
        LIST_PUSH(scratch, reports, input->report);
        has_task_list |= input->report == inputs->task_list;
    }
    if (!has_task_list) {
        LIST_PUSH(scratch, reports, inputs->task_list);
    }
    TaskNames names = {0};
    LIST_EACH (report, reports) {
        NameCollector collector = {{collect_name}, .arena = scratch};
        report_visit_texts(*report, &collector.visitor);
        LIST_PUSH(scratch, names, collector.names);
    }
    TextCleaner cleaner = {{clean},
                           arena,
                           sanitizer,
                           sanitize_task_names(scratch, sanitizer, &names),
                           arena_address_table(scratch)};
    LIST_EACH (report, reports) {
        report_visit_texts(*report, &cleaner.visitor);
    }
    arena_drop(scratch);
}
