#include "formats/csv_rows.h"

/* The row at `count` is where the next one starts. */
static void start_row(Csv *csv)
{
    LIST_APPEND(csv->arena, csv->rows, (CsvRow){.first_code = csv->codes.count & LAST_CODE_INDEX});
    csv->rows.count--;
}

Csv *csv_new(Arena *arena, char delimiter)
{
    Csv *csv = ARENA_NEW(arena, Csv);
    *csv = (Csv){arena, .index.arena = arena, .delimiter = delimiter};
    LIST_APPEND(arena, csv->cells, csv_cell_read(arena, ""));
    start_row(csv);
    return csv;
}

static bool has_text(const CsvCell *cell, size_t column, Bytes text)
{
    return cell->size == text.size && cell->column == column &&
           bytes_are_same(cell->text, text.data, text.size);
}

/* Sets `same` to the first cell with the text, if there is one. `kind` is of a typed cell, or
 * CELL_MISSING. */
static CsvCode find(const Csv *csv, size_t column, Bytes text, CellKind kind, CsvCode *same)
{
    HashProbe probe = hash_probe(&csv->index, hash_bytes(column, text.data, text.size));
    while (hash_probe_next(&probe)) {
        const CsvCell *cell = &csv->cells.items[probe.number];
        if (has_text(cell, column, text)) {
            *same = cell->same;
            if ((cell->is_typed ? cell->kind : CELL_MISSING) == kind) {
                return probe.number;
            }
        }
    }
    return 0;
}

static CsvCode add(Csv *csv, size_t column, CsvCell cell, CsvCode same)
{
    const CsvCode code = (CsvCode)csv->cells.count;
    cell.size = (uint32_t)strlen(cell.text);
    cell.column = (uint32_t)column;
    cell.same = same ? same : code;
    cell.below = 0;
    cell.has_breaks = strpbrk(cell.text, "\r\n\t") || strstr(cell.text, "  ");
    /* A list of samples is never looked for, so only the first cell of its text is. */
    if (!same || !cell.number->samples) {
        const HashProbe probe = hash_probe(&csv->index, hash_bytes(column, cell.text, cell.size));
        hash_probe_insert(&probe, code);
    }
    LIST_APPEND(csv->arena, csv->cells, cell);
    return code;
}

CsvCode csv_add_text(Csv *csv, size_t column, Bytes text)
{
    if (text.size == 0) {
        return 0;
    }
    while (csv->latest.count <= column) {
        LIST_APPEND(csv->arena, csv->latest, 0);
    }
    /* Sorted or not, a long table mostly repeats its order, which spares the hashing. */
    const CsvCode above = csv->latest.items[column];
    CsvCode code = csv->cells.items[above].below;
    if (!has_text(&csv->cells.items[code], column, text)) {
        CsvCode same = 0;
        code = find(csv, column, text, CELL_MISSING, &same);
        code = code
                   ? code
                   : add(csv, column,
                         csv_cell_read(csv->arena, arena_strndup(csv->arena, text.data, text.size)),
                         same);
        csv->cells.items[above].below = code;
    }
    return csv->latest.items[column] = code;
}

CsvCode csv_find_typed(const Csv *csv, size_t column, Bytes text, CellKind kind)
{
    const CsvCode code = find(csv, column, text, kind, &(CsvCode){0});
    return csv->cells.items[code].number->samples ? 0 : code;
}

CsvCode csv_add_typed(Csv *csv, size_t column, CsvCell cell)
{
    CsvCode same = 0;
    find(csv, column, bytes_of_text(cell.text), cell.kind, &same);
    return *cell.text ? add(csv, column, cell, same) : 0;
}

void csv_add_row(Csv *csv, size_t place, bool follows_gap)
{
    CsvRow *row = &csv->rows.items[csv->rows.count];
    csv->is_too_large |= csv->codes.count > LAST_CODE_INDEX || place > UINT32_MAX;
    if (csv->is_too_large) {
        csv->codes.count = row->first_code;
        return;
    }
    bool holds_data = false;
    for (size_t i = row->first_code; i < csv->codes.count; i++) {
        const CellKind kind = csv->cells.items[csv->codes.items[i]].kind;
        holds_data |= kind == CELL_NUMBER || kind == CELL_STATUS;
    }
    *row = (CsvRow){row->first_code, follows_gap,
                    holds_data && csv->codes.count - row->first_code > 1, (uint32_t)place};
    csv->rows.count++;
    start_row(csv);
}

void csv_plan(Csv *csv, size_t rows, size_t codes)
{
    LIST_PLAN(csv->arena, csv->rows, rows + 1);
    LIST_PLAN(csv->arena, csv->codes, codes);
}

void csv_append(Csv *csv, Csv *other)
{
    CsvCode *codes = ARENA_ARRAY(other->arena, CsvCode, other->cells.count);
    for (size_t i = 1; i < other->cells.count; i++) {
        const CsvCell *cell = &other->cells.items[i];
        codes[i] =
            find(csv, cell->column, (Bytes){cell->text, cell->size}, CELL_MISSING, &(CsvCode){0});
        codes[i] = codes[i] ? codes[i] : add(csv, cell->column, *cell, 0);
    }
    csv->is_too_large |=
        other->is_too_large || csv->codes.count + other->codes.count > LAST_CODE_INDEX;
    for (size_t i = 0; !csv->is_too_large && i <= other->rows.count; i++) {
        CsvRow row = other->rows.items[i];
        row.first_code = (row.first_code + csv->codes.count) & LAST_CODE_INDEX;
        LIST_APPEND(csv->arena, csv->rows, row);
    }
    csv->rows.count -= !csv->is_too_large;
    LIST_EACH (code, other->codes) {
        LIST_APPEND(csv->arena, csv->codes, codes[*code]);
    }
    while (csv->latest.count < other->latest.count) {
        LIST_APPEND(csv->arena, csv->latest, 0);
    }
    hash_index_release(&other->index);
    LIST_RELEASE(other->arena, other->rows);
    LIST_RELEASE(other->arena, other->codes);
    LIST_RELEASE(other->arena, other->cells);
}

const TextRow *row_as_written(Arena *arena, const Csv *csv, const Source *source, const CsvRow *row)
{
    return csv->markdown.items
               ? &csv->markdown.items[row - csv->rows.items]
               : row_cursor_next(row_cursor_new(arena, source->text, row->place, csv->delimiter));
}
