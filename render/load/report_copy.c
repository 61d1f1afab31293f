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

static void visit_texts(TextVisitor *visitor, TextRole role, const char **const *texts)
{
    for (; *texts; texts++) {
        if (**texts) {
            visitor->visit(visitor, &(TextSlot){*texts, .role = role});
        }
    }
}

#define VISIT_TEXTS(visitor, role, ...)                                                            \
    visit_texts(visitor, role, (const char **const[]){__VA_ARGS__, NULL})

static void visit_facts(TextVisitor *visitor, Facts *facts, TextRole of_names)
{
    LIST_EACH (fact, *facts) {
        VISIT_TEXTS(visitor, of_names, &fact->name);
        if (fact->value) {
            visitor->visit(visitor, &(TextSlot){&fact->value, TEXT_PROPERTY, fact->name});
        }
    }
}

static void visit_run(TextVisitor *visitor, Run *run)
{
    VISIT_TEXTS(visitor, run->is_named_after_file ? TEXT_FILE_NAME : TEXT_NAME, &run->subject);
    VISIT_TEXTS(visitor, TEXT_NAME, &run->baseline, &run->backend, &run->commit, &run->branch);
    VISIT_TEXTS(visitor, TEXT_PROSE, &run->edition);
    VISIT_TEXTS(visitor, TEXT_FIXED, &run->time);
    visit_facts(visitor, &run->environment, TEXT_NAME);
    visit_facts(visitor, &run->settings, TEXT_FIXED);
    visit_facts(visitor, &run->parameters, TEXT_PROSE);
    visit_facts(visitor, &run->details, TEXT_FIXED);
    visit_facts(visitor, &run->metadata, TEXT_NAME);
    LIST_EACH (result, run->results) {
        VISIT_TEXTS(visitor, TEXT_PROSE, &result->message);
        VISIT_TEXTS(visitor, TEXT_FIXED, &result->cluster); /* it is never shown */
        LIST_EACH (artifact, result->artifacts) {
            VISIT_TEXTS(visitor, TEXT_FIXED, &artifact->filename, &artifact->sha256);
        }
    }
}

void report_visit_texts(Report *report, TextVisitor *visitor)
{
    VISIT_TEXTS(visitor, TEXT_FIXED, &report->date, &report->others_date, &report->excerpt);
    VISIT_TEXTS(visitor, TEXT_PROSE, &report->title, &report->method, &report->boundary,
                &report->cluster);
    LIST_EACH (each, report->metrics) {
        Metric *metric = *each;
        VISIT_TEXTS(visitor, TEXT_NAME, &metric->id, &metric->name);
        VISIT_TEXTS(visitor, unit_named(metric->unit) ? TEXT_FIXED : TEXT_NAME, &metric->unit);
    }
    LIST_EACH (each, report->tasks) {
        Task *task = *each;
        VISIT_TEXTS(visitor, TEXT_TASK_NAME, &task->name, &task->scope, &task->brief,
                    &task->category, &task->item, &task->aspect, &task->long_name);
        for (TaskTrait trait = TRAIT_PROJECT; trait < TRAIT_COUNT; trait++) {
            VISIT_TEXTS(visitor, TEXT_TASK_NAME, &task->traits[trait]);
        }
        VISIT_TEXTS(visitor, TEXT_PROSE, &task->description);
        VISIT_TEXTS(visitor, TEXT_FIXED, &task->place.file);
        visit_facts(visitor, &task->parameters, TEXT_NAME);
    }
    LIST_EACH (run, report->runs) {
        visit_run(visitor, *run);
    }
}
