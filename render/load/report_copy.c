#include "load/report_copy.h"

#include "stats/summary.h"

#include <string.h>

/* Gives the list items of its own. */
#define LIST_COPY(arena, list)                                                                     \
    ((list).capacity = (list).count,                                                               \
     (list).items = copy_array(arena, (list).items, (list).count, sizeof *(list).items))

static void *copy_array(Arena *arena, const void *items, size_t count, size_t size)
{
    return count > 0 ? memcpy(arena_alloc(arena, count, size), items, count * size) : NULL;
}

typedef struct {
    Arena *arena;
    Arena *scratch;
    GHashTable *copies; /* of the metrics, by address */
} ReportCopier;

static void copy_results(const ReportCopier *copier, Run *run)
{
    LIST_COPY(copier->arena, run->results);
    LIST_EACH (result, run->results) {
        LIST_COPY(copier->arena, result->artifacts);
        LIST_COPY(copier->arena, result->values);
        LIST_EACH (value, result->values) {
            value->metric = g_hash_table_lookup(copier->copies, value->metric);
            LIST_COPY(copier->arena, value->samples);
            if (value->samples.count > 0 && !value->metric->is_stated) {
                value->estimate = summary_of(copier->scratch, &value->samples).median;
            }
        }
    }
}

static void copy_metrics(const ReportCopier *copier, Report *report)
{
    LIST_COPY(copier->arena, report->metrics);
    LIST_EACH (metric, report->metrics) {
        Metric *copy = copy_array(copier->arena, *metric, 1, sizeof *copy);
        g_hash_table_insert(copier->copies, *metric, copy);
        *metric = copy;
    }
    Metrics *lists[] = {&report->chosen, &report->ranked};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        LIST_COPY(copier->arena, *lists[i]);
        LIST_EACH (metric, *lists[i]) {
            *metric = g_hash_table_lookup(copier->copies, *metric);
        }
    }
}

Report *report_copy(Arena *arena, GHashTable *interned, const Report *report)
{
    Arena *scratch = arena_new();
    const ReportCopier copier = {arena, scratch, arena_address_table(scratch)};
    Report *copy = copy_array(arena, report, 1, sizeof *copy);
    copy_metrics(&copier, copy);
    LIST_COPY(arena, copy->votes.pairs);
    LIST_COPY(arena, copy->tasks);
    LIST_EACH (task, copy->tasks) {
        LIST_COPY(arena, (*task)->parameters);
    }
    LIST_COPY(arena, copy->runs);
    LIST_EACH (each, copy->runs) {
        Run *run = *each = copy_array(arena, *each, 1, sizeof *run);
        run->report = copy;
        LIST_COPY(arena, run->environment);
        LIST_COPY(arena, run->settings);
        LIST_COPY(arena, run->parameters);
        LIST_COPY(arena, run->details);
        LIST_COPY(arena, run->metadata);
        environment_sort(&run->environment);
        copy_results(&copier, run);
    }
    const TextSlots slots = report_texts(scratch, copy);
    LIST_EACH (slot, slots) {
        char *text = g_hash_table_lookup(interned, *slot->text);
        if (!text) {
            text = arena_strdup(arena, *slot->text);
            g_hash_table_add(interned, text);
        }
        *slot->text = text;
    }
    arena_drop(scratch);
    return copy;
}

/* Until the list is planned, it is only counted. */
static void add_slot(TextSlots *slots, TextSlot slot)
{
    if (slots->items) {
        slots->items[slots->count] = slot;
    }
    slots->count++;
}

static void add_texts(TextSlots *slots, TextRole role, const char **const *texts)
{
    for (; *texts; texts++) {
        if (**texts) {
            add_slot(slots, (TextSlot){*texts, .role = role});
        }
    }
}

#define ADD_TEXTS(slots, role, ...)                                                                \
    add_texts(slots, role, (const char **const[]){__VA_ARGS__, NULL})

static void add_facts(TextSlots *slots, Facts *facts, TextRole of_names)
{
    LIST_EACH (fact, *facts) {
        ADD_TEXTS(slots, of_names, &fact->name);
        if (fact->value) {
            add_slot(slots, (TextSlot){&fact->value, TEXT_PROPERTY, fact->name});
        }
    }
}

static void add_run_texts(TextSlots *slots, Run *run)
{
    ADD_TEXTS(slots, run->is_named_after_file ? TEXT_FILE_NAME : TEXT_NAME, &run->subject);
    ADD_TEXTS(slots, TEXT_NAME, &run->baseline, &run->backend);
    ADD_TEXTS(slots, TEXT_PROSE, &run->edition);
    ADD_TEXTS(slots, TEXT_FIXED, &run->time, &run->commit);
    add_facts(slots, &run->environment, TEXT_NAME);
    add_facts(slots, &run->settings, TEXT_FIXED);
    add_facts(slots, &run->parameters, TEXT_PROSE);
    add_facts(slots, &run->details, TEXT_FIXED);
    add_facts(slots, &run->metadata, TEXT_NAME);
    LIST_EACH (result, run->results) {
        ADD_TEXTS(slots, TEXT_PROSE, &result->message);
        ADD_TEXTS(slots, TEXT_FIXED, &result->cluster); /* it is never shown */
        LIST_EACH (artifact, result->artifacts) {
            ADD_TEXTS(slots, TEXT_FIXED, &artifact->filename, &artifact->sha256);
        }
    }
}

static void add_report_texts(TextSlots *slots, Report *report)
{
    ADD_TEXTS(slots, TEXT_FIXED, &report->date, &report->others_date, &report->excerpt);
    ADD_TEXTS(slots, TEXT_PROSE, &report->title, &report->method, &report->boundary,
              &report->cluster);
    LIST_EACH (each, report->metrics) {
        Metric *metric = *each;
        ADD_TEXTS(slots, TEXT_NAME, &metric->id, &metric->name);
        ADD_TEXTS(slots, unit_named(metric->unit) ? TEXT_FIXED : TEXT_NAME, &metric->unit);
    }
    LIST_EACH (each, report->tasks) {
        Task *task = *each;
        ADD_TEXTS(slots, TEXT_TASK_NAME, &task->name, &task->scope, &task->brief, &task->category,
                  &task->item, &task->aspect, &task->long_name);
        for (TaskTrait trait = TRAIT_PROJECT; trait < TRAIT_COUNT; trait++) {
            ADD_TEXTS(slots, TEXT_TASK_NAME, &task->traits[trait]);
        }
        ADD_TEXTS(slots, TEXT_PROSE, &task->description);
        ADD_TEXTS(slots, TEXT_FIXED, &task->place.file);
        add_facts(slots, &task->parameters, TEXT_NAME);
    }
    LIST_EACH (run, report->runs) {
        add_run_texts(slots, *run);
    }
}

TextSlots report_texts(Arena *arena, Report *report)
{
    TextSlots counted = {0};
    add_report_texts(&counted, report);
    TextSlots slots = {0};
    LIST_PLAN(arena, slots, counted.count);
    add_report_texts(&slots, report);
    return slots;
}
