#include "syntax/json_location.h"

#include "syntax/json_index.h"
#include "syntax/json_pointer.h"

enum {
    LONGEST_STATED = 200
};

/* NULL for a container itself, and for what it lacks. */
static const JsonIndexEntry *find_entry(JsonIndex *json_index, Location place)
{
    switch (place.kind) {
    case LOCATION_ELEMENT:
        return index_element(json_index, place.container, place.index);
    case LOCATION_MEMBER:
    case LOCATION_KEY:
        return index_member(json_index, place.container, place.key);
    default:
        return NULL;
    }
}

Token location_span(const Document *document, Location place)
{
    if (place.kind == LOCATION_ROOT) {
        return index_root_token(document->json_index, document->start);
    }
    const JsonIndexEntry *entry = find_entry(document->json_index, place);
    if (entry) {
        return place.kind == LOCATION_KEY ? entry->key : entry->value;
    }
    return index_container_token(document->json_index, place.container);
}

const char *location_spelling(Arena *arena, const Document *document, Location place)
{
    const Token span = location_span(document, place);
    return arena_strndup(arena, document->source->text.data + span.start, span.end - span.start);
}

static void append_container(Arena *arena, GString *pointer, const Document *document,
                             const json_t *value)
{
    const Container container = index_container(document->json_index, value);
    if (!container.parent) {
        return;
    }
    append_container(arena, pointer, document, container.parent);
    if (json_is_array(container.parent)) {
        g_string_append_printf(pointer, "/%zu", container.step);
        return;
    }
    pointer_append(pointer, index_key(arena, document->json_index, container));
}

const char *location_pointer(Arena *arena, const Document *document, Location place)
{
    GString *pointer = arena_string(arena);
    if (place.kind != LOCATION_ROOT) {
        append_container(arena, pointer, document, place.container);
    }
    if (place.kind == LOCATION_ELEMENT) {
        g_string_append_printf(pointer, "/%zu", place.index);
    } else if (place.kind == LOCATION_MEMBER || place.kind == LOCATION_KEY) {
        pointer_append(pointer, place.key);
    }
    return pointer->str;
}

G_GNUC_PRINTF(5, 0)
static void report(const Document *document, Location place, Rule rule, const char *expected,
                   const char *format, va_list arguments)
{
    if (diagnostics_overflow(document->diagnostics, rule)) {
        return;
    }
    Arena *scratch = arena_new();
    const Source *source = document->source;
    const Token span = location_span(document, place);
    Diagnostic diagnostic = {
        .rule = rule,
        .file = source->name,
        .position = source_position(scratch, source, span.start),
        .pointer = location_pointer(scratch, document, place),
        .message = arena_vprintf(scratch, format, arguments),
        .expected = expected,
    };
    if (expected && span.kind != TOKEN_OBJECT && span.kind != TOKEN_ARRAY) {
        const char *stated =
            arena_strndup(scratch, source->text.data + span.start, span.end - span.start);
        diagnostic.stated = text_excerpt(scratch, stated, LONGEST_STATED);
    }
    diagnostics_add(document->diagnostics, &diagnostic);
    arena_drop(scratch);
}

void location_report(const Document *document, Location place, Rule rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(document, place, rule, NULL, format, arguments);
    va_end(arguments);
}

void location_mismatch(const Document *document, Location place, Rule rule, const char *expected,
                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(document, place, rule, expected, format, arguments);
    va_end(arguments);
}
