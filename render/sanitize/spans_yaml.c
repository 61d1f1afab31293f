/*
 * The spans of YAML: its keys, strings and comments. A string may be written in five styles, and
 * an edit could make a plain one mean something else, so one that changes is put in double quotes.
 */
#include "sanitize/spans.h"

#include <string.h>

typedef struct {
    const SpanReader *reader;
    const char *text;
    size_t read; /* up to here. What an alias stands for lies before */
} YamlSpans;

/* Between scalars there is only punctuation, anchors and comments. */
static void read_comments(YamlSpans *spans, size_t until)
{
    for (size_t at = spans->read; at < until; at++) {
        if (spans->text[at] == '#') {
            const size_t end = at + strcspn(spans->text + at, "\r\n");
            spans_yield(spans->reader, spans->text + at + 1, spans->text + end, (Span){0});
            at = end;
        }
    }
    spans->read = MAX(spans->read, until);
}

/* Without its anchor and tag, or the line breaks after a block. */
static Bytes written_part(const YamlSpans *spans, const YamlNode *node)
{
    const char *start = spans->text + node->token.start;
    const char *end = spans->text + node->token.end;
    while (start < end && strchr("&!#", *start)) {
        start += strcspn(start, *start == '#' ? "\r\n" : " \t\r\n");
        start += strspn(start, " \t\r\n");
    }
    while (end > start && g_ascii_isspace(end[-1])) {
        end--;
    }
    return (Bytes){MIN(start, end), (size_t)MAX(end - start, 0)};
}

static void read_scalar(YamlSpans *spans, const YamlNode *node, Span span)
{
    span.quoted = written_part(spans, node);
    if (node->token.start < spans->read || span.quoted.size == 0) {
        return;
    }
    read_comments(spans, (size_t)(span.quoted.data - spans->text));
    spans->read = node->token.end;
    if (node->token.kind == TOKEN_STRING) {
        Arena *scratch = spans->reader->scratch;
        const bool is_plain = strspn(node->text.data, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS
                                     " _-./:") == node->text.size;
        const char *escaped =
            is_plain
                ? node->text.data
                : escaping_for_json(
                      scratch, arena_take(scratch, g_utf8_make_valid(node->text.data,
                                                                     (gssize)node->text.size)));
        span.field.role = span.field.role == FIELD_ARTIFACT_PATH ? FIELD_TEXT : span.field.role;
        spans_yield(spans->reader, escaped, strchr(escaped, '\0'), span);
        arena_clear(scratch);
    }
}

static void read_node(YamlSpans *spans, const YamlNode *node, const JsonParent *parent)
{
    if (node->text.data) {
        read_scalar(spans, node, spans_of_value(spans->reader, parent));
        return;
    }
    JsonParent json = {parent, .opening = node->token};
    const bool is_mapping = node->token.kind == TOKEN_OBJECT;
    const size_t count = node->token.start < spans->read ? 0 : node->children.count;
    for (size_t i = 0; i < count; i++) {
        const YamlNode *child = node->children.items[i];
        const bool is_key = is_mapping && i % 2 == 0;
        json.index = is_mapping ? i / 2 : i;
        json.key = is_key ? (child->text.data ? child->text.data : "") : json.key;
        if (is_key && child->text.data) {
            read_scalar(spans, child,
                        (Span){"", {.role = FIELD_LABEL}, ESCAPING_JSON, .json = &json});
        } else {
            read_node(spans, child, &json);
        }
        if (!is_key && (text_equal(json.key, "name") || text_equal(json.key, "key"))) {
            json.name = child->text.data;
        }
    }
}

void spans_read_yaml(const SpanReader *reader)
{
    const YamlNode *root =
        yaml_tree_read(reader->arena, reader->source, diagnostics_new(reader->arena));
    if (!root) {
        /* No reader takes it, but it can still be made fit to share. */
        spans_read_text(reader, false);
        return;
    }
    YamlSpans spans = {reader, .text = reader->source->text.data};
    read_node(&spans, root, NULL);
    read_comments(&spans, reader->source->text.size);
}

void spans_observe_yaml(FieldObserver *observer, const YamlNode *item)
{
    SpanReader *reader = (SpanReader *)observer;
    YamlSpans spans = {reader, reader->source->text.data, reader->offset};
    if (item) {
        read_node(&spans, item, &(JsonParent){0});
    } else {
        read_comments(&spans, reader->source->text.size);
    }
    reader->was_shown = true;
    reader->offset = spans.read;
}
