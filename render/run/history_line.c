#include "run/history_line.h"

#include "base/digest.h"
#include "formats/history.h"
#include "formats/outcome.h"
#include "model/timeline.h"

#include <stdlib.h>
#include <string.h>

enum {
    ID_DIGITS = 20
};

typedef struct {
    Arena *arena;
    GString *out;
} LineWriter;

static void add_comma(const LineWriter *writer)
{
    const GString *out = writer->out;
    if (out->len == 0 || !strchr("{[", out->str[out->len - 1])) {
        g_string_append_c(writer->out, ',');
    }
}

static const char *quoted(const LineWriter *writer, const char *text)
{
    json_t *string = json_string(arena_take(writer->arena, g_utf8_make_valid(text, -1)));
    char *json = json_dumps(string, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    json_decref(string);
    return arena_adopt(writer->arena, json, free);
}

/* Each of these writes nothing for what is absent. `key` is NULL in an array. */
static void add_json(const LineWriter *writer, const char *key, const char *json)
{
    if (json) {
        add_comma(writer);
        g_string_append_printf(writer->out, "%s%s%s", key ? quoted(writer, key) : "",
                               key ? ":" : "", json);
    }
}

static void add_text(const LineWriter *writer, const char *key, const char *text)
{
    add_json(writer, key, text ? quoted(writer, text) : NULL);
}

static void add_number(const LineWriter *writer, const char *key, Measure number)
{
    add_json(writer, key, number.present ? text_from_number(writer->arena, number.value) : NULL);
}

static void add_flag(const LineWriter *writer, const char *key, bool flag)
{
    add_json(writer, key, flag ? "true" : NULL);
}

static bool is_main(const Run *run, const Metric *metric)
{
    return !run_is_judged(run) && metrics_find(&run->report->chosen, metric);
}

/* A mean beside a median would only make each line longer. */
static bool is_kept(const Run *run, const Value *value)
{
    return value->estimate.present && (!value->metric->is_statistic || is_main(run, value->metric));
}

static void add_metrics(const LineWriter *writer, const Run *run)
{
    GHashTable *added = arena_table(writer->arena);
    add_json(writer, "metrics", "[");
    LIST_EACH (result, run->results) {
        LIST_EACH (value, result->values) {
            const Metric *metric = value->metric;
            if (is_kept(run, value) && g_hash_table_add(added, (char *)metric->id)) {
                add_json(writer, NULL, "{");
                add_text(writer, "id", metric->id);
                add_text(writer, "name", metric->name);
                add_text(writer, metric->heading_unit ? "unit_in_name" : "unit",
                         metric_unit(metric));
                add_text(writer, "better", direction_id(metric->better));
                add_flag(writer, "guessed", metric->basis == KNOWN_BY_GUESS);
                add_flag(writer, "main", is_main(run, metric));
                g_string_append_c(writer->out, '}');
            }
        }
    }
    g_string_append_c(writer->out, ']');
}

/* Only what its id needed: the rest may differ from run to run, as a path or a port does. */
static void add_task(const LineWriter *writer, const Task *task)
{
    const char *qualifier = task_group(task) + strlen(task->name);
    const bool needs_scope = task->brief && strstr(qualifier, task->scope);
    add_text(writer, "name", task->name);
    add_text(writer, "scope", task->brief && !needs_scope ? task->brief : task->scope);
    add_text(writer, "brief", needs_scope ? task->brief : NULL);
    for (TaskTrait trait = TRAIT_PROJECT; trait < TRAIT_COUNT; trait++) {
        const char *text = task->traits[trait];
        add_text(writer, history_trait_keys[trait], text && strstr(qualifier, text) ? text : NULL);
    }
    add_text(writer, "category", task->category);
    add_number(writer, "weight", task->weight);
    add_flag(writer, "crash", task->is_crash);
}

static void add_result(const LineWriter *writer, const Run *run, const Result *result)
{
    add_json(writer, NULL, "{");
    add_task(writer, result->task);
    add_text(writer, "status", result->status == STATUS_MEASURED ? NULL : status_id(result->status));
    add_flag(writer, "flaky", result->is_flaky);
    if (run_is_judged(run) && measure_compare(result->score, outcome_score(result->status)) != 0) {
        add_json(writer, "score",
                 result->score.present ? text_from_number(writer->arena, result->score.value)
                                       : "null");
    }
    bool has_values = false;
    LIST_EACH (value, result->values) {
        if (is_kept(run, value)) {
            add_json(writer, "values", has_values ? NULL : "{");
            add_number(writer, value->metric->id, value->estimate);
            has_values = true;
        }
    }
    g_string_append(writer->out, has_values ? "}}" : "}");
}

static void add_results(const LineWriter *writer, const Run *run)
{
    const char *subject = timeline_subject(run);
    add_text(writer, "subject", text_is_empty(subject) ? NULL : subject);
    add_text(writer, "kind", history_kinds[run->kind]);
    if (run->environment.count > 0) {
        add_json(writer, "environment", "{");
        LIST_EACH (fact, run->environment) {
            const bool repeats =
                fact > run->environment.items && text_equal(fact->name, fact[-1].name);
            add_text(writer, fact->name, repeats ? NULL : fact->value);
        }
        g_string_append_c(writer->out, '}');
    }
    add_metrics(writer, run);
    add_json(writer, "results", "[");
    LIST_EACH (result, run->results) {
        add_result(writer, run, result);
    }
    g_string_append(writer->out, "]}\n");
}

HistoryLine history_line_of(Arena *arena, const Run *run, bool is_clock_time)
{
    Arena *scratch = arena_new();
    const LineWriter head = {scratch, arena_string(scratch)};
    const LineWriter body = {scratch, arena_string(scratch)};
    add_text(&head, "commit", run->commit);
    add_text(&head, "date", run->time);
    add_text(&head, "branch", text_is_empty(run->branch) ? NULL : run->branch);
    add_results(&body, run);

    const char *occasion = run->commit ? run->commit : run->time && !is_clock_time ? run->time : "";
    Digest digest = digest_start();
    digest_add(&digest, bytes_of_text(occasion));
    digest_add(&digest, bytes_of(body.out));
    const char *id = arena_strndup(arena, digest_finish(scratch, &digest), ID_DIGITS);
    const char *text =
        arena_printf(arena, HISTORY_LINE_START "%s\"%s%s", id, head.out->str, body.out->str);
    arena_drop(scratch);
    return (HistoryLine){id, text};
}
