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

/* What <property name="env.HOSTNAME"> holds goes by "HOSTNAME". */
static const char *property_key(Arena *arena, const char *attributes)
{
    const char *name = "";
    for (XmlAttribute each; read_attribute(arena, &attributes, &each);) {
        if (text_equal(each.name, "name")) {
            name = escaping_decode(ESCAPING_XML, each.value, arena_string(arena));
        }
    }
    const char *dot = strrchr(name, '.');
    return g_str_has_suffix(name, "host.name") ? "hostname" : dot ? dot + 1 : name;
}

/* Sets `key` for the text that follows the tag. Returns its end. */
static const char *read_tag(const SpanReader *reader, const char *tag, const char **key)
{
    const char *at = tag + strcspn(tag, " \t\r\n>[");
    const char *element = arena_strndup(reader->arena, tag + 1, (size_t)(at - tag - 1));
    const Escaping escaping = *element == '!' ? ESCAPING_DECLARATION : ESCAPING_XML;
    *key = text_equal(element, "property") ? property_key(reader->arena, at) : element;
    for (XmlAttribute each; read_attribute(reader->arena, &at, &each);) {
        const char *name = text_equal(each.name, "value") ? *key : each.name;
        if (!text_equal(element, "?xml") && !text_has_prefix(each.name, "xmlns") &&
            !text_equal(each.name, "time")) {
            spans_yield(reader, each.value.data, each.value.data + each.value.size,
                        (Span){name, field_of_key(name), .escaping = escaping});
        }
    }
    *key = at[-1] == '/' ? "" : *key;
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
    const char *key = "";
    for (const char *at = reader->source->text.data; *at;) {
        if (text_has_prefix(at, "<!--")) {
            at = read_until(reader, at + strlen("<!--"), "-->",
                            (Span){.escaping = ESCAPING_COMMENT});
        } else if (text_has_prefix(at, "<![CDATA[")) {
            at = read_until(reader, at + strlen("<![CDATA["), "]]>",
                            (Span){key, .escaping = ESCAPING_CDATA});
        } else if (text_has_prefix(at, "<?") && !text_has_prefix(at, "<?xml ")) {
            at = read_until(reader, at + strcspn(at + 2, " \t\r\n?") + 2, "?>",
                            (Span){.escaping = ESCAPING_INSTRUCTION});
        } else if (*at == '<') {
            at = read_tag(reader, at, &key);
        } else {
            const char *end = at + strcspn(at, "<");
            spans_yield(reader, at, end, (Span){key, .escaping = ESCAPING_XML});
            at = end;
        }
    }
}
