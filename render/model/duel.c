#include "model/duel.h"

#include "base/number.h"
#include "base/timestamp.h"
#include "model/timetable.h"
#include "stats/mann_whitney.h"

Entrant entrant_of_run(const Run *run)
{
    return (Entrant){.run = run, .name = run->name, .file = run->file};
}

Entrant entrant_of_series(const Timing *timing, const Series *series)
{
    return (Entrant){
        .series = series, .timing = timing, .name = series->name, .file = series->file};
}

bool entrant_is_numeric(const Entrant *entrant)
{
    return entrant->run && text_equal(entrant->run->genre, "table");
}

static double threshold_or(const Court *court, double usual)
{
    const Measure asked = court->selection->criteria.threshold;
    return asked.present ? asked.value : usual;
}

static void add_delta(const Court *court, Duel *duel, Delta delta)
{
    if (!selection_admits(court->selection, delta.id, delta.category) &&
        !selection_admits(court->selection, delta.label, NULL)) {
        duel->hidden++;
        return;
    }
    if (duel->kind == DUEL_OF_SCORES) {
        delta_judge_score(&delta);
    } else {
        delta_judge_number(&delta, &duel->yardstick);
    }
    duel->counts[delta.change]++;
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        tally_add(&duel->tallies[side], delta.findings[side].status, delta.findings[side].value, 1);
    }
    LIST_PUSH(court->arena, duel->deltas, delta);
}

/* One repeat that went wrong is news, however many went well. */
static void keep_worst(Finding *finding, const Result *result)
{
    const bool is_attempt = status_is_attempted(result->status);
    const int by_failure = status_is_failure(result->status) - status_is_failure(finding->status);
    const bool is_worse = by_failure ? by_failure > 0 : result->value.value < finding->value.value;
    if (finding->runs == 0 || (is_attempt && is_worse)) {
        finding->status = result->status;
        finding->value = result->value;
    }
    finding->runs += is_attempt;
}

typedef struct {
    Names ids;
    Deltas deltas; /* numbered as the ids are */
} DeltaIndex;

static Delta *enter(Arena *arena, DeltaIndex *ledger, const char *id, const char *category)
{
    const size_t number = names_add(&ledger->ids, id);
    if (number == ledger->deltas.count) {
        LIST_PUSH(arena, ledger->deltas, (Delta){id, id, .category = category});
    }
    return &ledger->deltas.items[number];
}

/* In the task list's order, or else the new side's. */
static void compare_scores(const Court *court, Duel *duel, const Entrants sides[SIDE_COUNT])
{
    Arena *arena = court->arena;
    DeltaIndex ledger = {.ids = names_new(arena)};
    for (size_t i = 0; court->tasks && i < court->tasks->tasks.count; i++) {
        const Task *task = &court->tasks->tasks.items[i];
        enter(arena, &ledger, task->id, task->category);
    }
    for (Side side = SIDE_COUNT; side-- > SIDE_OLD;) {
        LIST_EACH (entrant, sides[side]) {
            duel->time = timestamp_later(duel->time, entrant->run->time);
            LIST_EACH (result, entrant->run->results) {
                Delta *delta = enter(arena, &ledger, result->task, result->category);
                keep_worst(&delta->findings[side], result);
            }
        }
    }
    LIST_EACH (delta, ledger.deltas) {
        add_delta(court, duel, *delta);
    }
}

/* Each number in a table's line is one sample. */
static Series series_of_line(Arena *arena, const Entrant *line, bool is_alone)
{
    const bool has_name = !is_alone && !line->run->is_nameless;
    Series series = {0};
    LIST_EACH (result, line->run->results) {
        Workload workload = {
            .id = has_name ? arena_printf(arena, "%s: %s", line->name, result->task) : result->task,
            .description = has_name && line->run->results.count == 1 ? line->name : NULL,
            .trouble = result->status == STATUS_MEASURED ? STATUS_NOT_RUN : result->status,
        };
        if (result->value.present) {
            LIST_PUSH(arena, workload.samples, result->value.value);
        }
        LIST_PUSH(arena, series.workloads, workload);
    }
    return series;
}

/* A timetable pools the series that share a name and an environment: here, each side's. */
static const Timetable *pool_sides(Arena *arena, const Entrants sides[SIDE_COUNT])
{
    static const char *const names[SIDE_COUNT] = {"old", "new"};
    const bool is_alone = sides[SIDE_OLD].count == 1 && sides[SIDE_NEW].count == 1;
    Timing *timing = ARENA_NEW(arena, Timing);
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        Series pooled = {names[side], names[side], .pools = true};
        LIST_PUSH(arena, timing->series, pooled);
        LIST_EACH (each, sides[side]) {
            pooled.workloads =
                (each->series ? *each->series : series_of_line(arena, each, is_alone)).workloads;
            LIST_PUSH(arena, timing->series, pooled);
        }
    }
    Timings timings = {0};
    LIST_PUSH(arena, timings, timing);
    return timetable_build(arena, &timings, &(Selection){.order = ORDER_GIVEN});
}

