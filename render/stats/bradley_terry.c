/* Newton's method on the log likelihood, with the last subject held still while it runs. */
#include "stats/bradley_terry.h"

#include <math.h>
#include <string.h>

enum {
    MOST_STEPS = 500,
    BLOCK =
        32, /* rows or vectors that take turns with each row of the factor, while that is cached */
};

/* In log odds. Far from the maximum, a full step can overshoot it. */
static const double longest_step = 1;
static const double short_step = 0.1; /* the information hardly changes over it */
static const double negligible_step = 1e-9;

/* A depth-first search, which lists each subject after all that it leads to. */
static void visit(Arena *arena, const Indices *arrows, size_t subject, bool *is_seen, Indices *done)
{
    if (is_seen[subject]) {
        return;
    }
    is_seen[subject] = true;
    LIST_EACH (next, arrows[subject]) {
        visit(arena, arrows, *next, is_seen, done);
    }
    LIST_PUSH(arena, *done, subject);
}

/* The strongly connected components, by Kosaraju's two searches. */
const size_t *bradley_terry_groups(Arena *arena, const Pairings *pairs, size_t count)
{
    Indices *beaten = ARENA_ARRAY(arena, Indices, count);
    Indices *beaten_by = ARENA_ARRAY(arena, Indices, count);
    LIST_EACH (pair, *pairs) {
        if (pair->wins + pair->ties > 0) {
            LIST_PUSH(arena, beaten[pair->first], pair->second);
            LIST_PUSH(arena, beaten_by[pair->second], pair->first);
        }
        if (pair->losses + pair->ties > 0) {
            LIST_PUSH(arena, beaten[pair->second], pair->first);
            LIST_PUSH(arena, beaten_by[pair->first], pair->second);
        }
    }
    bool *is_seen = ARENA_ARRAY(arena, bool, count);
    Indices order = {0};
    for (size_t subject = 0; subject < count; subject++) {
        visit(arena, beaten, subject, is_seen, &order);
    }
    bool *is_grouped = ARENA_ARRAY(arena, bool, count);
    size_t *groups = ARENA_ARRAY(arena, size_t, count);
    for (size_t i = order.count; i-- > 0;) {
        Indices members = {0};
        visit(arena, beaten_by, order.items[i], is_grouped, &members);
        LIST_EACH (member, members) {
            groups[*member] = order.items[i];
        }
    }
    return groups;
}

typedef struct {
    const Pairings *pairs;
    size_t count;
    double *abilities;
    double *step;   /* the gradient, until it is solved for */
    double *matrix; /* the lower triangle of the information, then its Cholesky factor, mirrored */
} NewtonState;

static double *matrix_row(const NewtonState *state, size_t row)
{
    return state->matrix + row * state->count;
}

/* Several sums at once keep the processor busy. */
static double dot(const double *left, const double *right, size_t count)
{
    double sums[8] = {0};
    size_t i = 0;
    for (; i + G_N_ELEMENTS(sums) <= count; i += G_N_ELEMENTS(sums)) {
#pragma GCC unroll 8
        for (size_t j = 0; j < G_N_ELEMENTS(sums); j++) {
            sums[j] += left[i + j] * right[i + j];
        }
    }
    double sum = 0;
    for (size_t j = 0; j < G_N_ELEMENTS(sums); j++) {
        sum += sums[j] + (i + j < count ? left[i + j] * right[i + j] : 0);
    }
    return sum;
}

/* Each is worked out by itself: 1 less a chance near 1 would have few digits left. */
typedef struct {
    double win;
    double loss;
} Chances;

static Chances chances_of(const NewtonState *state, const PairVotes *pair)
{
    const double lead = state->abilities[pair->first] - state->abilities[pair->second];
    return (Chances){1 / (1 + exp(-lead)), 1 / (1 + exp(lead))};
}

static void set_gradient(const NewtonState *state)
{
    memset(state->step, 0, state->count * sizeof *state->step);
    LIST_EACH (pair, *state->pairs) {
        const Chances chances = chances_of(state, pair);
        const double won = pair_votes_won(pair);
        const double surplus =
            won * chances.loss - ((double)pair_votes_total(pair) - won) * chances.win;
        state->step[pair->first] += surplus;
        state->step[pair->second] -= surplus;
    }
}

static void set_information(const NewtonState *state)
{
    memset(state->matrix, 0, state->count * state->count * sizeof *state->matrix);
    LIST_EACH (pair, *state->pairs) {
        const Chances chances = chances_of(state, pair);
        const double weight = (double)pair_votes_total(pair) * chances.win * chances.loss;
        matrix_row(state, pair->first)[pair->first] += weight;
        matrix_row(state, pair->second)[pair->second] += weight;
        matrix_row(state, MAX(pair->first, pair->second))[MIN(pair->first, pair->second)] -= weight;
    }
}

