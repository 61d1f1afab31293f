#include "analysis/ratings/head_to_head.h"

#include "base/number.h"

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
