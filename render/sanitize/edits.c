#include "sanitize/edits.h"

#include <string.h>

typedef struct {
    bool exists;
    Token key;
    Token value;
    size_t previous_end; /* of the value before it, if there is one */
    Token next;          /* the next key, or the closing brace */
} MemberSpan;

void edits_set_string(Edits *edits, Token token, const char *escaped)
{
    const char *quoted = arena_printf(edits->arena, "\"%s\"", escaped);
    LIST_PUSH(edits->arena, edits->list, (Edit){token.start, token.end, quoted});
}

static MemberSpan find_member(const Edits *edits, Token object, const char *name)
{
    Scanner scanner;
    scanner_start(&scanner, edits->text.data, object.start, edits->text.size);
    scanner_next(&scanner);
    GString *key = g_string_new(NULL);
    MemberSpan member = {.next = scanner_next(&scanner)};
    while (!member.exists && member.next.kind == TOKEN_KEY) {
        member.previous_end = member.value.end;
        member.key = member.next;
        member.value = scanner_skip(&scanner, scanner_next(&scanner));
        member.next = scanner_next(&scanner);
        scanner_decode(edits->text.data, member.key, key);
        member.exists = bytes_equal(bytes_of(key), (Bytes){name, strlen(name)});
    }
    g_string_free(key, TRUE);
    return member;
}

/* With one comma and one indentation, so that a diff shows a line gone. It is not the only one. */
static void remove_member(Edits *edits, const MemberSpan *member)
{
    const Edit with_comma_after = {member->key.start, member->next.start, ""};
    const Edit with_comma_before = {member->previous_end, member->value.end, ""};
    LIST_PUSH(edits->arena, edits->list,
              member->next.kind == TOKEN_KEY ? with_comma_after : with_comma_before);
}

static bool is_blank(Token value)
{
    return value.kind == TOKEN_NULL ||
           (value.kind == TOKEN_STRING && value.end - value.start == strlen("\"\""));
}

void edits_drop_path(Edits *edits, Token object, const char *escaped_name)
{
    const MemberSpan path = find_member(edits, object, "path");
    const MemberSpan filename = find_member(edits, object, "filename");
    if (!filename.exists) {
        edits_set_string(edits, path.key, "filename");
        edits_set_string(edits, path.value, escaped_name);
        return;
    }
    remove_member(edits, &path);
    if (is_blank(filename.value)) {
        edits_set_string(edits, filename.value, escaped_name);
    }
}

static int compare_edits(const Edit *left, const Edit *right)
{
    return (left->start > right->start) - (left->start < right->start);
}

Bytes edits_apply(Arena *arena, Edits *edits)
{
    GString *out = arena_string(arena);
    size_t copied = 0;
    LIST_SORT(edits->list, compare_edits);
    LIST_EACH (edit, edits->list) {
        g_string_append_len(out, edits->text.data + copied, (gssize)(edit->start - copied));
        g_string_append(out, edit->text);
        copied = edit->end;
    }
    g_string_append_len(out, edits->text.data + copied, (gssize)(edits->text.size - copied));
    return bytes_of(out);
}
