/* Newton's method on the log likelihood, with the last subject held still while it runs. */
#include "stats/bradley_terry.h"

#include <math.h>
#include <string.h>

enum {
    MOST_STEPS = 500
};

/* In log odds. Far from the maximum, a full step can overshoot it. */
static const double longest_step = 1;
static const double negligible_step = 1e-8;

typedef LIST(size_t) Indices;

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
    double *matrix; /* the lower triangle of the information, and then its Cholesky factor */
} NewtonState;

static double *matrix_row(const NewtonState *state, size_t row)
{
    return state->matrix + row * state->count;
}

static double dot(const double *left, const double *right, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += left[i] * right[i];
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

static void differentiate(const NewtonState *state)
{
    memset(state->step, 0, state->count * sizeof *state->step);
    memset(state->matrix, 0, state->count * state->count * sizeof *state->matrix);
    LIST_EACH (pair, *state->pairs) {
        const Chances chances = chances_of(state, pair);
        const double total = (double)pair_votes_total(pair);
        const double won = pair_votes_won(pair);
        const double surplus = won * chances.loss - (total - won) * chances.win;
        const double weight = total * chances.win * chances.loss;
        state->step[pair->first] += surplus;
        state->step[pair->second] -= surplus;
        matrix_row(state, pair->first)[pair->first] += weight;
        matrix_row(state, pair->second)[pair->second] += weight;
        matrix_row(state, MAX(pair->first, pair->second))[MIN(pair->first, pair->second)] -= weight;
    }
}

/* Without the last row and column. False if what is left is singular. */
static bool factorise(const NewtonState *state)
{
    for (size_t i = 0; i + 1 < state->count; i++) {
        double *row = matrix_row(state, i);
        for (size_t j = 0; j < i; j++) {
            const double *above = matrix_row(state, j);
            row[j] = (row[j] - dot(row, above, j)) / above[j];
        }
        row[i] = sqrt(row[i] - dot(row, row, i));
        if (!isnormal(row[i])) {
            return false;
        }
    }
    return true;
}

/* Divides the vector by the information, in place. Its last element becomes 0. */
static void solve(const NewtonState *state, double *vector)
{
    const size_t last = state->count - 1;
    for (size_t i = 0; i < last; i++) {
        const double *row = matrix_row(state, i);
        vector[i] = (vector[i] - dot(row, vector, i)) / row[i];
    }
    for (size_t i = last; i-- > 0;) {
        const double *row = matrix_row(state, i);
        vector[i] /= row[i];
        for (size_t j = 0; j < i; j++) {
            vector[j] -= row[j] * vector[i];
        }
    }
    vector[last] = 0;
}

static bool maximise(const NewtonState *state)
{
    for (int i = 0; i < MOST_STEPS; i++) {
        differentiate(state);
        if (!factorise(state)) {
            return false;
        }
        solve(state, state->step);
        double length = 0;
        LIST_EACH (pair, *state->pairs) {
            length = fmax(length, fabs(state->step[pair->first] - state->step[pair->second]));
        }
        for (size_t j = 0; j < state->count; j++) {
            state->abilities[j] += state->step[j] / fmax(length / longest_step, 1);
        }
        if (length < negligible_step) {
            return true;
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

/* Of the subject's ability less the mean: each residual, times how far it moves that. */
static double sandwich_error(const NewtonState *state, const double *residuals, size_t subject)
{
    double *influence = state->step;
    for (size_t i = 0; i < state->count; i++) {
        influence[i] = (i == subject) - 1 / (double)state->count;
    }
    solve(state, influence);
    double variance = 0;
    for (size_t i = 0; i < state->pairs->count; i++) {
        const PairVotes *pair = &state->pairs->items[i];
        const double shift = influence[pair->first] - influence[pair->second];
        variance += residuals[i] * shift * shift;
    }
    return sqrt(variance);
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
    const double *residuals = squared_residuals(arena, &state);
    Ability *abilities = ARENA_ARRAY(arena, Ability, count);
    for (size_t i = 0; i < count; i++) {
        abilities[i] = (Ability){state.abilities[i] - mean, sandwich_error(&state, residuals, i)};
    }
    return abilities;
}
