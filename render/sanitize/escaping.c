#include "sanitize/escaping.h"

#include "syntax/scanner.h"

#include <string.h>

/* 0, without moving, if no entity or character reference is there. */
static gunichar read_entity(const char **at)
{
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++) {
        if (text_has_prefix(*at, entities[i])) {
            *at += strlen(entities[i]);
            return (gunichar) "&<>\"'"[i];
        }
    }
    if (!text_has_prefix(*at, "&#")) {
        return 0;
    }
    const bool is_hex = (*at)[2] == 'x';
    char *end = NULL;
    const gunichar character = (gunichar)g_ascii_strtoull(*at + 2 + is_hex, &end, is_hex ? 16 : 10);
    if (*end != ';' || character == 0 || !g_unichar_validate(character)) {
        return 0;
    }
    *at = end + 1;
    return character;
}

static gunichar read_character(Escaping escaping, const char **at)
{
    gunichar character = 0;
    if (**at == '\\' && escaping == ESCAPING_JSON) {
        character = scanner_read_escape(at);
        return MAX(character, 1);
    }
    if (**at == '&' && (escaping == ESCAPING_XML || escaping == ESCAPING_DECLARATION)) {
        character = read_entity(at);
    }
    if (!character) {
        *at += escaping == ESCAPING_QUOTED_CELL && text_has_prefix(*at, "\"\"");
        character = g_utf8_get_char(*at);
        *at = g_utf8_next_char(*at);
    }
    return character;
}

const char *escaping_decode(Escaping escaping, Bytes escaped, GString *decoded)
{
    const char *end = escaped.data + escaped.size;
    g_string_truncate(decoded, 0);
    for (const char *at = escaped.data; at < end;) {
        const char *plain = at;
        at = escaping == ESCAPING_NONE ? end : at;
        while (at < end && *at != '\\' && *at != '&' && *at != '"') {
            at++;
        }
        g_string_append_len(decoded, plain, at - plain);
        if (at < end) {
            g_string_append_unichar(decoded, read_character(escaping, &at));
        }
    }
    return decoded->str;
}

const char *escaping_advance(EscapeCursor *cursor, const char *decoded)
{
    while (cursor->decoded < decoded) {
        cursor->decoded +=
            g_unichar_to_utf8(read_character(cursor->escaping, &cursor->escaped), NULL);
    }
    return cursor->escaped;
}

const char *escaping_for_json(Arena *arena, const char *text)
{
    GString *escaped = arena_string(arena);
    for (const char *at = text; *at; at++) {
        if (g_ascii_iscntrl(*at)) {
            g_string_append_printf(escaped, "\\u%04x", *at);
        } else {
            g_string_append_printf(escaped, strchr("\"\\", *at) ? "\\%c" : "%c", *at);
        }
    }
    return escaped->str;
}

void escaping_mend(Escaping escaping, Bytes original, GString *edited)
{
    if (escaping == ESCAPING_XML || escaping == ESCAPING_CDATA) {
        const bool had_it = g_strstr_len(original.data, (gssize)original.size, "]]>");
        text_replace(edited, "]]>", had_it ? "]]>" : "]] >");
    } else if (escaping == ESCAPING_COMMENT) {
        text_replace(edited, "--", "- - ");
        g_string_append(edited, g_str_has_suffix(edited->str, "-") ? " " : "");
    } else if (escaping == ESCAPING_INSTRUCTION) {
        text_replace(edited, "?>", "? >");
    } else if (escaping == ESCAPING_DECLARATION) {
        g_strdelimit(edited->str, "~", '_'); /* a public identifier cannot hold one */
    } else if (escaping == ESCAPING_BARE_CELL && edited->str[0] == '"') {
        g_string_prepend(edited, "./");
    }
}
