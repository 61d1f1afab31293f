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

static bool is_property(const char *element)
{
    return text_equal(element, "entry") || text_equal(element, "env") ||
           text_equal(element, "property");
}

/*
 * What an element holds, as its text or its `value`. <property name="env.HOST"> goes by HOST.
 * `name` and `key` are those attributes of a property, or "".
 */
static Span content_of(const SpanReader *reader, const char *element, const char *name,
                       const char *key_attribute)
{
    const char *setting = *name ? name : key_attribute;
    if (!*setting) {
        return (Span){element, .field = {.kind = spans_field(reader, element).kind}};
    }

    const char *dot = strrchr(name, '.');
    const char *key = g_str_has_suffix(name, "host.name") ? "hostname" : dot ? dot + 1 : name;
    return (Span){text_equal(element, "property") ? key : element,
                  .field = spans_property(reader, setting)};
}

static void read_value(const SpanReader *reader, const char *element, const Span *content,
                       XmlAttribute attribute, Escaping escaping)
{
    if (text_has_prefix(attribute.name, "xmlns") || text_equal(attribute.name, "time")) {
        return;
    }
    Span span = text_equal(attribute.name, "value")
                    ? *content
                    : (Span){attribute.name, .field = spans_field(reader, attribute.name)};
    if (text_equal(element, "TestRun") && text_equal(attribute.name, "name")) {
        span = (Span){0}; /* TRX calls a run "user@host", and no result goes by that. */
    }
    if (text_equal(attribute.name, "file") &&
        text_has_prefix(element, "test")) { /* Tests are told apart by it. */
        span.field = (SpanField){FIELD_LABEL, HINT_PATH, .names_task = true};
    }
    span.escaping = escaping;
    spans_yield(reader, attribute.value.data, attribute.value.data + attribute.value.size, span);
}

static const char *find_value(const char *const *attributes, const char *name)
{
    while (*attributes && !text_equal(*attributes, name)) {
        attributes += 2;
    }
    return *attributes ? attributes[1] : "";
}

static bool is_new(const SpanReader *reader, RecentAttribute *recent, const char *element,
                   const char *const *attribute)
{
    if (recent->element == element && recent->name == attribute[0] &&
        text_equal(recent->value->str, attribute[1])) {
        return false;
    }
    *recent = (RecentAttribute){
        element, attribute[0],
        g_string_assign(recent->value ? recent->value : arena_string(reader->arena), attribute[1])};
    return true;
}

void spans_observe_xml_tag(FieldObserver *observer, const char *element,
                           const char *const *attributes)
{
    SpanReader *reader = (SpanReader *)observer;
    reader->was_shown = true;
    reader->content = (Span){0};
    if (!element) {
        return;
    }
    const bool is_named = is_property(element);
    const Span content = content_of(reader, element, is_named ? find_value(attributes, "name") : "",
                                    is_named ? find_value(attributes, "key") : "");
    for (size_t place = 0; *attributes; attributes += 2, place++) {
        if (is_named || place >= RECENT_ATTRIBUTES ||
            is_new(reader, &reader->recent[place], element, attributes)) {
            read_value(reader, element, &content,
                       (XmlAttribute){attributes[0], bytes_of_text(attributes[1])}, ESCAPING_NONE);
        }
    }
    reader->content = (Span){content.key, .field = {.kind = content.field.kind}};
}

void spans_observe_xml_text(FieldObserver *observer, const char *text)
{
    const SpanReader *reader = (SpanReader *)observer;
    spans_yield(reader, text, strchr(text, '\0'), reader->content);
}

/* Sets `content` for the text that follows the tag. Returns its end. */
static const char *read_tag(const SpanReader *reader, const char *tag, Span *content)
{
    Arena *arena = reader->scratch;
    arena_clear(arena);
    const char *at = tag + strcspn(tag, " \t\r\n>[");
    const char *element = arena_strndup(arena, tag + 1, (size_t)(at - tag - 1));
    const bool is_named = is_property(element);
    *content = content_of(reader, element, is_named ? attribute_value(arena, at, "name") : "",
                          is_named ? attribute_value(arena, at, "key") : "");
    for (XmlAttribute each; read_attribute(arena, &at, &each);) {
        if (!text_equal(element, "?xml")) {
            read_value(reader, element, content, each,
                       *element == '!' ? ESCAPING_DECLARATION : ESCAPING_XML);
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
