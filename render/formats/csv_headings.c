#include "formats/csv_headings.h"

#include "formats/vote_columns.h"

#include <string.h>

const char *const csv_subject_keys[] = {"subject", "model",  "model_id", "model_name", "adapter",
                                        "name",    "system", "engine",   "platform",   NULL};
const char *const csv_task_keys[] = {"task",      "task_id",    "test",        "test_name",
                                     "benchmark", "workload",   "check",       "case",
                                     "prompt_id", "prompt",     "dataset",     "instance_id",
                                     "test_id",   "problem_id", "question_id", NULL};
const char *const csv_status_keys[] = {"status", "result", "outcome", "verdict", NULL};
const char *const csv_success_keys[] = {"status",     "result", "outcome", "resolved",  "solved",
                                        "passed",     "pass",   "success", "succeeded", "correct",
                                        "is_correct", "ok",     NULL};
const char *const csv_value_keys[] = {"value", "score", NULL};
const char *const csv_category_keys[] = {"category", "suite", "group", "tier", NULL};
const char *const csv_message_keys[] = {"message", "detail", "reason", NULL};
const char *const csv_metric_keys[] = {"metric", "metric_name", "measure", NULL};
const char *const csv_unit_keys[] = {"unit", "units", NULL};
const char *const csv_counter_keys[] = {
    "run",      "run_id",     "repeat",       "repetition", "rep",       "iteration",
    "iter",     "trial",      "sample",       "round",      "seed",      "i",
    "attempt",  "fold",       "date",         "datetime",   "timestamp", "attempt_id",
    "trial_id", "sample_idx", "sample_index", NULL};
const char *const csv_parameter_keys[] = {
    "size",       "n",      "threads",     "cores", "workers", "batch", "batch_size",
    "input_size", "length", "concurrency", "shots", "level",   NULL};

const char *const csv_commit_keys[] = {"commit",     "commit_id", "commit_hash",
                                       "commit_sha", "git_sha",   "git_commit",
                                       "sha",        "revision",  NULL};
const char *const csv_release_keys[] = {"release", "version", "tag", "build", NULL};
const char *const csv_date_keys[] = {"commit_date", "date", "datetime", "timestamp", NULL};
const char *const csv_environment_keys[] = {"environment", "env",      "machine",   "runner",
                                            "host",        "hardware", "cpu_model", "os",
                                            "arch",        "compiler", NULL};
const char *const csv_commit_detail_keys[] = {
    "branch", "author", "message", "commit_message", "title", "url", "pr", "run", "run_id", NULL};

const char *const *const csv_keywords[] = {csv_commit_keys,
                                           csv_release_keys,
                                           csv_date_keys,
                                           csv_environment_keys,
                                           csv_commit_detail_keys,
                                           csv_subject_keys,
                                           csv_task_keys,
                                           csv_status_keys,
                                           csv_success_keys,
                                           csv_value_keys,
                                           csv_category_keys,
                                           csv_message_keys,
                                           csv_metric_keys,
                                           csv_unit_keys,
                                           csv_counter_keys,
                                           csv_parameter_keys,
                                           vote_paired_keys,
                                           vote_single_keys,
                                           vote_count_keys,
                                           vote_tie_words,
                                           vote_good_words,
                                           vote_bad_words,
                                           NULL};

/* The last word of a heading. */
static const char *const descriptive_words[] = {
    "version", "release", "date",  "timestamp", "commit",   "hash",        "sha",    "id",
    "name",    "note",    "notes", "comment",   "comments", "description", "params", "parameters",
    "context", "license", "ip",    "ci",        "interval", "range",       "host",   NULL};

const char *csv_heading_key(Arena *arena, const char *heading)
{
    char *key = arena_take(arena, g_utf8_strdown(heading, -1));
    char *out = key;
    for (const char *at = key; *at; at++) {
        if (!g_ascii_isspace(*at) || !g_ascii_isspace(at[1])) {
            *out++ = (char)(g_ascii_isspace(*at) ? '_' : *at);
        }
    }
    *out = '\0';
    return key;
}

bool csv_key_is_name(const char *key)
{
    return g_strv_contains(csv_subject_keys, key) || g_strv_contains(csv_task_keys, key);
}

bool csv_key_is_descriptive(const char *key)
{
    const char *word = key + strlen(key);
    while (word > key && g_ascii_isalpha(word[-1])) {
        word--;
    }
    return g_strv_contains(descriptive_words, word) || g_strv_contains(csv_counter_keys, key) ||
           g_strv_contains(csv_parameter_keys, key) || g_strv_contains(csv_message_keys, key) ||
           csv_key_is_name(key);
}
