#include "analysis/ratings/head_to_head.h"

#include "base/number.h"

enum {
    PERCENT = 100
};

/* For each of the report's runs, its entry, or NULL if that is not shown. */
static const Entry *const *entries_of_runs(Arena *arena, const Leaderboard *board)
{
    GHashTable *by_run = arena_address_table(arena);
    LIST_EACH (entry, board->entries) {
        g_hash_table_insert(by_run, (Run *)entry->run, entry);
    }
    const Entry **entries = ARENA_ARRAY(arena, const Entry *, board->report->runs.count);
    for (size_t i = 0; i < board->report->runs.count; i++) {
        entries[i] = g_hash_table_lookup(by_run, board->report->runs.items[i]);
    }
    return entries;
}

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
    for (size_t i = 0; i < count; i++) {
        const MatrixHeader header = {.id = shown[i].name, .label = shown[i].name};
        LIST_PUSH(arena, matrix->tasks, header);
        LIST_PUSH(arena, matrix->subjects, header);
        LIST_PUSH(arena, matrix->cells, &cells[i * count]);
        for (size_t j = 0; j < count; j++) {
            cells[i * count + j] = (MatrixCell){.column_id = shown[j].name, .span = i != j};
        }
    }
    const Entry *const *entries = entries_of_runs(arena, board);
    LIST_EACH (pair, board->report->votes.pairs) {
        if (entries[pair->first] && entries[pair->second]) {
            const size_t first = (size_t)(entries[pair->first] - shown);
            const size_t second = (size_t)(entries[pair->second] - shown);
            fill_cell(arena, &cells[first * count + second], *pair);
            fill_cell(arena, &cells[second * count + first],
                      (PairVotes){pair->second, pair->first, pair->losses, pair->wins, pair->ties});
        }
    }
    return matrix;
}
