/* Decoding, the JSON parser against jansson's, and the way back from values to their places. */
#include "fuzz.h"

#include "syntax/document.h"
#include "syntax/syntax.h"

#include <string.h>

static void check_position(Arena *arena, const Source *source, size_t offset)
{
    const char *text = source->text.data;
    size_t line = 1;
    size_t column = 1;
    for (const char *at = text; at < text + offset; at = g_utf8_next_char(at)) {
        const bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + 1;
    }
    const Position position = source_position(arena, source, offset);
    PROMISE(position.line == line && position.column == column);
    PROMISE(g_utf8_validate(position.excerpt, -1, NULL));
}

static bool suits(TokenKind kind, const json_t *value)
{
    static const TokenKind kinds[] = {
        [JSON_OBJECT] = TOKEN_OBJECT,  [JSON_ARRAY] = TOKEN_ARRAY, [JSON_STRING] = TOKEN_STRING,
        [JSON_INTEGER] = TOKEN_NUMBER, [JSON_REAL] = TOKEN_NUMBER, [JSON_TRUE] = TOKEN_TRUE,
        [JSON_FALSE] = TOKEN_FALSE,    [JSON_NULL] = TOKEN_NULL,
    };
    return kinds[json_typeof(value)] == (kind == TOKEN_NON_FINITE ? TOKEN_NULL : kind);
}

/* Values come in the order of the text, so each must start after the one before. */
static void check_places(Arena *arena, const Document *document, Location place, json_t *value,
                         size_t *reached)
{
    const Token span = location_span(document, place);
    PROMISE(suits(span.kind, value) && span.start >= *reached);
    PROMISE(*location_pointer(arena, document, place) ==
            (place.kind == LOCATION_ROOT ? '\0' : '/'));
    *reached = span.end;

    size_t index = 0;
    const char *key = NULL;
    json_t *inner = NULL;
    json_array_foreach (value, index, inner) {
        check_places(arena, document, location_element(value, index), inner, reached);
    }
    json_object_foreach (value, key, inner) {
        check_places(arena, document, location_member(value, key), inner, reached);
    }
}

static void check_document(Arena *arena, const Document *document)
{
    size_t reached = 0;
    check_places(arena, document, location_root(), document->root, &reached);
    check_position(arena, document->source, reached);
    PROMISE(g_utf8_validate(document_quote(arena, document->root), -1, NULL));
}

static void check_json(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    const Document *document = document_parse(arena, source, diagnostics);
    json_t *theirs = json_loadb(source->text.data, source->text.size,
                                JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, NULL);
    if (document) {
        PROMISE(!theirs || json_equal(theirs, document->root));
        check_document(arena, document);
    } else {
        PROMISE(diagnostics_errors(diagnostics) > 0);
        PROMISE(!theirs || source->text.size > SCANNER_MAX_DEPTH);
    }
    json_decref(theirs);
}

void fuzz(Arena *arena, Bytes input)
{
    Diagnostics *diagnostics = diagnostics_new(arena);
    const Source *source = source_decode(arena, "input", input, diagnostics);
    PROMISE((source == NULL) == (diagnostics_errors(diagnostics) > 0));
    if (source) {
        PROMISE(bytes_equal(source_encode(arena, source, source->text), input));
        check_position(arena, source, source->text.size);
        check_json(arena, source, diagnostics);
    }
    if (source && syntax_of(source->name, source->text.data) == SYNTAX_JSON_LINES) {
        const Documents lines = document_parse_lines(arena, source, diagnostics);
        LIST_EACH (line, lines) {
            check_document(arena, *line);
        }
    }
    fuzz_print(diagnostics);
}
