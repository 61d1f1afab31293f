#include "sanitize/edits.h"

#include <string.h>

static void add(Edits *edits, size_t start, size_t end, const char *text)
{
    LIST_PUSH(edits->arena, edits->list, (Edit){start, end, text});
}

void edits_replace(Edits *edits, Bytes part, const char *text)
{
    const size_t start = (size_t)(part.data - edits->text.data);
    add(edits, start, start + part.size, text);
}

/* The value of the object's `filename`, or TOKEN_END. */
static Token find_filename(const Edits *edits, Token object)
{
    Scanner scanner;
    scanner_start(&scanner, edits->text.data, object.start, edits->text.size);
    scanner_next(&scanner);
    g_autoptr(GString) name = g_string_new(NULL);
    for (Token key; (key = scanner_next(&scanner)).kind == TOKEN_KEY;) {
        const Token value = scanner_skip(&scanner, scanner_next(&scanner));
        scanner_decode(edits->text.data, key, name);
        if (bytes_equal(bytes_of(name), (Bytes){"filename", strlen("filename")})) {
            return value;
        }
    }
    return (Token){.kind = TOKEN_END};
}

void edits_drop_path(Edits *edits, const Span *path, const char *escaped_name)
{
    const char *text = edits->text.data;
    const Token filename = find_filename(edits, path->json->opening);
    size_t start = path->json->key_token.start;
    size_t end = (size_t)(path->escaped.data - text) + path->escaped.size + strlen("\"");
    if (filename.kind == TOKEN_END) {
        add(edits, start, path->json->key_token.end, "\"filename\"");
        edits_replace(edits, path->escaped, escaped_name);
        return;
    }
    /* With one comma and one indentation, so that a diff shows a line gone. */
    end += filename.start > end ? strspn(text + end, " \t\r\n,") : 0;
    while (filename.start < start && strchr(" \t\r\n,", text[start - 1])) {
        start--;
    }
    add(edits, start, end, "");
    if (filename.kind == TOKEN_NULL || text_has_prefix(text + filename.start, "\"\"")) {
        add(edits, filename.start, filename.end,
            arena_printf(edits->arena, "\"%s\"", escaped_name));
    }
}

static int compare_edits(const Edit *left, const Edit *right)
{
    return COMPARE(left->start, right->start);
}

Bytes edits_apply(Arena *arena, Edits *edits)
{
    GString *out = arena_string(arena);
    size_t copied = 0;
    LIST_SORT(edits->list, compare_edits);
    LIST_EACH (edit, edits->list) {
        if (edit->start >= copied) {
            g_string_append_len(out, edits->text.data + copied, (gssize)(edit->start - copied));
            g_string_append(out, edit->text);
            copied = edit->end;
        }
    }
    return bytes_of(g_string_append(out, edits->text.data + copied));
}
