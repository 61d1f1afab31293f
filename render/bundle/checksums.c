#include "bundle/checksums.h"

#include <string.h>

#define SEPARATOR "  "

enum {
    HEX_DIGITS = 2 * SHA256_DIGEST_SIZE
};

const char *const checksums_signatures[] = {
    CHECKSUMS_NAME ".minisig", CHECKSUMS_NAME ".sig",           CHECKSUMS_NAME ".asc",
    CHECKSUMS_NAME ".gpg",     CHECKSUMS_NAME ".sigstore.json", NULL,
};

bool checksums_exempt(const char *path)
{
    return text_equal(path, CHECKSUMS_NAME) || g_strv_contains(checksums_signatures, path);
}

Bytes checksums_write(Arena *arena, const Members *members)
{
    GString *out = arena_string(arena);
    LIST_EACH (member, *members) {
        g_string_append_printf(out, "%s" SEPARATOR "%s\n", member->sum.sha256, member->path);
    }
    return bytes_of(out);
}

static bool is_entry(const char *line, size_t length)
{
    return strlen(line) == length && strspn(line, "0123456789abcdef") == HEX_DIGITS &&
           g_str_has_prefix(line + HEX_DIGITS, SEPARATOR) && line[HEX_DIGITS + strlen(SEPARATOR)] &&
           !strchr(line, '\r');
}

Members checksums_read(Arena *arena, const char *name, Bytes content, Diagnostics *diagnostics)
{
    Members members = {0};
    for (size_t start = 0, number = 1; start < content.size; number++) {
        const char *end = memchr(content.data + start, '\n', content.size - start);
        const size_t length = (end ? (size_t)(end - content.data) : content.size) - start;
        const char *line = arena_strndup(arena, content.data + start, length);
        if (end && is_entry(line, length)) {
            LIST_PUSH(arena, members,
                      (Member){line + HEX_DIGITS + strlen(SEPARATOR),
                               .sum.sha256 = arena_strndup(arena, line, HEX_DIGITS)});
        } else {
            const char *message = "expected 64 hex digits, two spaces, a path and a line feed";
            diagnostics_add(diagnostics, &(Diagnostic){RULE_BUNDLE_MALFORMED,
                                                       name,
                                                       {.line = number, .column = 1},
                                                       .message = message});
        }
        start += length + 1;
    }
    return members;
}