/* Of the information, without its last row and column. False if that is singular. */
static bool factorise(const NewtonState *state)
{
    set_information(state);
    for (size_t first = 0; first + 1 < state->count; first += BLOCK) {
        const size_t end = MIN(first + BLOCK, state->count - 1);
        for (size_t j = 0; j < end; j++) {
            double *above = matrix_row(state, j);
            if (j >= first) {
                above[j] = sqrt(above[j] - dot(above, above, j));
            }
            if (!isnormal(above[j])) {
                return false;
            }
            for (size_t i = MAX(first, j + 1); i < end; i++) {
                double *row = matrix_row(state, i);
                above[i] = row[j] = (row[j] - dot(row, above, j)) / above[j];
            }
        }
    }
    return true;
}

/*
 * Divides each of the vectors, which lie end to end, by the information. They are 0 before `first`,
 * and their last elements become 0.
 */
static void solve(const NewtonState *state, double *vectors, size_t count, size_t first)
{
    const size_t last = state->count - 1;
    const double *end = vectors + count * state->count;
    for (size_t i = first; i < last; i++) {
        const double *row = matrix_row(state, i);
        for (double *vector = vectors; vector < end; vector += state->count) {
            vector[i] = (vector[i] - dot(row + first, vector + first, i - first)) / row[i];
        }
    }
    for (size_t i = last; i-- > 0;) {
        const double *row = matrix_row(state, i);
        for (double *vector = vectors; vector < end; vector += state->count) {
            vector[i] = (vector[i] - dot(row + i + 1, vector + i + 1, last - i - 1)) / row[i];
        }
    }
    for (double *vector = vectors; vector < end; vector += state->count) {
        vector[last] = 0;
    }
}

static bool maximise(const NewtonState *state)
{
    double length = INFINITY;
    for (int i = 0; i < MOST_STEPS; i++) {
        if (length > short_step && !factorise(state)) {
            return false;
        }
        set_gradient(state);
        solve(state, state->step, 1, 0);
        length = 0;
        LIST_EACH (pair, *state->pairs) {
            length = fmax(length, fabs(state->step[pair->first] - state->step[pair->second]));
        }
        for (size_t j = 0; j < state->count; j++) {
            state->abilities[j] += state->step[j] / fmax(length / longest_step, 1);
        }
        if (length < negligible_step) {
            return factorise(state);
        }
    }
    return false;
}

/* For each pair, the sum over its votes of (outcome - chance)². */
static const double *squared_residuals(Arena *arena, const NewtonState *state)
{
    double *sums = ARENA_ARRAY(arena, double, state->pairs->count);
    for (size_t i = 0; i < state->pairs->count; i++) {
        const PairVotes *pair = &state->pairs->items[i];
        const Chances chances = chances_of(state, pair);
        sums[i] = (double)pair->wins * chances.loss * chances.loss +
                  (double)pair->losses * chances.win * chances.win +
                  (double)pair->ties * (chances.win - 0.5) * (chances.win - 0.5);
    }
    return sums;
}

/* Of each ability less the mean: each residual, times how far it moves that. */
static void set_sandwich_errors(Arena *arena, const NewtonState *state, Ability *abilities)
{
    const size_t count = state->count;
    const double *residuals = squared_residuals(arena, state);
    double *influences = ARENA_ARRAY(arena, double, BLOCK *count);
    double *on_mean = state->step;
    for (size_t i = 0; i < count; i++) {
        on_mean[i] = 1 / (double)count;
    }
    solve(state, on_mean, 1, 0);
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t block = MIN(BLOCK, count - first);
        memset(influences, 0, block * count * sizeof *influences);
        for (size_t i = 0; i < block; i++) {
            influences[i * count + first + i] = 1;
        }
        solve(state, influences, block, first);
        for (size_t i = 0; i < block; i++) {
            double *influence = influences + i * count;
            for (size_t j = 0; j < count; j++) {
                influence[j] -= on_mean[j];
            }
            double variance = 0;
            LIST_EACH (pair, *state->pairs) {
                const double shift = influence[pair->first] - influence[pair->second];
                variance += residuals[pair - state->pairs->items] * shift * shift;
            }
            abilities[first + i].error = sqrt(variance);
        }
    }
}

const Ability *bradley_terry_fit(Arena *arena, const Pairings *pairs, size_t count)
{
    const NewtonState state = {pairs, count, ARENA_ARRAY(arena, double, count),
                               ARENA_ARRAY(arena, double, count),
                               ARENA_ARRAY(arena, double, count *count)};
    if (!maximise(&state)) {
        return NULL;
    }
    double mean = 0;
    for (size_t i = 0; i < count; i++) {
        mean += state.abilities[i] / (double)count;
    }

    Ability *abilities = ARENA_ARRAY(arena, Ability, count);
    for (size_t i = 0; i < count; i++) {
        abilities[i].value = state.abilities[i] - mean;
    }
    set_sandwich_errors(arena, &state, abilities);
    return abilities;
}
