#include "load/safe_texts.h"

#include "load/report_copy.h"

typedef struct {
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

static Strings task_names_in(Arena *arena, const TextSlots *slots)
{
    Strings names = {0};
    /* Texts are interned, and every test has its class's. */
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    LIST_EACH (slot, *slots) {
        if (slot->role == TEXT_TASK_NAME && g_hash_table_add(seen, (char *)*slot->text)) {
            LIST_PUSH(arena, names, *slot->text);
        }
    }
    return names;
}

void safe_texts_apply(Arena *arena, const Sanitizer *sanitizer, const LoadedInputs *inputs)
{
    Arena *scratch = arena_new();
    LIST(TextSlots) reports = {0};
    bool has_task_list = !inputs->task_list;
    LIST_EACH (input, inputs->list) {
        LIST_PUSH(scratch, reports, report_texts(scratch, input->report));
        has_task_list |= input->report == inputs->task_list;
    }
    if (!has_task_list) {
        LIST_PUSH(scratch, reports, report_texts(scratch, inputs->task_list));
    }
    TaskNames names = {0};
    LIST_EACH (slots, reports) {
        LIST_PUSH(scratch, names, task_names_in(scratch, slots));
    }
    const TextCleaner cleaner = {sanitizer, sanitize_task_names(scratch, sanitizer, &names),
                                 arena_address_table(scratch)};
    LIST_EACH (slots, reports) {
        LIST_EACH (slot, *slots) {
            const char *safe = sanitize_slot(&cleaner, slot);
            if (safe && !text_equal(safe, *slot->text)) {
                *slot->text = arena_strdup(arena, safe);
            }
        }
    }
    arena_drop(scratch);
}
