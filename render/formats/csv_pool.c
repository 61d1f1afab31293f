#include "formats/csv_pool.h"

#include <string.h>

/* A cell's place is part of what it is: the same word may be a name here and a host there. */
typedef struct {
    size_t column;
    bool follows_text;
    CsvCell cell;
} PooledCell;

struct CsvPool {
    Arena *arena;
    GHashTable *cells;             /* a set of PooledCell */
    LIST(const PooledCell *) last; /* in each column */
};

static guint hash_cell(const PooledCell *pooled)
{
    return arena_hash_text(pooled->cell.text) + (guint)pooled->column;
}

static gboolean cells_equal(const PooledCell *left, const PooledCell *right)
{
    return left->column == right->column && left->follows_text == right->follows_text &&
           left->cell.size == right->cell.size && left->cell.is_quoted == right->cell.is_quoted &&
           left->cell.has_markup == right->cell.has_markup &&
           strcmp(left->cell.text, right->cell.text) == 0;
}

CsvPool *csv_pool_new(Arena *arena)
{
    CsvPool *pool = ARENA_NEW(arena, CsvPool);
    *pool =
        (CsvPool){arena, .cells = arena_set(arena, (GHashFunc)hash_cell, (GEqualFunc)cells_equal)};
    return pool;
}

static const CsvCell *add_cell(CsvPool *pool, CsvRow *row, TextCell text, bool follows_text)
{
    const PooledCell wanted = {
        row->count,
        follows_text,
        {text.text, text.end - text.start, text.is_quoted, .has_markup = text.has_markup}};
    if (pool->last.count == row->count) {
        LIST_PUSH(pool->arena, pool->last, NULL);
    }
    const PooledCell **last = &pool->last.items[row->count];
    if (!*last || !cells_equal(*last, &wanted)) {
        *last = g_hash_table_lookup(pool->cells, &wanted);
    }
    if (!*last) {
        PooledCell *added = ARENA_NEW(pool->arena, PooledCell);
        text.text = arena_strdup(pool->arena, text.text);
        *added = (PooledCell){row->count, follows_text, csv_cell_read(pool->arena, &text)};
        g_hash_table_add(pool->cells, added);
        row->has_new_words |= csv_cell_has_words(&added->cell);
        *last = added;
    }
    return row->cells[row->count++] = &(*last)->cell;
}

CsvRow csv_pool_add(CsvPool *pool, const TextRow *text)
{
    CsvRow row = {ARENA_ARRAY(pool->arena, const CsvCell *, text->cells.count),
                  .extent = text->extent, .start = text->cells.items->start,
                  .follows_gap = text->follows_gap};
    bool follows_text = false;
    LIST_EACH (cell, text->cells) {
        follows_text |= add_cell(pool, &row, *cell, follows_text)->kind == CELL_TEXT;
    }
    return row;
}
