#include "sanitize/assignment.h"

#include "sanitize/prose.h"

#include <string.h>

enum {
    LONGEST_VALUE = 4096 /* it bounds the look ahead */
};

static Bytes read_key(const char *text, const char *sign)
{
    const char *end = sign - (sign > text && sign[-1] == ' ');
    end -= end > text && prose_is_any(end[-1], "\"'");
    end -= end > text && end[-1] == '\\';
    const char *start = end;
    while (start > text && end - start < LONGEST_KEY &&
           (g_ascii_isalnum(start[-1]) || prose_is_any(start[-1], "_-."))) {
        start--;
    }
    /* Java's -Duser.name */
    start += text_has_prefix(start, "-D") && start + 2 < end ? 2 : 0;
    return prose_between(start, end);
}

static Bytes read_until(const char *start, const char *stops)
{
    const char *end = start;
    while (*end && end - start < LONGEST_VALUE && !prose_is_any(*end, stops)) {
        end = g_utf8_next_char(end);
    }
    return prose_between(start, end);
}

Assignment assignment_read(const char *text, const char *sign)
{
    Assignment found = {read_key(text, sign), .value = {sign, 0}};
    found.kind =
        found.key.size == 0 || prose_is_any(sign[1], "=:>") ? KEY_OTHER : key_kind(found.key);
    if (found.kind == KEY_OTHER) {
        return found;
    }
    const char *start = sign + 1 + strspn(sign + 1, " ");
    const char *quote = start + (*start == '\\');
    if (prose_is_any(*quote, "\"'")) {
        const char stops[] = {*quote, *start, '\r', '\n', '\0'};
        found.value = read_until(quote + 1, stops);
        found.is_certain = true;
    } else {
        found.value = read_until(start, " \t\r\n\"'`<>&,;)]}");
        /* DB_PASSWORD: x is a setting. So is password=x, but password = x is source code. */
        const Bytes last = key_last_word(found.key);
        found.is_certain =
            *sign == '=' ? start == sign + 1 : last.size < found.key.size && last.data[-1] == '_';
    }
    return found;
}
