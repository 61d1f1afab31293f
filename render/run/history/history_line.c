#include "run/history/history_line.h"

#include "analysis/history/timeline.h"
#include "base/digest.h"
#include "formats/native/history.h"
#include "formats/outcome.h"
#include "output/json_text.h"
#include "run/json_values.h"

#include <string.h>

enum {
    ID_DIGITS = 20
};

typedef struct {
    Arena *arena;
    GString *out;
} LineWriter;

static const char *quoted(const LineWriter *writer, const char *text)
{
    return json_dumped(writer->arena, document_adopt(writer->arena, json_of_text(text)),
                       JSON_ENSURE_ASCII);
}

/* Each of these writes nothing for what is absent. `key` is NULL in an array. */
static void write_json(const LineWriter *writer, const char *key, const char *json)
{
    GString *out = writer->out;
    if (json) {
        const bool is_first = out->len > 0 && strchr("{[", out->str[out->len - 1]);
        g_string_append_printf(out, "%s%s%s%s", is_first ? "" : ",", key ? quoted(writer, key) : "",
                               key ? ":" : "", json);
    }
}

static void write_text(const LineWriter *writer, const char *key, const char *text)
{
    write_json(writer, key, text ? quoted(writer, text) : NULL);
}

static void write_number(const LineWriter *writer, const char *key, Measure number)
{
    write_json(writer, key, number.present ? text_from_number(writer->arena, number.value) : NULL);
}

static void write_flag(const LineWriter *writer, const char *key, bool flag)
{
    write_json(writer, key, flag ? "true" : NULL);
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

static void write_metrics(const LineWriter *writer, const Run *run)
{
    GHashTable *added = arena_table(writer->arena);
    write_json(writer, "metrics", "[");
    LIST_EACH (result, run->results) {
        VALUES_EACH (value, result) {
            const Metric *metric = value->metric;
            if (is_kept(run, value) && g_hash_table_add(added, (char *)metric->id)) {
                write_json(writer, NULL, "{");
                write_text(writer, "id", metric->id);
                write_text(writer, "name", metric->name);
                write_text(writer, metric->heading_unit ? "unit_in_name" : "unit",
                           metric_unit(metric));
                write_text(writer, "better", direction_id(metric->better));
                write_flag(writer, "guessed", metric->basis == KNOWN_BY_GUESS);
                write_flag(writer, "main", is_main(run, metric));
                g_string_append_c(writer->out, '}');
            }
        }
    }
    g_string_append_c(writer->out, ']');
}

/* Only what its id needed: the rest may differ from run to run, as a path or a port does. */
static void write_task(const LineWriter *writer, const Task *task)
{
    const char *qualifier = task_group(task) + strlen(task_name(task));
    const bool needs_scope =
        task_text(task, TASK_BRIEF) && strstr(qualifier, task_text(task, TASK_SCOPE));
    write_text(writer, "name", task_name(task));
    write_text(writer, "scope",
               task_text(task, TASK_BRIEF) && !needs_scope ? task_text(task, TASK_BRIEF)
                                                           : task_text(task, TASK_SCOPE));
    write_text(writer, "brief", needs_scope ? task_text(task, TASK_BRIEF) : NULL);
    for (TaskTrait trait = TRAIT_PROJECT; trait < TRAIT_COUNT; trait++) {
        const char *text = task_text(task, TASK_PROJECT + trait);
        write_text(writer, history_trait_keys[trait],
                   text && strstr(qualifier, text) ? text : NULL);
    }
    write_text(writer, "category", task_text(task, TASK_CATEGORY));
    write_number(writer, "weight", task->details->weight);
    write_flag(writer, "crash", task->details->is_crash);
}

static void write_result(const LineWriter *writer, const Run *run, const Result *result)
{
    write_json(writer, NULL, "{");
    write_task(writer, result->task);
    write_text(writer, "status",
               result->status == STATUS_MEASURED ? NULL : status_id(result->status));
    write_flag(writer, "flaky", result->is_flaky);
    if (run_is_judged(run) &&
        measure_compare(result_score(result), outcome_score(result->status)) != 0) {
        write_json(writer, "score", json_text_number(writer->arena, result_score(result)));
    }
    bool has_values = false;
    VALUES_EACH (value, result) {
        if (is_kept(run, value)) {
            write_json(writer, "values", has_values ? NULL : "{");
            write_number(writer, value->metric->id, value->estimate);
            has_values = true;
        }
    }
    g_string_append(writer->out, has_values ? "}}" : "}");
}

static void write_results(const LineWriter *writer, const Run *run)
{
    const char *subject = timeline_subject(run);
    write_text(writer, "subject", text_is_empty(subject) ? NULL : subject);
    write_text(writer, "kind", history_kinds[run->kind]);
    if (run->environment.count > 0) {
        write_json(writer, "environment", "{");
        LIST_EACH (fact, run->environment) {
            const bool repeats =
                fact > run->environment.items && text_equal(fact->name, fact[-1].name);
            write_text(writer, fact->name, repeats ? NULL : fact->value);
        }
        g_string_append_c(writer->out, '}');
    }
    write_metrics(writer, run);
    write_json(writer, "results", "[");
    LIST_EACH (result, run->results) {
        write_result(writer, run, result);
    }
    g_string_append(writer->out, "]}\n");
}

static void write_details(const LineWriter *writer, const CommitDetails *details)
{
    if (details->parents.count > 0) {
        write_json(writer, "parents", "[");
        LIST_EACH (parent, details->parents) {
            write_text(writer, NULL, *parent);
        }
        g_string_append_c(writer->out, ']');
    }
    write_number(writer, "depth", (Measure){details->depth > 0, (double)details->depth});
    write_text(writer, "commit_subject", text_is_empty(details->subject) ? NULL : details->subject);
    write_text(writer, "repository", details->repository);
    write_flag(writer, "accepted", details->is_accepted);
}

HistoryLine history_line_of(Arena *arena, const Run *run, bool is_clock_time)
{
    g_autoptr(Arena) scratch = arena_new();
    const LineWriter head = {scratch, arena_string(scratch)};
    const LineWriter body = {scratch, arena_string(scratch)};
    write_text(&head, "commit", run->commit);
    write_text(&head, "date", run->time);
    write_text(&head, "branch", text_is_empty(run->branch) ? NULL : run->branch);
    write_details(&head, &run->commit_details);
    write_number(&head, "load", run->load);
    write_results(&body, run);

    const char *occasion = run->commit ? run->commit : run->time && !is_clock_time ? run->time : "";
    Digest digest = digest_start();
    digest_add(&digest, bytes_of_text(occasion));
    digest_add(&digest, bytes_of(body.out));
    digest_add(&digest, bytes_of_text(run->commit_details.is_accepted ? "accepted" : ""));
    const char *id = arena_strndup(arena, digest_finish(scratch, &digest), ID_DIGITS);
    const char *text =
        arena_printf(arena, "{\"schema_version\":\"" HISTORY_VERSION "\",\"id\":\"%s\"%s%s", id,
                     head.out->str, body.out->str);
    return (HistoryLine){id, text_is_empty(run->branch) ? NULL : run->branch, text};
}
