/* The spans of XML: attribute values, text, CDATA, comments and processing instructions. */
#include "sanitize/spans.h"

#include "sanitize/prose.h"

#include <string.h>

typedef struct {
    const char *name;
    Bytes value;
} XmlAttribute;

/* Reads the next quoted value in a tag. False at the tag's end, where `at` then is. */
static bool read_attribute(Arena *arena, const char **at, XmlAttribute *attribute)
{
    const char *name = *at + strspn(*at, " \t\r\n");
    const char *quote = *at = name + strcspn(name, "\"'>[");
    if (!prose_is_any(*quote, "\"'")) {
        return false;
    }
    const char *close = quote + 1 + strcspn(quote + 1, *quote == '"' ? "\"" : "'");
    *attribute = (XmlAttribute){arena_strndup(arena, name, strcspn(name, "= \t\r\n\"'")),
                                prose_between(quote + 1, close)};
    *at = close + (*close != '\0');
    return true;
}

/* Or "". */
static const char *attribute_value(Arena *arena, const char *attributes, const char *name)
{
    for (XmlAttribute each; read_attribute(arena, &attributes, &each);) {
        if (text_equal(each.name, name)) {
            return escaping_decode(ESCAPING_XML, each.value, arena_string(arena));
        }
    }
    return "";
}

/* What an element holds, as its text or its `value`. <property name="env.HOST"> goes by HOST. */
static Span content_of(const SpanReader *reader, const char *element, const char *attributes)
{
    const bool is_property = prose_is_listed(prose_whole(element), "entry env property");
    const char *name = is_property ? attribute_value(reader->arena, attributes, "name") : "";
    const char *setting =
        is_property && !*name ? attribute_value(reader->arena, attributes, "key") : name;
    if (!*setting) {
        return (Span){element, .field = {.kind = spans_field(reader, element).kind}};
    }
    const char *dot = strrchr(name, '.');
    const char *key = g_str_has_suffix(name, "host.name") ? "hostname" : dot ? dot + 1 : name;
    return (Span){text_equal(element, "property") ? key : element,
                  .field = spans_property(reader, setting)};
}

/* Sets `content` for the text that follows the tag. Returns its end. */
static const char *read_tag(const SpanReader *reader, const char *tag, Span *content)
{
    const char *at = tag + strcspn(tag, " \t\r\n>[");
    const char *element = arena_strndup(reader->arena, tag + 1, (size_t)(at - tag - 1));
    *content = content_of(reader, element, at);
    for (XmlAttribute each; read_attribute(reader->arena, &at, &each);) {
        Span span = text_equal(each.name, "value")
                        ? *content
                        : (Span){each.name, .field = spans_field(reader, each.name)};
        if (text_equal(each.name, "file") && text_has_prefix(element, "test")) {
            /* Tests are told apart by it. */
            span.field = (SpanField){FIELD_LABEL, HINT_PATH, .names_task = true};
        }
        span.escaping = *element == '!' ? ESCAPING_DECLARATION : ESCAPING_XML;
        if (!text_equal(element, "?xml") && !text_has_prefix(each.name, "xmlns") &&
            !text_equal(each.name, "time")) {
            spans_yield(reader, each.value.data, each.value.data + each.value.size, span);
        }
    }
    const bool has_content = at[-1] != '/' && *element != '/';
    *content =
        has_content ? (Span){content->key, .field = {.kind = content->field.kind}} : (Span){0};
    return at + (*at != '\0');
}

/* Returns the end of `closer`. */
static const char *read_until(const SpanReader *reader, const char *start, const char *closer,
                              Span span)
{
    const char *end = start;
    while (*end && !text_has_prefix(end, closer)) {
        end++;
    }
    spans_yield(reader, start, end, span);
    return *end ? end + strlen(closer) : end;
}

void spans_read_xml(const SpanReader *reader)
{
    Span content = {0};
    for (const char *at = reader->source->text.data; *at;) {
        if (text_has_prefix(at, "<!--")) {
            at = read_until(reader, at + strlen("<!--"), "-->",
                            (Span){.escaping = ESCAPING_COMMENT});
        } else if (text_has_prefix(at, "<![CDATA[")) {
            at = read_until(reader, at + strlen("<![CDATA["), "]]>",
                            (Span){content.key, content.field, .escaping = ESCAPING_CDATA});
        } else if (text_has_prefix(at, "<?") && !text_has_prefix(at, "<?xml ")) {
            at = read_until(reader, at + strcspn(at + 2, " \t\r\n?") + 2, "?>",
                            (Span){.escaping = ESCAPING_INSTRUCTION});
        } else if (*at == '<') {
            at = read_tag(reader, at, &content);
        } else {
            const char *end = at + strcspn(at, "<");
            spans_yield(reader, at, end,
                        (Span){content.key, content.field, .escaping = ESCAPING_XML});
            at = end;
        }
    }
}
