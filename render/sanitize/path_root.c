#include "sanitize/path_root.h"

#include "sanitize/prose.h"

#include <string.h>

static const char separators[] = "/\\";

enum {
    MOST_SLASHES = 16 /* the backslashes before a server's name, doubled three times */
};

static bool starts_with(const char *at, const char *prefix)
{
    return g_ascii_strncasecmp(at, prefix, strlen(prefix)) == 0;
}

/* Stops counting at a run that is too long for a root, so that one is not measured over again. */
static size_t count_run(const char *at, const char *set)
{
    size_t count = 0;
    while (count <= MOST_SLASHES && prose_is_any(at[count], set)) {
        count++;
    }
    return count;
}

static bool is_drive(const char *at)
{
    return g_ascii_isalpha(at[0]) && at[1] == ':' && prose_is_any(at[2], separators);
}

static PathRoot read_drive(const char *at)
{
    /* Quoted source code: "for item in x:\n    ..." */
    if (g_ascii_islower(at[0]) && at[2] == '\\' && prose_is_any(at[3], "nrt") &&
        (!at[4] || prose_is_any(at[4], " \\'\""))) {
        return (PathRoot){.kind = ROOT_NONE};
    }
    const size_t backslashes = count_run(at + 2, "\\") >= 2 ? 2 : 1;
    return (PathRoot){ROOT_DRIVE, at, backslashes, .is_certain = true};
}

static Bytes read_server_name(const char *at)
{
    const char *end = at;
    while (prose_is_word_character(end) || (end > at && prose_is_any(*end, "-_.$@"))) {
        end = g_utf8_next_char(end);
    }
    return prose_between(at, end);
}

/* Regular expressions, TeX and escapes double their backslashes too: \\d\\w, \\frac{, \\u00e9. */
static bool is_server(Bytes name, size_t slashes)
{
    const char *after = name.data + name.size;
    const size_t gap = count_run(after, separators);
    if (gap > 0) {
        return name.size >= 2 && gap * 2 <= slashes;
    }
    const Bytes code = {name.data + 1, name.size - 1};
    const bool is_escape = name.size > 0 && prose_is_any(*name.data, "ux") &&
                           prose_consists_of(code, "0123456789abcdefABCDEF");
    return name.size >= 3 && !is_escape && !prose_is_any(*after, "{([");
}

/* What follows \\?\ or \\.\ */
static PathRoot read_device(const char *at, size_t backslashes)
{
    if (is_drive(at)) {
        return read_drive(at);
    }
    if (starts_with(at, "UNC") && prose_is_any(at[3], separators)) {
        at += 3 + count_run(at + 3, separators);
    }
    return (PathRoot){ROOT_SERVER, at, backslashes, .is_certain = true};
}

static PathRoot read_separators(const char *at)
{
    const size_t slashes = count_run(at, separators);
    const char *body = at + slashes;
    const size_t backslashes = count_run(at, "\\") >= 4 ? 2 : 1;
    const size_t marks = count_run(body, "?.");
    if (((slashes >= 2 && marks == 1) || starts_with(body, "??")) &&
        prose_is_any(body[marks], separators)) {
        return read_device(body + marks + count_run(body + marks, separators), backslashes);
    }
    if (is_drive(body)) {
        return read_drive(body);
    }
    const Bytes name = read_server_name(body);
    if (slashes == 2 && starts_with(at, "//")) {
        /* With a dot it is a URL that has left out its scheme. */
        const bool is_wsl = prose_is_listed_in_any_case(name, "wsl$ wsl.localhost");
        const bool is_local = is_wsl || (name.size > 0 && !memchr(name.data, '.', name.size));
        return (PathRoot){is_local ? ROOT_SERVER : ROOT_NONE, body, .is_certain = is_wsl};
    }
    if (body[-1] == '/') {
        return (PathRoot){.kind = ROOT_SLASH, .body = body};
    }
    if (prose_is_listed(name, "Users") && body[name.size] == '\\') {
        return (PathRoot){ROOT_SLASH, body, 1, .is_certain = true};
    }
    const bool found = slashes >= 2 && is_server(name, slashes);
    return (PathRoot){found ? ROOT_SERVER : ROOT_NONE, body, backslashes, .is_certain = true};
}

/* What follows "file:". */
static PathRoot read_file_url(const char *at)
{
    if (starts_with(at, "//localhost/")) {
        at += strlen("//localhost");
    }
    const size_t slashes = count_run(at, separators);
    PathRoot root = {ROOT_SLASH, at + slashes, .is_url = true, .is_certain = true};
    if (is_drive(root.body)) {
        root.kind = ROOT_DRIVE;
    } else if (slashes == 2 || slashes >= 4) {
        root.kind = ROOT_SERVER;
    }
    root.backslashes = root.kind != ROOT_SLASH;
    return root;
}

PathRoot path_root_read(const char *at)
{
    if (prose_is_any(*at, separators)) {
        return read_separators(at);
    }
    if (is_drive(at)) {
        return read_drive(at);
    }
    if (starts_with(at, "file:/")) {
        return read_file_url(at + strlen("file:"));
    }
    return (PathRoot){.kind = ROOT_NONE};
}

const char *path_root_skip_separators(const PathRoot *root, const char *at)
{
    for (;;) {
        const size_t run = strspn(at, "\\");
        if (at[run] == '/') {
            at += run + 1;
        } else if (root->backslashes > 0 && run >= root->backslashes && at[run] != '"') {
            at += run;
        } else {
            /* What backslashes there are start an escape, such as \n or \". */
            return at;
        }
    }
}

static char read_byte(const PathRoot *root, const char **at)
{
    const char *here = *at;
    if (root->is_url && here[0] == '%' && g_ascii_isxdigit(here[1]) && g_ascii_isxdigit(here[2])) {
        *at += 3;
        return (char)(g_ascii_xdigit_value(here[1]) * 16 + g_ascii_xdigit_value(here[2]));
    }
    ++*at;
    return *here;
}

static bool same_byte(const PathRoot *root, char left, char right)
{
    return root->kind == ROOT_SLASH ? left == right
                                    : g_ascii_tolower(left) == g_ascii_tolower(right);
}

/* False in the middle of a longer name: /work/bench is not above /work/bench-2 or bench.old. */
static bool ends_name(const char *at)
{
    at += *at == '.';
    return !prose_is_word_character(at) && !prose_is_any(*at, "-_+~%@#$.");
}

const char *path_root_skip_folder(const PathRoot *root, const char *folder)
{
    const PathRoot wanted = path_root_read(folder);
    if (wanted.kind != root->kind || wanted.kind == ROOT_NONE || !*wanted.body) {
        return NULL;
    }
    const char *at = root->body;
    for (const char *rest = wanted.body; rest[strspn(rest, separators)];) {
        if (prose_is_any(*rest, separators) && prose_is_any(*at, separators)) {
            rest += strspn(rest, separators);
            at += strspn(at, separators);
        } else if (!*at || !same_byte(root, read_byte(root, &at), read_byte(&wanted, &rest))) {
            return NULL;
        }
    }
    return ends_name(at) ? at : NULL;
}
