#include "sanitize/fields.h"

#include "sanitize/format_words.h"
#include "sanitize/prose.h"

#include <string.h>

enum {
    LONGEST_FIELD = 64 /* no longer key is in the table, and it is not read for every element */
};

/* A row holds for a key whose last word is listed: "id" covers id, task_id and testId. */
static const struct {
    const char *last_words;
    SpanField field;
} fields[] = {
    {"adapter backend baseline category check classname command fullname group id label metric "
     "model name repository subject suite task workload",
     {FIELD_NAME, HINT_NONE}},
    {"url uri href", {FIELD_URL, HINT_ROUTE}},
    {"endpoint pointer route", {FIELD_TEXT, HINT_ROUTE}},
    {"cwd dir directory executable file folder workdir", {FIELD_TEXT, HINT_PATH}},
    {"filename", {FIELD_FILE_NAME, HINT_PATH}},
    {"base checksum commit digest fingerprint hash hashes head md5 ref sha sha1 sha256 sha512",
     {FIELD_HASH, HINT_NONE}},
};

static Bytes last_word(Bytes key)
{
    const char *end = key.data + key.size;
    const char *start = end;
    while (start > key.data && g_ascii_isalnum(start[-1])) {
        start--;
        if (start > key.data && g_ascii_isupper(*start) && g_ascii_islower(start[-1])) {
            break;
        }
    }
    return prose_between(start, end);
}

SpanField field_of_key(const char *key)
{
    const size_t size = strnlen(key, LONGEST_FIELD);
    if (text_equal(key, "schema_version") || text_equal(key, "specVersion")) {
        return (SpanField){FIELD_VERSION, HINT_NONE};
    }
    const Bytes word = last_word((Bytes){key, size});
    for (size_t i = 0; size < LONGEST_FIELD && i < G_N_ELEMENTS(fields); i++) {
        if (prose_is_listed_in_any_case(word, fields[i].last_words)) {
            return fields[i].field;
        }
    }
    return (SpanField){FIELD_TEXT, HINT_NONE};
}

static bool is_date(Bytes text)
{
    return text.size >= strlen("2026-11-02") && strspn(text.data, G_CSET_DIGITS) == 4 &&
           text.data[4] == '-' && prose_consists_of(text, G_CSET_DIGITS "-:.+TZ ");
}

/* "2.0" or "perf-ab/1.0" */
static bool is_schema_version(const char *text)
{
    const char *number = text + strspn(text, G_CSET_a_2_z "-");
    number += number > text && *number == '/';
    return prose_consists_of(prose_whole(number), G_CSET_DIGITS ".");
}

bool field_is_fixed(FieldRole role, const char *text)
{
    const Bytes whole = prose_whole(text);
    return (role == FIELD_HASH && prose_consists_of(whole, G_CSET_DIGITS "abcdefABCDEF")) ||
           (role == FIELD_VERSION && is_schema_version(text)) || is_date(whole) ||
           format_words_contain(text);
}
