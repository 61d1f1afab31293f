#include "model/timetable.h"

#include "base/names.h"
#include "base/text.h"
#include "model/baseline.h"
#include "model/unique_labels.h"

#include <string.h>

typedef struct {
    const Timing *timing;
    const char *key;
} KeyedTiming;

static int compare_keys(const KeyedTiming *left, const KeyedTiming *right)
{
    return text_compare(left->key, right->key);
}

/* By series, environment and workloads: a file's name comes last, being no part of the data. */
static const char *sorting_key(Arena *arena, const Timing *timing)
{
    GString *key = arena_string(arena);
    LIST_EACH (series, timing->series) {
        g_string_append_printf(key, "%s\n%s\n", series->name,
                               environment_describe(arena, &series->environment));
        LIST_EACH (workload, series->workloads) {
            g_string_append_printf(key, "%s\n", workload->id);
        }
    }
    LIST_EACH (series, timing->series) {
        g_string_append(key, series->file);
    }
    return key->str;
}

static void order_timings(Arena *arena, Timetable *table, const Timings *timings, Order order)
{
    LIST(KeyedTiming) keyed = {0};
    LIST_EACH (timing, *timings) {
        const char *key = order == ORDER_GIVEN ? "" : sorting_key(arena, *timing);
        LIST_PUSH(arena, keyed, (KeyedTiming){*timing, key});
    }
    LIST_SORT(keyed, compare_keys);
    LIST_EACH (each, keyed) {
        LIST_PUSH(arena, table->timings, each->timing);
    }
}

static void pool_repeats(Arena *arena, Timetable *table)
{
    Names pools = names_new(arena);
    LIST_EACH (timing, table->timings) {
        LIST_EACH (series, (*timing)->series) {
            const char *pool = series->pools
                                   ? arena_printf(arena, "%s\n%s", series->name,
                                                  environment_describe(arena, &series->environment))
                                   : arena_printf(arena, "%zu", table->columns.count);
            const size_t column = names_add(&pools, pool);
            if (column == table->columns.count) {
                LIST_PUSH(arena, table->columns, (TimeColumn){.series = series});
            }
            LIST_PUSH(arena, table->columns.items[column].repeats, series);
        }
    }
}

static size_t variation_length(const Variation *variation)
{
    size_t longest = 0;
    LIST_EACH (value, variation->values) {
        longest = MAX(longest, strlen(*value));
    }
    return strlen(variation->name) + longest;
}

static int compare_brevity(const Variation *left, const Variation *right)
{
    return COMPARE(variation_length(left), variation_length(right));
}

static void label_columns(Arena *arena, Timetable *table)
{
    Environments environments = {0};
    LIST_EACH (column, table->columns) {
        LIST_PUSH(arena, environments, &column->series->environment);
    }
    table->environments = environment_diff(arena, &environments);
    LIST_SORT(table->environments.differing, compare_brevity);

    Identities identities = {0};
    LIST_EACH (column, table->columns) {
        Identity identity = {.name = column->series->name};
        LIST_EACH (variation, table->environments.differing) {
            const char *value = environment_lookup(&column->series->environment, variation->name);
            LIST_PUSH(arena, identity.traits,
                      value ? arena_printf(arena, "%s %s", variation->name, value) : NULL);
        }
        identity_add_file(arena, &identity, column->series->file);
        LIST_PUSH(arena, identities, identity);
    }
    const Strings labels = unique_labels(arena, &identities);
    for (size_t i = 0; i < labels.count; i++) {
        table->columns.items[i].label = labels.items[i];
    }
}

/* A range that a report states is of samples that it left out, so it widens the pooled one. */
static void pool_range(Workload *pooled, const Workload *workload)
{
    if (workload->low.present &&
        (!pooled->low.present || workload->low.value < pooled->low.value)) {
        pooled->low = workload->low;
    }
    if (measure_compare(workload->high, pooled->high) < 0) {
        pooled->high = workload->high;
    }
}

/* One repeat that went wrong is news, however many went well. */
static void pool_trouble(Workload *pooled, const Workload *workload)
{
    if (pooled->trouble == STATUS_NOT_RUN &&
        (workload->trouble != STATUS_NOT_RUN || !pooled->message)) {
        pooled->trouble = workload->trouble;
        pooled->message = workload->message;
    }
}

static void pool_workload(Arena *arena, TimeCell *cell, const Workload *workload)
{
    Workload *pooled = &cell->pooled;
    pooled->id = workload->id;
    pooled->ratio = workload->ratio;
    pool_range(pooled, workload);
    pool_trouble(pooled, workload);
    LIST_EACH (sample, workload->samples) {
        LIST_PUSH(arena, pooled->samples, *sample);
        cell->runs += MAX(workload->rounds, 1);
    }
    /* Values of different metrics have no common median. */
    if (!pooled->metric || text_equal(pooled->metric, workload->metric)) {
        pooled->metric = workload->metric;
        LIST_EACH (sample, workload->metric_samples) {
            LIST_PUSH(arena, pooled->metric_samples, *sample);
        }
    }
}

