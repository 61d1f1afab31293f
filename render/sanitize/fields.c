#include "sanitize/fields.h"

#include "model/unit.h"
#include "sanitize/format_words.h"
#include "sanitize/prose.h"

#include <string.h>

/* A row holds for a key whose last word is listed: "id" covers id, task_id and testId. */
static const struct {
    const char *last_words;
    FieldRole role;
    PathHint hint;
} fields[] = {
    {"adapter backend baseline category check classname command fullname group id label metric "
     "model name repository subject suite task workload",
     FIELD_LABEL, HINT_NONE},
    {"url uri href", FIELD_URL, HINT_ROUTE},
    {"endpoint pointer route", FIELD_TEXT, HINT_ROUTE},
    {"cwd dir directory executable file folder workdir", FIELD_TEXT, HINT_PATH},
    {"filename", FIELD_FILE_NAME, HINT_PATH},
    {"base checksum commit digest fingerprint hash hashes head md5 ref sha sha1 sha256 sha512",
     FIELD_HASH, HINT_NONE},
    {"outcome result status", FIELD_STATUS, HINT_NONE},
};

static const char task_keys[] =
    "classname command filepath fullname id name pkg run_name suite task task_id testid";

static const char property_holders[] =
    "actor artifacts attachments author commit_info committer context env environment extra "
    "machine_info metadata owner properties user";

SpanField field_of_key(const char *key)
{
    const Bytes whole = {key, strnlen(key, LONGEST_KEY + 1)};
    SpanField field = {
        .kind = key_kind(whole),
        .names_task = prose_is_listed_in_any_case(whole, task_keys),
        .holds_properties = prose_is_listed(whole, property_holders),
        .holds_secrets = prose_is_listed(whole, "credentials secrets"),
        .holds_version = prose_is_listed_in_any_case(key_last_word(whole), "version release"),
    };
    if (text_equal(key, "schema_version") || text_equal(key, "specVersion")) {
        field.role = FIELD_VERSION;
    }
    if (prose_is_listed_in_any_case(whole, "model_a model_b winner")) {
        field.role = FIELD_LABEL;
    }
    const Bytes word = key_last_word(whole);
    for (size_t i = 0; whole.size <= LONGEST_KEY && i < G_N_ELEMENTS(fields); i++) {
        if (prose_is_listed_in_any_case(word, fields[i].last_words)) {
            field.role = fields[i].role;
            field.hint = fields[i].hint;
        }
    }
    field.role = field.names_task ? FIELD_LABEL : field.role;
    field.role = field.role == FIELD_LABEL && field.kind != KEY_OTHER ? FIELD_NAME : field.role;
    return field;
}

SpanField field_of_property(const char *name)
{
    const SpanField field = field_of_key(name);
    return (SpanField){field.role == FIELD_LABEL ? FIELD_NAME : field.role, field.hint,
                       .kind = key_kind_of_setting((Bytes){name, strnlen(name, LONGEST_KEY + 1)}),
                       .holds_version = field.holds_version};
}

bool field_is_name(FieldRole role)
{
    return role == FIELD_NAME || role == FIELD_LABEL;
}

bool field_is_file_name(FieldRole role)
{
    return role == FIELD_FILE_NAME || role == FIELD_ARTIFACT_PATH;
}

static bool is_number(const char *text)
{
    char *end = NULL;
    g_ascii_strtod(text, &end);
    return !*end && strpbrk(text, G_CSET_DIGITS);
}

/* Producers write "Failed" and "FAILED" too. */
static bool is_status(const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    return format_words_contain(lower);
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
           (!field_is_name(role) && is_number(text)) || (role == FIELD_STATUS && is_status(text)) ||
           unit_named(text) || format_words_contain(text);
}
