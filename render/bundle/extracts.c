#include "bundle/extracts.h"

#include "report/figure_tables.h"

bool extracts_withhold(const Extracts *extracts, const Source *source)
{
    return g_hash_table_contains(extracts->withheld, source);
}

bool extracts_withhold_set(const Extracts *extracts, const SanitizedSet *set)
{
    bool does = extracts_withhold(extracts, set->batch.tasks);
    LIST_EACH (source, set->batch.sources) {
        does |= extracts_withhold(extracts, *source);
    }
    return does;
}

static void withhold(Arena *arena, const Extracts *extracts, const SanitizedSet *set)
{
    const SanitizedInputs *copies = extracts->copies;
    const Sources own = batch_all_sources(arena, &set->batch);
    GHashTable *is_own = arena_address_table(arena);
    LIST_EACH (source, own) {
        g_hash_table_add(is_own, (Source *)*source);
    }
    for (size_t i = 0; i < copies->sources.count; i++) {
        if (g_hash_table_contains(is_own, copies->sources.items[i])) {
            g_hash_table_insert(extracts->withheld, (Source *)copies->sources.items[i],
                                (Source *)copies->originals.items[i]);
        }
    }
}

/* A chart of tasks is followed by the results that its filter admits. */
static bool admits_artifacts(const ArtifactFilter *filter, const Run *run, const Task *task)
{
    const Extracts *extracts = (const Extracts *)filter;
    bool does = !extracts_withhold(extracts, run->report->source);
    LIST_EACH (figure, extracts->site->figures) {
        LIST_EACH (report, figure->plan.dataset.reports) {
            does |= (*report)->source == run->report->source && figure->has_chart &&
                    figure_is_of_results(figure) &&
                    selection_admits(&figure->plan.options.selection, task->id,
                                     task_text(task, TASK_CATEGORY));
        }
    }
    return does;
}

Extracts extracts_plan(Arena *arena, const Site *site, const SanitizedInputs *copies)
{
    const Extracts extracts = {{admits_artifacts}, site, copies, arena_address_table(arena)};
    LIST_EACH (figure, site->figures) {
        const ViewOptions *options = &figure->plan.options;
        if (options->selection.filter || options->columns.count > 0) {
            withhold(arena, &extracts, &copies->sets.items[figure->set]);
        }
    }
    /* A report cannot be validated without the rest of its set, such as its task list. */
    for (guint count = 0; count < g_hash_table_size(extracts.withheld);) {
        count = g_hash_table_size(extracts.withheld);
        LIST_EACH (set, copies->sets) {
            if (extracts_withhold_set(&extracts, set)) {
                withhold(arena, &extracts, set);
            }
        }
    }
    return extracts;
}

Bytes extracts_content(Arena *arena, const DrawnFigure *figure)
{
    const SiteFigure *asked = figure->asked;

    const TextContext context = {arena, .wording = asked->look.wording};
    const Table *table = figure->table || !asked->plan.chart->tabulate
                             ? figure->table
                             : figure_tabulate(asked->has_table ? figure->whole : figure->shown,
                                               &context, diagnostics_new(arena));
    return table ? table_write(arena, table, &table_writers[TABLE_CSV]) : bytes_of_text("");
}

ExtractSources extracts_sources(Arena *arena, const Extracts *extracts, const SanitizedSet *set)
{
    const Sources own = batch_all_sources(arena, &set->batch);
    ExtractSources sources = {0};
    LIST_EACH (source, own) {
        const Source *original = g_hash_table_lookup(extracts->withheld, *source);
        LIST_PUSH(arena, sources,
                  (ExtractSource){(*source)->name, file_hash_of(arena, original->raw)});
    }
    return sources;
}
