#include "sanitize/fields.h"

#include "sanitize/prose.h"

#include <string.h>

enum {
    LONGEST_FIELD = 64 /* no longer key is in the table, and it is not read for every element */
};

/* A row holds for a key whose last word is listed: "id" covers id, task_id and testId. */
static const struct {
    const char *last_words;
    FieldClass field;
} fields[] = {
    {"adapter backend baseline category check classname command fullname group id label metric "
     "model name repository subject suite task workload",
     {ROLE_NAME, SETTING_PROSE}},
    {"url uri href", {ROLE_URL, SETTING_ROUTE}},
    {"endpoint pointer route", {ROLE_TEXT, SETTING_ROUTE}},
    {"cwd dir directory executable file folder workdir", {ROLE_TEXT, SETTING_PATH}},
    {"filename", {ROLE_FILE_NAME, SETTING_PATH}},
    {"base checksum commit digest fingerprint hash hashes head md5 ref sha sha1 sha256 sha512",
     {ROLE_HASH, SETTING_PROSE}},
};

static const char *const format_words[] = {
    /* statuses, grades and other fixed values */
    "pass partial fail timeout error unsupported not_run environment_blocked not_applicable miss "
    "crash PASS FAIL ERROR REJECT passed failed skipped pending other A B C cad-mcp-cleanroom "
    "determinism purity idempotence schema CTRF iteration aggregate mean median stddev cv ns us ms "
    "s",
    /* run reports and task lists */
    "schema_version matrix adapter adapter_metadata backend git_sha generated_at environment "
    "python platform implementation machine timeout_seconds summary attempted supported "
    "coverage_percent score results task_id status duration_ms message artifacts path filename "
    "size_bytes sha256 missing metrics stdout_summary stderr_summary tasks category weight "
    "manifest fixtures hostname host_name node",
    /* source reviews */
    "title description methodology reviewed_at competitors_reviewed_at reviewed_version rubric "
    "projects repository url evidence evidence_boundary evidence_grade category_scores note",
    /* perf reports and A/B comparisons */
    "workloads workload_id wall_ms metric metric_value method runs medians_ms aa aa_spread base "
    "head base_ms head_ms bound ok ratio rounds warmup baseline_ref rows check old new total "
    "old_pass new_pass old_pct new_pct fixed regressed",
    /* cleanroom audits and CAD Arena */
    "tool command checks detail drift hashes totals verdict model_id prompt_id exec_result "
    "stl_exported latency_s",
    /* CTRF, hyperfine, Google Benchmark and pytest-benchmark */
    "reportFormat specVersion tests name suite duration start stop version times exit_codes min "
    "max user system context date benchmarks run_name run_type aggregate_name aggregate_unit "
    "real_time cpu_time time_unit iterations repetitions error_occurred error_message "
    "bytes_per_second items_per_second machine_info commit_info datetime fullname group stats data",
    "filePath parameters memory_usage_byte family_index skip_message ops syntax_error exec_error "
    "stl_error osPlatform osRelease testEnvironment python_version python_implementation cpu",
    /* the headings that give a table's columns their parts */
    "subject model model_name engine task test test_name benchmark workload case prompt dataset "
    "result outcome value tier reason rank",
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
    return prose_span(start, end);
}

static bool is_artifact_path(const JsonWalk *walk)
{
    return text_equal(walk_key_above(walk, 0), "path") && !walk_key_above(walk, 1) &&
           text_equal(walk_key_above(walk, 2), "artifacts");
}

FieldClass field_of_key(const char *key)
{
    const size_t size = strnlen(key, LONGEST_FIELD);
    if (text_equal(key, "schema_version") || text_equal(key, "specVersion")) {
        return (FieldClass){ROLE_VERSION, SETTING_PROSE};
    }
    const Bytes word = last_word((Bytes){key, size});
    for (size_t i = 0; size < LONGEST_FIELD && i < G_N_ELEMENTS(fields); i++) {
        if (prose_is_listed_in_any_case(word, fields[i].last_words)) {
            return fields[i].field;
        }
    }
    return (FieldClass){ROLE_TEXT, SETTING_PROSE};
}

FieldClass field_classify(const JsonWalk *walk)
{
    if (walk->token.kind == TOKEN_KEY) {
        const char *parent = walk_key_above(walk, 1);
        const bool is_configuration =
            text_equal(parent, "runs") || text_equal(parent, "medians_ms");
        return (FieldClass){is_configuration ? ROLE_CONFIGURATION : ROLE_NAME, SETTING_PROSE};
    }
    if (is_artifact_path(walk)) {
        return (FieldClass){ROLE_ARTIFACT_PATH, SETTING_FILE_NAME};
    }
    return field_of_key(walk_field(walk));
}

bool field_is_format_word(const char *text)
{
    const Bytes word = prose_whole(text);
    for (size_t i = 0; i < G_N_ELEMENTS(format_words); i++) {
        if (prose_is_listed(word, format_words[i])) {
            return true;
        }
    }
    return false;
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
    return (role == ROLE_HASH && prose_consists_of(whole, G_CSET_DIGITS "abcdefABCDEF")) ||
           (role == ROLE_VERSION && is_schema_version(text)) || is_date(whole) ||
           field_is_format_word(text);
}
