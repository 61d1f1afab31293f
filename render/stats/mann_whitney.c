#include "stats/mann_whitney.h"

#include <math.h>

enum {
    MOST_EXACT = 50,
    MOST_EXACT_WITH_TIES = 25,
};

typedef struct {
    double value;
    bool is_chosen;
    size_t rank; /* doubled, so that the mean rank of tied samples is a whole number too */
} Sample;

/* Both sides in one order. The smaller is the chosen one, whose ranks are summed. */
typedef struct {
    LIST(Sample) samples;
    size_t chosen;
    size_t rank_sum;
    double ties; /* the sum of t³ - t over each run of t equal samples */
} Pool;

bool mann_whitney_can_tell(size_t left_count, size_t right_count)
{
    const size_t fewer = MIN(left_count, right_count);
    double orders = 1;
    for (size_t i = 1; i <= fewer && 2 / orders > SIGNIFICANCE_LEVEL; i++) {
        orders *= (double)(left_count + right_count - fewer + i) / (double)i;
    }
    return fewer > 1 && 2 / orders <= SIGNIFICANCE_LEVEL;
}

static int compare_values(const Sample *left, const Sample *right)
{
    return COMPARE(left->value, right->value);
}

static Pool rank_together(Arena *arena, const Numbers *chosen, const Numbers *others)
{
    Pool pool = {.chosen = chosen->count};
    LIST_EACH (value, *chosen) {
        LIST_PUSH(arena, pool.samples, (Sample){*value, .is_chosen = true});
    }
    LIST_EACH (value, *others) {
        LIST_PUSH(arena, pool.samples, (Sample){.value = *value});
    }
    LIST_SORT(pool.samples, compare_values);

    Sample *samples = pool.samples.items;
    for (size_t first = 0, end = 0; first < pool.samples.count; first = end) {
        while (end < pool.samples.count && samples[end].value == samples[first].value) {
            end++;
        }
        for (Sample *tied = samples + first; tied < samples + end; tied++) {
            tied->rank = first + 1 + end;
            pool.rank_sum += tied->is_chosen ? tied->rank : 0;
        }
        pool.ties += pow((double)(end - first), 3) - (double)(end - first);
    }
    return pool;
}

/* In how many ways each sum up to `most` comes from choosing that many of the ranks. */
static const double *count_sums(Arena *arena, const Pool *pool, size_t most)
{
    const size_t stride = most + 1;
    double *ways = ARENA_ARRAY(arena, double, (pool->chosen + 1) * stride);
    ways[0] = 1;
    for (size_t seen = 0; seen < pool->samples.count; seen++) {
        const size_t rank = pool->samples.items[seen].rank;
        const size_t to_come = pool->samples.count - seen - 1;
        /* Only the counts and sums that can arise, and can still be made up to the full count. */
        for (size_t taken = MIN(pool->chosen, seen + 1);
             taken > 0 && taken + to_come >= pool->chosen; taken--) {
            for (size_t sum = rank + taken * (taken - 1); sum <= rank * taken; sum++) {
                ways[taken * stride + sum] += ways[(taken - 1) * stride + sum - rank];
            }
        }
    }
    return ways + pool->chosen * stride;
}

/* Ties make the distribution lopsided, so each tail is counted for itself. */
static double exact_tail(Arena *arena, const Pool *pool)
{
    const size_t most = 2 * pool->samples.count * pool->chosen;
    /* Without ties they depend only on the sizes, which a suite's benchmarks mostly share. */
    static struct {
        size_t all;
        size_t chosen;
        double ways[4 * MOST_EXACT * MOST_EXACT + 1];
    } last;
    if (pool->ties == 0 && (last.all != pool->samples.count || last.chosen != pool->chosen)) {
        memcpy(last.ways, count_sums(arena, pool, most), (most + 1) * sizeof *last.ways);
        last.all = pool->samples.count;
        last.chosen = pool->chosen;
    }
    const double *ways = pool->ties == 0 ? last.ways : count_sums(arena, pool, most);
    double below = 0;
    double above = 0;
    for (size_t sum = 0; sum <= most; sum++) {
        below += sum < pool->rank_sum ? ways[sum] : 0;
        above += sum > pool->rank_sum ? ways[sum] : 0;
    }
    return (fmin(below, above) + ways[pool->rank_sum]) / (below + above + ways[pool->rank_sum]);
}

static double normal_tail(const Pool *pool)
{
    const double all = (double)pool->samples.count;
    const double chosen = (double)pool->chosen;
    const double distance = fabs((double)pool->rank_sum - chosen * (all + 1)) / 2;
    const double variance =
        chosen * (all - chosen) / 12 * (all + 1 - pool->ties / (all * (all - 1)));
    return variance > 0 ? erfc((distance - 0.5) / sqrt(2 * variance)) / 2 : 1;
}

double mann_whitney_p(const Numbers *left, const Numbers *right)
{
    const Numbers *fewer = left->count < right->count ? left : right;
    const Numbers *more = fewer == left ? right : left;
    g_autoptr(Arena) scratch = arena_new();
    const Pool pool = rank_together(scratch, fewer, more);
    const bool is_small = more->count <= (pool.ties > 0 ? MOST_EXACT_WITH_TIES : MOST_EXACT);
    const double tail = is_small ? exact_tail(scratch, &pool) : normal_tail(&pool);
    return fmin(2 * tail, 1);
}