static void compare_samples(const Court *court, Duel *duel, const Entrants sides[SIDE_COUNT])
{
    const Timetable *table = pool_sides(court->arena, sides);
    LIST_EACH (row, table->rows) {
        Delta delta = {row->id, .label = row->label};
        for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
            const TimeCell *cell = &row->cells[side];
            delta.findings[side] = (Finding){time_cell_status(cell), cell->time.median, cell->runs};
        }
        const Workload *before = &row->cells[SIDE_OLD].pooled;
        const Workload *after = &row->cells[SIDE_NEW].pooled;
        if (duel->is_paired) {
            delta.ratio = after->ratio;
        } else if (mann_whitney_can_tell(before->samples.count, after->samples.count)) {
            delta.p = measured(mann_whitney_p(&before->samples, &after->samples));
        }
        add_delta(court, duel, delta);
    }
}

static EnvironmentDiff contrast_sides(Arena *arena, const Entrants sides[SIDE_COUNT])
{
    Environments environments = {0};
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        LIST_EACH (each, sides[side]) {
            LIST_PUSH(arena, environments,
                      each->run ? &each->run->environment : &each->series->environment);
        }
    }
    return environment_diff(arena, &environments);
}

Duel duel_new(const Court *court, const Entrants sides[SIDE_COUNT])
{
    const Entrant *model = sides[sides[SIDE_NEW].count > 0 ? SIDE_NEW : SIDE_OLD].items;
    Duel duel = {.file = model->file, .environments = contrast_sides(court->arena, sides)};
    if (model->timing) {
        const Measure bound = model->timing->bound;
        const double usual = bound.present ? number_tidy(bound.value - 1) : DEFAULT_THRESHOLD;
        duel.kind = DUEL_OF_TIMES;
        duel.quantity = model->timing->quantity;
        duel.is_paired = bound.present;
        duel.yardstick = (Yardstick){threshold_or(court, usual), duel.quantity.higher_is_better};
        compare_samples(court, &duel, sides);
    } else if (entrant_is_numeric(model)) {
        duel.kind = DUEL_OF_NUMBERS;
        duel.yardstick =
            (Yardstick){threshold_or(court, 0), !court->selection->criteria.lower_is_better};
        compare_samples(court, &duel, sides);
    } else {
        duel.kind = DUEL_OF_SCORES;
        duel.genre = model->run->genre;
        duel.yardstick.higher_is_better = true;
        compare_scores(court, &duel, sides);
    }
    return duel;
}

const char *duel_unit(const Duel *duel)
{
    return duel->kind == DUEL_OF_TIMES && !duel->quantity.unit ? "s" : duel->quantity.unit;
}

typedef struct {
    const Delta *delta;
    size_t group; /* its category's number */
} Pick;

static int compare_gravity(const Pick *left, const Pick *right)
{
    return COMPARE(left->delta->change, right->delta->change);
}

static int compare_places(const Pick *left, const Pick *right)
{
    return left->group != right->group ? COMPARE(left->group, right->group)
                                       : COMPARE(left->delta, right->delta);
}

static bool is_wanted(const Delta *delta, Only only)
{
    if (only == ONLY_FAILURES) {
        return delta->change <= CHANGE_LOST || status_is_failure(delta->findings[SIDE_NEW].status);
    }
    return only == ONLY_ALL || delta->change != CHANGE_UNCHANGED;
}

Excerpt duel_excerpt(Arena *arena, const Duel *duel, Only only, size_t top)
{
    LIST(Pick) picks = {0};
    Names categories = names_new(arena);
    LIST_EACH (delta, duel->deltas) {
        if (is_wanted(delta, only)) {
            const size_t group = names_add(&categories, delta->category ? delta->category : "");
            LIST_PUSH(arena, picks, (Pick){delta, group});
        }
    }
    Excerpt excerpt = {.hidden = duel->deltas.count - picks.count};
    LIST_SORT(picks, compare_gravity);
    excerpt.left_out = selection_trim(&(Selection){.top = top}, &picks.count);
    LIST_SORT(picks, compare_places);
    LIST_EACH (pick, picks) {
        LIST_PUSH(arena, excerpt.deltas, pick->delta);
    }
    return excerpt;
}
