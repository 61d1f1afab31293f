#include "analysis/ratings/rating.h"

#include <math.h>

#include "base/number.h"

/* Paired votes as a matrix: the share of them that each row's subject won against each column's. */

enum {
    PERCENT = 100
};

static void fill_cell(Arena *arena, MatrixCell *cell, PairVotes votes)
{
    PairVotes *own = ARENA_COPY(arena, PairVotes, votes);
    const double share = pair_votes_won(own) / (double)pair_votes_total(own);
    cell->outcome = (Outcome){STATUS_MEASURED, .value = measured(number_tidy(PERCENT * share))};
    cell->votes = own;
}

const Matrix *head_to_head_build(Arena *arena, const Leaderboard *board, const Selection *selection)
{
    Grid *grid = ARENA_COPY(arena, Grid, {.is_numeric = true, .kind = RUN_TABLE});
    Matrix *matrix =
        ARENA_COPY(arena, Matrix, {grid, .ranking = board, .transposed = selection->transpose});

    const Entry *shown = board->entries.items;
    const size_t count = board->entries.count;
    MatrixCell *cells = ARENA_ARRAY(arena, MatrixCell, count * count);
    GHashTable *by_run = arena_address_table(arena); /* the entries that are shown */
    for (size_t i = 0; i < count; i++) {
        g_hash_table_insert(by_run, (Run *)shown[i].run, (Entry *)&shown[i]);
        const MatrixHeader header = {.id = shown[i].name, .label = shown[i].name};
        LIST_PUSH(arena, matrix->tasks, header);
        LIST_PUSH(arena, matrix->subjects, header);
        LIST_PUSH(arena, matrix->cells, &cells[i * count]);
        for (size_t j = 0; j < count; j++) {
            cells[i * count + j] = (MatrixCell){.column_id = shown[j].name, .span = i != j};
        }
    }
    LIST_EACH (pair, board->report->votes.pairs) {
        const Entry *left = g_hash_table_lookup(by_run, board->report->runs.items[pair->first]);
        const Entry *right = g_hash_table_lookup(by_run, board->report->runs.items[pair->second]);
        if (left && right) {
            const size_t first = (size_t)(left - shown);
            const size_t second = (size_t)(right - shown);
            fill_cell(arena, &cells[first * count + second], *pair);
            fill_cell(arena, &cells[second * count + first],
                      (PairVotes){pair->second, pair->first, pair->losses, pair->wins, pair->ties});
        }
    }
    return matrix;
}

/* Elo's scale: a lead of 400 points is odds of 10 to 1. */
static const double mean_rating = 1000;
static const double points_per_log_odds = 400 / G_LN10;

/* Beyond these, the digits depend on the order of the votes, and would part equal subjects. */
static const double steps_per_point = 1e6;

typedef struct {
    size_t wins;
    size_t losses;
    size_t ties;
} VoteTally;

typedef struct {
    size_t size;
    size_t votes; /* within it */
    const char *first_name;
} RatingGroup;

static bool is_larger(const RatingGroup *group, const RatingGroup *other)
{
    return group->size != other->size     ? group->size > other->size
           : group->votes != other->votes ? group->votes > other->votes
                                          : text_compare(group->first_name, other->first_name) < 0;
}

/* For each subject, whether it is in the largest group. A group of one is none. */
static const bool *choose_group(Arena *arena, const Pairings *pairs, const Strings *subjects)
{
    const size_t *numbers = bradley_terry_groups(arena, pairs, subjects->count);
    RatingGroup *groups = ARENA_ARRAY(arena, RatingGroup, subjects->count);
    for (size_t i = 0; i < subjects->count; i++) {
        RatingGroup *group = &groups[numbers[i]];
        if (group->size++ == 0 || text_compare(subjects->items[i], group->first_name) < 0) {
            group->first_name = subjects->items[i];
        }
    }
    LIST_EACH (pair, *pairs) {
        if (numbers[pair->first] == numbers[pair->second]) {
            groups[numbers[pair->first]].votes += pair_votes_total(pair);
        }
    }
    const RatingGroup *largest = NULL;
    for (const RatingGroup *group = groups; group < groups + subjects->count; group++) {
        largest = group->size > 1 && (!largest || is_larger(group, largest)) ? group : largest;
    }
    bool *is_rated = ARENA_ARRAY(arena, bool, subjects->count);
    for (size_t i = 0; i < subjects->count; i++) {
        is_rated[i] = &groups[numbers[i]] == largest;
    }
    return is_rated;
}

