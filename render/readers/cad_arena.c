/* A CAD Arena run: a line for each model and prompt. An outage says nothing about the model. */
#include "readers/fields.h"
#include "readers/labels.h"
#include "readers/outcome.h"

#include <string.h>

typedef struct {
    Run run;
    Names prompts;
    Workload latency;
} Model;

static bool says_timeout(Arena *arena, const char *error)
{
    const char *lower = arena_take(arena, g_ascii_strdown(error, -1));
    return strstr(lower, "timeout") || strstr(lower, "timed out") || strstr(lower, "time out");
}

static Status status_of(const Reading *reading, const char *error, const json_t *execution)
{
    if (error) {
        return says_timeout(reading->arena, error) ? STATUS_TIMEOUT : STATUS_BLOCKED;
    }
    if (json_object_size(execution) == 0) {
        return STATUS_NOT_RUN;
    }
    return json_is_true(json_object_get(execution, "stl_exported")) ? STATUS_PASS : STATUS_FAIL;
}

/* "tier 3" for "t3_02". */
static const char *tier_of(Arena *arena, const char *prompt)
{
    const size_t digits = *prompt == 't' ? strspn(prompt + 1, G_CSET_DIGITS) : 0;
    return digits > 0 && prompt[1 + digits] == '_'
               ? arena_printf(arena, "tier %.*s", (int)digits, prompt + 1)
               : NULL;
}

static const char *find_reason(const Reading *reading, const json_t *execution)
{
    static const char *const keys[] = {"syntax_error", "exec_error", "stl_error"};
    const char *reason = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(keys) && text_is_empty(reason); i++) {
        reason = field_text(reading, execution, keys[i]);
    }
    return reason;
}

static void add_row(const Reading *reading, Model *model, const json_t *row)
{
    Arena *arena = reading->arena;
    const char *prompt = field_text(reading, row, "prompt_id");
    const char *error = field_text(reading, row, "error");
    const json_t *execution = json_object_get(row, "exec_result");
    const Measure latency = error ? unmeasured() : field_measure(row, "latency_s");
    const Status status = status_of(reading, error, execution);
    const Result result = {
        .task = names_add_numbered(&model->prompts, prompt),
        .category = tier_of(arena, prompt),
        .status = status,
        .value = outcome_value(status),
        .seconds = status_is_attempted(status) ? latency : unmeasured(),
        .message = outcome_message(arena, error ? error : find_reason(reading, execution)),
    };
    LIST_PUSH(arena, model->run.results, result);
    samples_add(reading, &model->latency.samples, latency);
}

void read_arena(const Reading *reading)
{
    Arena *arena = reading->arena;
    const char *file = reading->source->name;
    Names names = names_new(arena);
    LIST(Model) models = {0};
    LIST_EACH (line, reading->lines) {
        const char *name = field_text(reading, (*line)->root, "model_id");
        const size_t number = names_add(&names, name);
        if (number == models.count) {
            const Run run = {name, file, .genre = "prompts"};
            LIST_PUSH(arena, models, (Model){run, names_new(arena), {.id = name}});
        }
        add_row(reading, &models.items[number], (*line)->root);
    }

    Series series = {.name = label_of_file(arena, file), .file = file};
    LIST_EACH (model, models) {
        LIST_PUSH(arena, reading->report->runs, &model->run);
        LIST_PUSH(arena, series.workloads, model->latency);
    }
    Timing *timing = ARENA_NEW(arena, Timing);
    timing->quantity.name = "latency";
    LIST_PUSH(arena, timing->series, series);
    reading->report->timing = timing;
}
