#include "model/comparison.h"

#include "model/sides.h"

#include <string.h>

typedef struct {
    Court court;
    const Dataset *dataset;
    Diagnostics *diagnostics;
    Comparison *comparison;
    GHashTable *used; /* the names of the reports that have a part in it */
} Build;

static void add_fixture(Build *build, const Fixture *fixture)
{
    Duel duel = duel_new(&build->court, fixture->sides);
    duel.subject = fixture->subject;
    memcpy(duel.names, fixture->names, sizeof duel.names);
    LIST_PUSH(build->court.arena, build->comparison->duels, duel);
}

static void add_pair(Build *build, Entrant before, Entrant after)
{
    const Fixture fixture = {
        .names = {before.name, after.name},
        .sides = {{&before, .count = 1}, {&after, .count = 1}},
    };
    add_fixture(build, &fixture);
}

static void mark_used(Build *build, const Report *report)
{
    g_hash_table_add(build->used, (char *)report->source->name);
}

/* Puts v1.9 before v1.10. */
static int compare_versions(const char *left, const char *right)
{
    for (; *left && *right; left++, right++) {
        const int by_digits = COMPARE(strspn(left, G_CSET_DIGITS), strspn(right, G_CSET_DIGITS));
        if (by_digits || *left != *right) {
            return by_digits ? by_digits : COMPARE((guchar)*left, (guchar)*right);
        }
    }
    return COMPARE((guchar)*left, (guchar)*right);
}

static int compare_releases(const RunPair *const *left, const RunPair *const *right)
{
    const int by_old = compare_versions((*left)->before.name, (*right)->before.name);
    return by_old ? by_old : compare_versions((*left)->after.name, (*right)->after.name);
}

/* All but the new side's name, which comes from the file's. */
static const char *content_of(Arena *arena, const RunPair *pair)
{
    GString *content = g_string_append(arena_string(arena), pair->before.name);
    for (size_t i = 0; i < pair->before.results.count; i++) {
        const Result *before = &pair->before.results.items[i];
        g_string_append_printf(content, "\n%d %d %s", before->status,
                               pair->after.results.items[i].status, before->task);
    }
    return content->str;
}

static void add_releases(Build *build)
{
    Arena *arena = build->court.arena;
    Comparison *comparison = build->comparison;
    LIST(const RunPair *) pairs = {0};
    LIST_EACH (report, build->dataset->reports) {
        if ((*report)->pair) {
            LIST_PUSH(arena, pairs, (*report)->pair);
            mark_used(build, *report);
        }
    }
    if (comparison->selection.order != ORDER_GIVEN) {
        LIST_SORT(pairs, compare_releases);
    }
    comparison->is_of_releases = true;
    build->court.tasks = NULL;
    Names contents = names_new(arena);
    LIST_EACH (pair, pairs) {
        const size_t number = names_add(&contents, content_of(arena, *pair));
        if (number == comparison->duels.count) {
            add_pair(build, entrant_of_run(&(*pair)->before), entrant_of_run(&(*pair)->after));
            comparison->duels.items[number].genre = "audit";
        } else if (!text_equal((*pair)->after.name,
                               comparison->duels.items[number].names[SIDE_NEW])) {
            LIST_PUSH(arena, comparison->duels.items[number].aliases, (*pair)->after.name);
        }
    }
}

/* A perf A/B report or a gate, which holds its own baseline. */
static bool is_study(const Report *report)
{
    return report->timing && report->timing->series.count > 1;
}

static void add_studies(Build *build)
{
    LIST_EACH (report, build->dataset->reports) {
        if (!is_study(*report)) {
            continue;
        }
        const Timing *timing = (*report)->timing;
        for (size_t i = 1; i < timing->series.count; i++) {
            add_pair(build, entrant_of_series(timing, timing->series.items),
                     entrant_of_series(timing, &timing->series.items[i]));
        }
        mark_used(build, *report);
    }
}

/* How long tests took is compared only on request, and then in place of their results. */
static Entrants entrants_of(const Build *build, const Report *report, DuelKind kind)
{
    Arena *arena = build->court.arena;
    const bool is_timed = build->comparison->selection.criteria.timings || report->runs.count == 0;
    Entrants entrants = {0};
    if (kind == DUEL_OF_TIMES && is_timed && report->timing && !is_study(report)) {
        LIST_EACH (series, report->timing->series) {
            LIST_PUSH(arena, entrants, entrant_of_series(report->timing, series));
        }
    }
    LIST_EACH (run, report->runs) {
        const Entrant entrant = entrant_of_run(*run);
        if (!is_timed &&
            kind == (entrant_is_numeric(&entrant) ? DUEL_OF_NUMBERS : DUEL_OF_SCORES)) {
            LIST_PUSH(arena, entrants, entrant);
        }
    }
    return entrants;
}

static bool check_quantities(const Build *build, const Entrants entrants[SIDE_COUNT])
{
    const Entrant *first = entrants[SIDE_OLD].items;
    for (Side side = SIDE_OLD; first && first->timing && side < SIDE_COUNT; side++) {
        LIST_EACH (entrant, entrants[side]) {
            if (!quantity_equal(&entrant->timing->quantity, &first->timing->quantity)) {
                diagnostics_report(build->diagnostics, entrant->file, RULE_UNLIKE_QUANTITIES,
                                   "this does not measure what %s does; choose a --metric that "
                                   "both have",
                                   first->file);
                return false;
            }
        }
    }
    return true;
}

