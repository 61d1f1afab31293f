#include "base/place.h"

#include "base/atlas.h"

enum {
    LONGEST_STATED = 200
};

static Token token_at(const Document *document, size_t offset)
{
    Scanner scanner;
    scanner_start(&scanner, document->source->text.data, offset, document->source->text.size);
    return scanner_next(&scanner);
}

/* NULL for a container itself, and for what it lacks. */
static const AtlasEntry *find_entry(Atlas *atlas, Place place)
{
    switch (place.kind) {
    case PLACE_ELEMENT:
        return atlas_element(atlas, place.container, place.index);
    case PLACE_MEMBER:
    case PLACE_KEY:
        return atlas_member(atlas, place.container, place.key);
    default:
        return NULL;
    }
}

Token place_span(const Document *document, Place place)
{
    if (place.kind == PLACE_ROOT) {
        return token_at(document, document->start);
    }
    const AtlasEntry *entry = find_entry(document->atlas, place);
    if (entry) {
        return place.kind == PLACE_KEY ? entry->key : entry->value;
    }
    return token_at(document, atlas_container(document->atlas, place.container).offset);
}

static void append_key(GString *pointer, const char *key)
{
    g_string_append_c(pointer, '/');
    for (; *key; key++) {
        if (*key == '~' || *key == '/') {
            g_string_append(pointer, *key == '~' ? "~0" : "~1");
        } else {
            g_string_append_c(pointer, *key);
        }
    }
}

static void append_container(Arena *arena, GString *pointer, const Document *document,
                             const json_t *value)
{
    const Container container = atlas_container(document->atlas, value);
    if (!container.parent) {
        return;
    }
    append_container(arena, pointer, document, container.parent);
    if (json_is_array(container.parent)) {
        g_string_append_printf(pointer, "/%zu", container.step);
        return;
    }
    GString *key = arena_string(arena);
    scanner_decode(document->source->text.data, token_at(document, container.step), key);
    append_key(pointer, key->str);
}

const char *place_pointer(Arena *arena, const Document *document, Place place)
{
    GString *pointer = arena_string(arena);
    if (place.kind != PLACE_ROOT) {
        append_container(arena, pointer, document, place.container);
    }
    if (place.kind == PLACE_ELEMENT) {
        g_string_append_printf(pointer, "/%zu", place.index);
    } else if (place.kind == PLACE_MEMBER || place.kind == PLACE_KEY) {
        append_key(pointer, place.key);
    }
    return pointer->str;
}

G_GNUC_PRINTF(5, 0)
static void report(const Document *document, Place place, Rule rule, const char *expected,
                   const char *format, va_list arguments)
{
    if (diagnostics_overflow(document->diagnostics, rule)) {
        return;
    }
    Arena *scratch = arena_new();
    const Source *source = document->source;
    const Token span = place_span(document, place);
    Diagnostic diagnostic = {
        .rule = rule,
        .file = source->name,
        .position = source_position(scratch, source, span.start),
        .pointer = place_pointer(scratch, document, place),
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

void place_report(const Document *document, Place place, Rule rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(document, place, rule, NULL, format, arguments);
    va_end(arguments);
}

void place_mismatch(const Document *document, Place place, Rule rule, const char *expected,
                    const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(document, place, rule, expected, format, arguments);
    va_end(arguments);
}