/* Each subject's votes against those that are `among`, or against all if that is NULL. */
static const VoteTally *tally_votes(Arena *arena, const Pairings *pairs, size_t count,
                                    const bool *among)
{
    VoteTally *tallies = ARENA_ARRAY(arena, VoteTally, count);
    LIST_EACH (pair, *pairs) {
        VoteTally *first = &tallies[pair->first];
        VoteTally *second = &tallies[pair->second];
        if (!among || among[pair->second]) {
            *first = (VoteTally){first->wins + pair->wins, first->losses + pair->losses,
                                 first->ties + pair->ties};
        }
        if (!among || among[pair->first]) {
            *second = (VoteTally){second->wins + pair->losses, second->losses + pair->wins,
                                  second->ties + pair->ties};
        }
    }
    return tallies;
}

static Unrated why_unrated(const VoteTally *all, const VoteTally *against_rated)
{
    if (all->ties == 0 && (all->wins == 0 || all->losses == 0)) {
        return all->wins > 0     ? UNRATED_ONLY_WON
               : all->losses > 0 ? UNRATED_ONLY_LOST
                                 : UNRATED_NO_VOTES;
    }
    return against_rated->wins + against_rated->losses > 0 ? UNRATED_ONE_SIDED : UNRATED_UNLINKED;
}

/* One for each subject that is rated, in their order. */
static const Ability *fit_group(Arena *arena, const Pairings *pairs, size_t count,
                                const bool *is_rated)
{
    size_t *numbers = ARENA_ARRAY(arena, size_t, count);
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = size;
        size += is_rated[i];
    }
    Pairings within = {0};
    LIST_EACH (pair, *pairs) {
        if (is_rated[pair->first] && is_rated[pair->second]) {
            LIST_PUSH(arena, within,
                      (PairVotes){numbers[pair->first], numbers[pair->second], pair->wins,
                                  pair->losses, pair->ties});
        }
    }
    return bradley_terry_fit(arena, &within, MAX(size, 1));
}

static Measure rounded(double points)
{
    return measured(round(points * steps_per_point) / steps_per_point);
}

static Interval interval_of(double rating, const Ability *ability)
{
    const double error = points_per_log_odds * ability->error;
    const Interval normal = interval_of_error(rating, error);
    return (Interval){rounded(normal.low.value),
                      rounded(normal.high.value),
                      {INTERVAL_SANDWICH, .error = rounded(error)}};
}

const Rating *votes_rate(Arena *arena, const Pairings *pairs, const Strings *subjects)
{
    const size_t count = subjects->count;
    const bool *is_rated = choose_group(arena, pairs, subjects);
    const VoteTally *all = tally_votes(arena, pairs, count, NULL);
    const VoteTally *against_rated = tally_votes(arena, pairs, count, is_rated);
    const Ability *ability = fit_group(arena, pairs, count, is_rated);
    if (!ability) {
        return NULL;
    }
    Rating *ratings = ARENA_ARRAY(arena, Rating, count);
    for (size_t i = 0; i < count; i++) {
        const VoteTally *counted = is_rated[i] ? &against_rated[i] : &all[i];
        ratings[i].votes = counted->wins + counted->losses + counted->ties;
        if (!is_rated[i]) {
            ratings[i].unrated = why_unrated(&all[i], &against_rated[i]);
            continue;
        }
        ratings[i].value = rounded(mean_rating + points_per_log_odds * ability->value);
        if (counted->wins + counted->losses > 0) {
            ratings[i].interval = interval_of(ratings[i].value.value, ability);
        }
        ability++;
    }
    return ratings;
}

const char *unrated_id(Unrated unrated)
{
    static const char *const ids[UNRATED_COUNT] = {
        [UNRATED_NO_VOTES] = "no_votes",   [UNRATED_ONLY_WON] = "only_won",
        [UNRATED_ONLY_LOST] = "only_lost", [UNRATED_UNLINKED] = "unlinked",
        [UNRATED_ONE_SIDED] = "one_sided",
    };
    return ids[unrated];
}