typedef struct {
    const Series *series;
    size_t column;
} Placement;

static int compare_fullness(const Placement *left, const Placement *right)
{
    return COMPARE(right->series->workloads.count, left->series->workloads.count);
}

static void fill_rows(Arena *arena, Timetable *table)
{
    LIST(Placement) placements = {0};
    for (size_t column = 0; column < table->columns.count; column++) {
        LIST_EACH (series, table->columns.items[column].repeats) {
            LIST_PUSH(arena, placements, (Placement){*series, column});
        }
    }
    LIST_SORT(placements, compare_fullness);

    Names ids = names_new(arena);
    LIST_EACH (placement, placements) {
        LIST_EACH (workload, placement->series->workloads) {
            const size_t number = names_add(&ids, workload->id);
            if (number == table->rows.count) {
                TimeCell *cells = ARENA_ARRAY(arena, TimeCell, table->columns.count);
                LIST_PUSH(arena, table->rows, (TimeRow){.id = workload->id, .cells = cells});
            }
            TimeRow *row = &table->rows.items[number];
            row->label = text_is_empty(row->label) ? workload->description : row->label;
            pool_workload(arena, &row->cells[placement->column], workload);
        }
    }
}

static Summary spread_of(Arena *arena, const Workload *pooled)
{
    Summary spread = summary_of(arena, &pooled->samples);
    spread.low = pooled->low.present ? MIN(spread.low, pooled->low.value) : spread.low;
    spread.high = pooled->high.present ? MAX(spread.high, pooled->high.value) : spread.high;
    return spread;
}

static void summarise_rows(Arena *arena, Timetable *table)
{
    Identities identities = {0};
    LIST_EACH (row, table->rows) {
        Identity identity = {.name = text_is_empty(row->label) ? row->id : row->label};
        LIST_PUSH(arena, identity.traits, row->id);
        LIST_PUSH(arena, identities, identity);
        for (TimeCell *cell = row->cells; cell < row->cells + table->columns.count; cell++) {
            cell->time = spread_of(arena, &cell->pooled);
            cell->metric = summary_of(arena, &cell->pooled.metric_samples).median;
        }
    }
    const Strings labels = unique_labels(arena, &identities);
    for (size_t i = 0; i < labels.count; i++) {
        table->rows.items[i].label = labels.items[i];
    }
}

static int compare_labels(const TimeRow *left, const TimeRow *right)
{
    return text_compare(left->label, right->label);
}

typedef struct {
    TimeRow row;
    Measure slowest; /* of its medians */
} TimedRow;

static int compare_slowness(const TimedRow *left, const TimedRow *right)
{
    const int by_time = measure_compare(left->slowest, right->slowest);
    return by_time ? by_time : compare_labels(&left->row, &right->row);
}

static void put_slowest_first(Arena *arena, Timetable *table)
{
    LIST(TimedRow) timed = {0};
    LIST_EACH (row, table->rows) {
        Measure slowest = unmeasured();
        for (const TimeCell *cell = row->cells; cell < row->cells + table->columns.count; cell++) {
            slowest = measure_compare(cell->time.median, slowest) < 0 ? cell->time.median : slowest;
        }
        LIST_PUSH(arena, timed, (TimedRow){*row, slowest});
    }
    LIST_SORT(timed, compare_slowness);
    for (size_t i = 0; i < timed.count; i++) {
        table->rows.items[i] = timed.items[i].row;
    }
}

static bool all_want_slowest_first(const Timings *timings)
{
    LIST_EACH (timing, *timings) {
        if (!(*timing)->slowest_first) {
            return false;
        }
    }
    return true;
}

static void filter_rows(Timetable *table)
{
    size_t kept = 0;
    LIST_EACH (row, table->rows) {
        if (selection_admits(&table->selection, row->id, row->label)) {
            table->rows.items[kept++] = *row;
        }
    }
    table->hidden = table->rows.count - kept;
    table->rows.count = kept;
}

const Timetable *timetable_build(Arena *arena, const Timings *timings, const Selection *selection)
{
    Timetable *table = ARENA_NEW(arena, Timetable);
    table->selection = *selection;
    order_timings(arena, table, timings, selection->order);
    pool_repeats(arena, table);
    label_columns(arena, table);
    fill_rows(arena, table);
    summarise_rows(arena, table);
    baseline_apply(table);
    filter_rows(table);
    if (selection->order == ORDER_NAME) {
        LIST_SORT(table->rows, compare_labels);
    } else if (selection->order == ORDER_SCORE && all_want_slowest_first(timings)) {
        put_slowest_first(arena, table);
    }
    if (table->timings.count > 0) {
        table->quantity = table->timings.items[0]->quantity;
    }
    table->left_out = selection_trim(selection, &table->rows.count);
    return table;
}

Status time_cell_status(const TimeCell *cell)
{
    const bool is_sound = cell->pooled.trouble == STATUS_NOT_RUN && cell->time.median.present;
    return is_sound ? STATUS_MEASURED : cell->pooled.trouble;
}
