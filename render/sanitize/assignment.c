#include "sanitize/assignment.h"

#include "sanitize/prose.h"

#include <string.h>

enum {
    LONGEST_VALUE = 4096 /* it bounds the look ahead */
};

static const char value_stops[] = " \t\r\n\"'`<>&,;)]}";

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

/* Only in a=1; b=2 does a cookie go on after a space. */
static Bytes extend_cookies(Bytes cookies)
{
    while (cookies.size < LONGEST_VALUE && text_has_prefix(cookies.data + cookies.size, "; ")) {
        const Bytes next = read_until(cookies.data + cookies.size + strlen("; "), value_stops);
        if (!memchr(next.data, '=', next.size)) {
            break;
        }
        cookies = prose_between(cookies.data, next.data + next.size);
    }
    return cookies;
}

/* As in YAML or a header. */
static bool fills_line(const char *text, const Assignment *found)
{
    const char *start = found->key.data;
    while (start > text && start[-1] == ' ') {
        start--;
    }
    const char after = found->value.data[found->value.size];
    return (start == text || start[-1] == '\n') && (!after || prose_is_any(after, "\r\n"));
}

static void read_bare_value(const char *text, const char *sign, const char *start,
                            Assignment *found)
{
    const Bytes last = key_last_word(found->key);
    found->value = read_until(start, value_stops);
    if (prose_is_listed_in_any_case(last, "cookie") && memchr(start, '=', found->value.size)) {
        found->value = extend_cookies(found->value);
        found->is_certain = true;
    } else if (*sign == '=') {
        /* password=x is a setting, but password = x is source code. */
        found->is_certain = start == sign + 1;
    } else if (*sign == ':') {
        const bool is_compound = last.size < found->key.size && prose_is_any(last.data[-1], "_-");
        found->is_certain = is_compound || fills_line(text, found);
    }
}

Assignment assignment_read(const char *text, const char *sign)
{
    Bytes key = read_key(text, sign);
    Assignment found = {.value = {sign, 0}, .is_option = key.size > 2 && *key.data == '-'};
    if (found.is_option) {
        key = prose_between(key.data + (prose_is_any(key.data[1], "-D") ? 2 : 1),
                            key.data + key.size);
    }
    found.key = key;
    if (key.size == 0 || prose_is_any(sign[1], "=:>")) {
        return found;
    }
    found.is_variable =
        prose_consists_of(key, G_CSET_A_2_Z G_CSET_DIGITS "_") ||
        prose_is_listed(key, "user.name user.dir user.home basedir rootdir hostname");
    found.kind = found.is_variable || found.is_option ? key_kind_of_setting(key) : key_kind(key);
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
        read_bare_value(text, sign, start, &found);
    }
    return found;
}