/* Returns whether both sides have the kind. What only one has is lost, or newly measured. */
static bool add_kind(Build *build, const Sides *sides, DuelKind kind)
{
    Arena *arena = build->court.arena;
    Entrants entrants[SIDE_COUNT] = {0};
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        LIST_EACH (report, sides->reports[side]) {
            const Entrants own = entrants_of(build, *report, kind);
            LIST_EACH (entrant, own) {
                LIST_PUSH(arena, entrants[side], *entrant);
                mark_used(build, *report);
            }
        }
    }
    if (!check_quantities(build, entrants)) {
        return false;
    }
    const Fixtures fixtures =
        sides_match(arena, entrants, &build->comparison->selection.criteria.labels);
    LIST_EACH (fixture, fixtures) {
        add_fixture(build, fixture);
    }
    const bool has_both = entrants[SIDE_OLD].count > 0 && entrants[SIDE_NEW].count > 0;
    if (has_both && fixtures.count == 0) {
        diagnostics_report(build->diagnostics, entrants[SIDE_NEW].items->file, RULE_NOT_COMPARABLE,
                           "none of the new subjects, such as \"%s\", has a namesake among the old",
                           entrants[SIDE_NEW].items->name);
    }
    return has_both;
}

static void add_sides(Build *build, const Sides *sides)
{
    const size_t errors = diagnostics_errors(build->diagnostics);
    bool any_meet = false;
    for (DuelKind kind = DUEL_OF_SCORES; kind <= DUEL_OF_NUMBERS; kind++) {
        any_meet |= add_kind(build, sides, kind);
    }
    if (!any_meet && diagnostics_errors(build->diagnostics) == errors) {
        const Report *before = sides->reports[SIDE_OLD].items[0];
        const Report *after = sides->reports[SIDE_NEW].items[0];
        diagnostics_report(build->diagnostics, after->source->name, RULE_NOT_COMPARABLE,
                           "this %s has nothing to compare with the %s %s", after->kind,
                           before->kind, before->source->name);
    }
}

static bool holds_more_than_studies(const Sides *sides)
{
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        LIST_EACH (report, sides->reports[side]) {
            if (!is_study(*report)) {
                return true;
            }
        }
    }
    return false;
}

static void add_duels(Build *build)
{
    Arena *arena = build->court.arena;
    const Strings *operands = &build->comparison->selection.criteria.operands;
    Sides sides;
    if (sides_by_operands(arena, build->dataset, operands, &sides) &&
        holds_more_than_studies(&sides)) {
        add_sides(build, &sides);
        return;
    }
    if (dataset_count(build->dataset, PART_PAIR) > 0) {
        add_releases(build);
        return;
    }
    add_studies(build);
    if (build->comparison->duels.count > 0) {
        return;
    }
    /* Within one folder, nothing says which report is the old one. */
    const bool may_guess = operands->count == 0 || operands->count > SIDE_COUNT;
    if (may_guess && sides_by_place(arena, build->dataset, &sides)) {
        add_sides(build, &sides);
    } else {
        diagnostics_report(build->diagnostics, NULL, RULE_NOT_COMPARABLE,
                           "expected OLD and NEW, each a report or a folder of them, or else an "
                           "A/B, perf A/B or perf gate report");
    }
}

static void warn_of_environments(const Build *build, const Duel *duel, GHashTable *told)
{
    Arena *arena = build->court.arena;
    Strings facts = {0};
    LIST_EACH (variation, duel->environments.differing) {
        LIST_PUSH(arena, facts,
                  arena_printf(arena, "%s (%s%s)", variation->name,
                               strings_join(arena, &variation->values, ", "),
                               variation->values.count == 1 ? ", or not stated" : ""));
    }
    const char *list = strings_join(arena, &facts, "; ");
    if (duel->kind == DUEL_OF_TIMES && *list && g_hash_table_add(told, (char *)list)) {
        diagnostics_report(build->diagnostics, duel->file, RULE_UNLIKE_ENVIRONMENTS,
                           "the two sides were measured in different environments: %s", list);
    }
}

const Comparison *comparison_build(Arena *arena, const Dataset *dataset, const Selection *selection,
                                   Diagnostics *diagnostics)
{
    Comparison *comparison = ARENA_NEW(arena, Comparison);
    comparison->selection = *selection;
    Build build = {{arena, &comparison->selection, dataset_tasks(dataset)},
                   dataset,
                   diagnostics,
                   comparison,
                   arena_table(arena)};
    const size_t errors = diagnostics_errors(diagnostics);
    add_duels(&build);
    if (diagnostics_errors(diagnostics) > errors) {
        return NULL;
    }
    LIST_EACH (report, dataset->reports) {
        const char *file = (*report)->source->name;
        if (report_has(*report, PART_COMPARABLE) && !g_hash_table_contains(build.used, file)) {
            diagnostics_report(diagnostics, file, RULE_PASSED_OVER, "passed over this %s",
                               (*report)->kind);
        }
    }
    GHashTable *told = arena_table(arena);
    LIST_EACH (duel, comparison->duels) {
        warn_of_environments(&build, duel, told);
    }
    return comparison;
}

size_t comparison_count(const Comparison *comparison, Change change)
{
    size_t count = 0;
    LIST_EACH (duel, comparison->duels) {
        count += duel->counts[change];
    }
    return count;
}
