#include "syntax/document.h"

#include "base/resource.h"
#include "syntax/json_index.h"

#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_QUOTE = 60,
    LONGEST_SHARED = 64,
    SHARED_SLOTS = 251
};

typedef struct {
    Bytes spelling;
    json_t *value;
} Scalar;

typedef struct {
    Arena *arena;
    Document *document;
    const char *text;
    json_t *open[SCANNER_MAX_DEPTH];
    size_t depth;
    GString *key;
    size_t key_offset;
    GString *string;
    Scalar recent[SHARED_SLOTS];
    bool valid;
} Builder;

json_t *document_number(const char *digits, size_t length)
{
    char *end = NULL;
    errno = 0;
    const long long integer = strtoll(digits, &end, 10);
    if (errno == 0 && end == digits + length) {
        return json_integer(integer);
    }
    const double real = g_ascii_strtod(digits, NULL);
    return json_real(CLAMP(real, -DBL_MAX, DBL_MAX));
}

static json_t *make_scalar(Builder *builder, Token token)
{
    if (token.kind == TOKEN_NUMBER) {
        return document_number(builder->text + token.start, token.end - token.start);
    }
    scanner_decode(builder->text, token, builder->string);
    return json_stringn_nocheck(builder->string->str, builder->string->len);
}

/* Row after row of a report says "pass" and 100.0, and one value can serve for all of them. */
static json_t *share_scalar(Builder *builder, Token token)
{
    const Bytes spelling = {builder->text + token.start, token.end - token.start};
    if (spelling.size > LONGEST_SHARED) {
        return make_scalar(builder, token);
    }
    size_t hash = 0;
    for (size_t i = 0; i < spelling.size; i++) {
        hash = hash * 31 + (unsigned char)spelling.data[i];
    }
    Scalar *slot = &builder->recent[hash % SHARED_SLOTS];
    if (bytes_equal(slot->spelling, spelling)) {
        return json_incref(slot->value);
    }
    *slot = (Scalar){spelling, make_scalar(builder, token)};
    return slot->value;
}

static json_t *make_value(Builder *builder, Token token)
{
    switch (token.kind) {
    case TOKEN_OBJECT:
        return json_object();
    case TOKEN_ARRAY:
        return json_array();
    case TOKEN_STRING:
    case TOKEN_NUMBER:
        return share_scalar(builder, token);
    case TOKEN_TRUE:
        return json_true();
    case TOKEN_FALSE:
        return json_false();
    default:
        return json_null();
    }
}

/* Where the value that comes next belongs. */
static Location next_place(const Builder *builder)
{
    if (builder->depth == 0) {
        return location_root();
    }
    const json_t *parent = builder->open[builder->depth - 1];
    return json_is_array(parent) ? location_element(parent, json_array_size(parent))
                                 : location_member(parent, builder->key->str);
}

static void complain(Builder *builder, Diagnostics *diagnostics, size_t offset, Rule rule,
                     const char *message)
{
    const Document *document = builder->document;
    const Diagnostic diagnostic = {
        .rule = rule,
        .file = document->source->name,
        .position = source_position(builder->arena, document->source, offset),
        .pointer = location_pointer(builder->arena, document, next_place(builder)),
        .message = message,
    };
    diagnostics_add(diagnostics, &diagnostic);
}

static void take_key(Builder *builder, Token token)
{
    Document *document = builder->document;
    scanner_decode(builder->text, token, builder->key);
    builder->key_offset = token.start;
    const json_t *object = builder->open[builder->depth - 1];
    if (strlen(builder->key->str) < builder->key->len) {
        builder->valid = false;
        source_report(document->source, token.start, document->diagnostics, RULE_JSON_SYNTAX,
                      "a key cannot hold \\u0000");
    } else if (json_object_get(object, builder->key->str)) {
        if (!document->repeats) {
            document->repeats = diagnostics_new(builder->arena);
            document->repeats->limit = document->diagnostics->limit;
        }
        if (!diagnostics_overflow(document->repeats, RULE_JSON_DUPLICATE_KEY)) {
            const size_t first =
                location_span(document, location_key(object, builder->key->str)).start;
            complain(builder, document->repeats, token.start, RULE_JSON_DUPLICATE_KEY,
                     arena_printf(builder->arena, "duplicate key; it is also on line %zu",
                                  source_position(builder->arena, document->source, first).line));
        }
    }
}

json_t *document_adopt(Arena *arena, json_t *value)
{
    return arena_adopt(arena, value, (GDestroyNotify)json_decref);
}

static void attach(Builder *builder, json_t *value)
{
    if (builder->depth == 0) {
        builder->document->root = document_adopt(builder->arena, value);
        return;
    }
    json_t *parent = builder->open[builder->depth - 1];
    if (json_is_array(parent)) {
        json_array_append_new(parent, value);
    } else if (builder->valid && !builder->document->repeats) {
        json_object_set_new_nocheck(parent, builder->key->str, value);
    } else {
        /* A duplicate must not free the first value, to which the index still points. */
        document_adopt(builder->arena, value);
        if (!json_object_get(parent, builder->key->str)) {
            json_object_set_nocheck(parent, builder->key->str, value);
        }
    }
}

