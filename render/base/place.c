#include "base/place.h"

enum {
    LONGEST_STATED = 200
};

static const Container *find_container(const Document *document, const json_t *value)
{
    for (size_t i = document->containers.count; i > 0; i--) {
        if (document->containers.items[i - 1].value == value) {
            return &document->containers.items[i - 1];
        }
    }
    g_error("the value is not a container of %s", document->source->name);
}

static Token start_at(Scanner *scanner, const Document *document, size_t offset)
{
    scanner_start(scanner, document->source->text.data, offset, document->source->text.size);
    return scanner_next(scanner);
}

static bool is_last(Token token)
{
    return token.kind == TOKEN_CLOSE || token.kind == TOKEN_FAULT;
}

static Token find_element(Scanner *scanner, Token opening, size_t index)
{
    Token token = scanner_next(scanner);
    for (size_t i = 0; i < index && !is_last(token); i++) {
        scanner_skip(scanner, token);
        token = scanner_next(scanner);
    }
    return is_last(token) ? opening : token;
}

static Token find_member(Scanner *scanner, Token opening, Place place)
{
    Token found = opening;
    GString *name = g_string_new(NULL);
    for (Token key; (key = scanner_next(scanner)).kind == TOKEN_KEY;) {
        const Token value = scanner_next(scanner);
        scanner_decode(scanner->text, key, name);
        if (text_equal(name->str, place.key)) {
            found = place.kind == PLACE_KEY ? key : value;
            break;
        }
        scanner_skip(scanner, value);
    }
    g_string_free(name, TRUE);
    return found;
}

Token place_span(const Document *document, Place place)
{
    Scanner scanner;
    if (place.kind == PLACE_ROOT) {
        return start_at(&scanner, document, document->start);
    }
    const size_t offset = find_container(document, place.container)->offset;
    const Token opening = start_at(&scanner, document, offset);
    switch (place.kind) {
    case PLACE_ELEMENT:
        return find_element(&scanner, opening, place.index);
    case PLACE_MEMBER:
    case PLACE_KEY:
        return find_member(&scanner, opening, place);
    default:
        return opening;
    }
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
                             const Container *container)
{
    const Container *parent = &document->containers.items[container->parent];
    if (parent == container) {
        return;
    }
    append_container(arena, pointer, document, parent);
    if (json_is_array(parent->value)) {
        g_string_append_printf(pointer, "/%zu", container->step);
        return;
    }
    Scanner *scanner = ARENA_NEW(arena, Scanner);
    GString *key = arena_string(arena);
    scanner_decode(document->source->text.data, start_at(scanner, document, container->step), key);
    append_key(pointer, key->str);
}

const char *place_pointer(Arena *arena, const Document *document, Place place)
{
    GString *pointer = arena_string(arena);
    if (place.kind != PLACE_ROOT) {
        append_container(arena, pointer, document, find_container(document, place.container));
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
