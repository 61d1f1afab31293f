#include "load/report_copy.h"

#include "load/report_texts.h"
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
    TextVisitor visitor;
    GHashTable *interned;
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

static void intern(TextVisitor *visitor, const TextSlot *slot)
{
    const ReportCopier *copier = (ReportCopier *)visitor;
    char *text = g_hash_table_lookup(copier->interned, *slot->text);
    if (!text) {
        text = arena_strdup(copier->arena, *slot->text);
        g_hash_table_add(copier->interned, text);
    }
    *slot->text = text;
}

Report *report_copy(Arena *arena, GHashTable *interned, const Report *report)
{
    Arena *scratch = arena_new();
    ReportCopier copier = {{intern}, interned, arena, scratch, arena_address_table(scratch)};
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
    report_visit_texts(copy, &copier.visitor);
    arena_drop(scratch);
    return copy;
}