static void take_value(Builder *builder, Token token)
{
    Document *document = builder->document;
    if (token.kind == TOKEN_NON_FINITE &&
        !diagnostics_overflow(document->diagnostics, RULE_JSON_NON_FINITE)) {
        complain(builder, document->diagnostics, token.start, RULE_JSON_NON_FINITE,
                 arena_printf(builder->arena, "%.*s is not a JSON number; read as not measured",
                              (int)(token.end - token.start), builder->text + token.start));
    }

    const Location place = next_place(builder);
    json_t *value = make_value(builder, token);
    attach(builder, value);
    if (token.kind == TOKEN_OBJECT || token.kind == TOKEN_ARRAY) {
        const Container container = {
            .value = value,
            .parent = place.container,
            .offset = token.start,
            .step = place.kind == LOCATION_ELEMENT ? place.index : builder->key_offset,
        };
        builder->open[builder->depth++] = value;
        index_add(document->json_index, container);
    }
}

const Document *document_parse_part(Arena *arena, const Source *source, size_t start, size_t end,
                                    Diagnostics *diagnostics)
{
    Document *document = ARENA_COPY(arena, Document,
                                    {source, start, .diagnostics = diagnostics,
                                     .json_index = index_new(arena, source->text, NULL)});
    Builder builder = {arena,
                       document,
                       source->text.data,
                       .key = arena_string(arena),
                       .string = arena_string(arena),
                       .valid = true};
    Scanner scanner;
    scanner_start(&scanner, source->text.data, start, end);
    for (;;) {
        const Token token = scanner_next(&scanner);
        switch (token.kind) {
        case TOKEN_END:
            return builder.valid ? document : NULL;
        case TOKEN_FAULT:
            source_report(source, token.start, diagnostics, scanner.fault_rule, "%s",
                          scanner.fault);
            return NULL;
        case TOKEN_CLOSE:
            builder.depth--;
            break;
        case TOKEN_KEY:
            take_key(&builder, token);
            break;
        default:
            take_value(&builder, token);
        }
    }
}

void document_report_repeats(const Document *document, Rule rule)
{
    const size_t count = document->repeats ? document->repeats->counts[SEVERITY_ERROR] : 0;
    for (size_t i = 0; i < count; i++) {
        if (!diagnostics_overflow(document->diagnostics, rule) &&
            i < document->repeats->kept.count) {
            Diagnostic repeat = document->repeats->kept.items[i];
            repeat.rule = rule;
            diagnostics_add(document->diagnostics, &repeat);
        }
    }
}

static const Document *refuse_repeats(const Document *document)
{
    if (document) {
        document_report_repeats(document, RULE_JSON_DUPLICATE_KEY);
    }
    return document && !document->repeats ? document : NULL;
}

const Document *document_parse(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    return refuse_repeats(document_parse_repeats(arena, source, diagnostics));
}

const Document *document_parse_repeats(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    return source ? document_parse_part(arena, source, 0, source->text.size, diagnostics) : NULL;
}

bool document_next_line(const Source *source, Token *line)
{
    const char *text = source->text.data;
    line->start = line->end + strspn(text + line->end, " \t\r\n");
    line->end = line->start + strcspn(text + line->start, "\r\n");
    return line->end > line->start;
}

const Document *document_parse_line(Arena *arena, const Source *source, size_t start, size_t end,
                                    Diagnostics *diagnostics)
{
    return refuse_repeats(document_parse_part(arena, source, start, end, diagnostics));
}

Documents document_parse_lines(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    Documents lines = {0};
    for (Token span = {0}; document_next_line(source, &span);) {
        const Document *line =
            document_parse_line(arena, source, span.start, span.end, diagnostics);
        if (!line) {
            return (Documents){0};
        }
        LIST_PUSH(arena, lines, line);
    }
    return lines;
}

const Document *document_read(Arena *arena, const char *path, size_t limit,
                              Diagnostics *diagnostics)
{
    return document_parse(arena, source_read(arena, path, limit, diagnostics), diagnostics);
}

const char *document_quote(Arena *arena, const json_t *value)
{
    if (json_is_real(value)) {
        return text_from_number(arena, json_real_value(value));
    }
    char *json = json_dumps(value, JSON_ENCODE_ANY | JSON_SORT_KEYS | JSON_REAL_PRECISION(DBL_DIG));
    return text_excerpt(arena, arena_adopt(arena, json, free), LONGEST_QUOTE);
}

const Document *document_builtin(Arena *arena, const char *path, Diagnostics *diagnostics)
{
    const char *text = resource_lookup(path);
    g_assert(text);
    const Source *source = source_decode(arena, path, bytes_of_text(text), diagnostics);
    return document_parse(arena, source, diagnostics);
}
