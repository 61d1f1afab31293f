#include "run/task_entry.h"

#include "run/json_values.h"
#include "stats/summary.h"

#include <math.h>

/* No clock of ours says more than microseconds. */
static double whole_microseconds(double seconds)
{
    return round(seconds * 1e6) / 1e6;
}

static json_t *samples_json(const UsageSamples *samples)
{
    json_t *wall = json_array();
    json_t *cpu = json_array();
    json_t *peak = json_array();
    LIST_EACH (sample, *samples) {
        json_array_append_new(wall, json_real(whole_microseconds(sample->wall_seconds)));
        json_array_append_new(cpu, json_real(whole_microseconds(sample->cpu_seconds)));
        json_array_append_new(peak, json_integer((json_int_t)sample->peak_bytes));
    }
    return json_pack("{so so so}", "wall_seconds", wall, "cpu_seconds", cpu, "peak_bytes", peak);
}

/* A wrong answer is no faster than a right one, so only a pass has a time. */
static Measure milliseconds_of(const FinishedTask *finished)
{
    if (finished->last.judgement.status != STATUS_PASS) {
        return unmeasured();
    }
    double seconds = whole_microseconds(finished->last.usage.wall_seconds);
    if (finished->samples.count > 0) {
        Arena *scratch = arena_new();
        Numbers times = {0};
        LIST_EACH (sample, finished->samples) {
            LIST_PUSH(scratch, times, whole_microseconds(sample->wall_seconds));
        }
        seconds = summary_of(scratch, &times).median.value;
        arena_drop(scratch);
    }
    return measured(seconds * 1000);
}

static json_t *artifact_json(const KeptFile *file)
{
    if (!file->path) {
        return json_pack("{ss sb}", "filename", file->name, "missing", 1);
    }
    json_t *place = file->secret.name
                        ? json_pack("{so so}", "variable", json_of_text(file->secret.name), "line",
                                    json_of_count(file->secret.line))
                        : NULL;
    return json_pack("{ss ss so so*}", "filename", file->name, "sha256", file->hash.sha256,
                     "size_bytes", json_of_count(file->hash.size), "holds_value_of", place);
}

static json_t *artifacts_json(const KeptFiles *files)
{
    json_t *array = json_array();
    LIST_EACH (file, files->list) {
        json_array_append_new(array, artifact_json(file));
    }
    return array;
}

static json_t *metrics_json(const FinishedTask *finished)
{
    const TaskAttempt *last = &finished->last;
    return json_pack("{so so* ss*}", "attempts", json_of_count(finished->attempts),
                     "output_bytes_cut", last->dropped ? json_of_count(last->dropped) : NULL,
                     "mcp_revision", last->revision);
}

static void add_text(json_t *row, const char *key, const char *text, const Sanitizer *sanitizer)
{
    if (!text_is_empty(text)) {
        json_object_set_new(row, key, json_of_text(sanitize_text(sanitizer, text)));
    }
}

json_t *task_entry_new(const FinishedTask *finished, const Sanitizer *sanitizer)
{
    const TaskAttempt *last = &finished->last;
    const Judgement *judgement = &last->judgement;
    const Measure score =
        status_is_attempted(judgement->status) ? measured(judgement->score) : unmeasured();
    json_t *row = json_pack("{ss ss so so}", "task_id", finished->task->id, "status",
                            status_id(judgement->status), "score", json_of_measure(score),
                            "duration_ms", json_of_measure(milliseconds_of(finished)));
    add_text(row, "message", judgement->message, sanitizer);
    add_text(row, "stdout_summary", last->output, sanitizer);
    add_text(row, "stderr_summary", last->errors, sanitizer);
    if (finished->attempts > 0) {
        json_object_set_new(row, "metrics", metrics_json(finished));
    }
    if (last->artifacts.list.count > 0) {
        json_object_set_new(row, "artifacts", artifacts_json(&last->artifacts));
    }
    return json_pack("{so so* so*}", "result", row, "crashed",
                     judgement->is_crash ? json_true() : NULL, "samples",
                     finished->samples.count > 0 ? samples_json(&finished->samples) : NULL);
}
