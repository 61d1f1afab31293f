#include "model/sheet.h"

#include "base/text.h"

#include <string.h>

static const Result never_asked = {.status = STATUS_NOT_RUN};

static bool admits(const Selection *selection, const Task *task)
{
    return selection_admits(selection, task->id, task->category);
}

static bool differ(const Cell *left, const Cell *right)
{
    return left->result->status != right->result->status ||
           measure_compare(left->result->value, right->result->value) != 0;
}

static bool is_wanted(const Sheet *sheet, const Cell *cells)
{
    const Only only = sheet->selection.only;
    const size_t stride = MAX(sheet->aspects, 1);
    bool wanted = only == ONLY_ALL;
    for (size_t i = 0; i < sheet->subjects.count && !wanted; i++) {
        wanted =
            cells[i].span > 0 && (only == ONLY_FAILURES ? status_is_failure(cells[i].result->status)
                                                        : differ(&cells[i], &cells[i % stride]));
    }
    return wanted;
}

static void add_task_lane(Arena *arena, Sheet *sheet, Lane lane, const Cell *cells)
{
    if (is_wanted(sheet, cells)) {
        LIST_PUSH(arena, sheet->tasks, lane);
        LIST_PUSH(arena, sheet->cells, cells);
    } else {
        sheet->hidden++;
    }
}

static void add_subject_lanes(Arena *arena, Sheet *sheet)
{
    LIST_EACH (subject, sheet->grid->subjects) {
        LIST_PUSH(arena, sheet->subjects, (Lane){subject->label, subject->label, NULL, subject});
    }
}

static void lay_out_tasks(Arena *arena, Sheet *sheet)
{
    const Grid *grid = sheet->grid;
    add_subject_lanes(arena, sheet);
    for (size_t row = 0; row < grid->tasks.count; row++) {
        const Task *task = &grid->tasks.items[row];
        if (!admits(&sheet->selection, task)) {
            sheet->hidden++;
            continue;
        }
        Cell *cells = ARENA_ARRAY(arena, Cell, grid->subjects.count);
        for (size_t i = 0; i < grid->subjects.count; i++) {
            const Subject *subject = &grid->subjects.items[i];
            cells[i] = (Cell){subject->cells[row], NULL, subject->label, 1};
        }
        add_task_lane(arena, sheet, (Lane){task->id, task->id, task->category, NULL}, cells);
    }
}

/* At depth 2, "org.example.io.FileTest" is in "org.example". */
static const char *section_of(Arena *arena, const Task *task, size_t depth)
{
    static const char separators[] = "./:";
    if (!task->category || depth == 0) {
        return task->category;
    }
    const char *end = task->category;
    for (size_t part = 0; part < depth && *end; part++) {
        end += strspn(end, separators);
        end += strcspn(end, separators);
    }
    return arena_strndup(arena, task->category, (size_t)(end - task->category));
}

Sections grid_sections(Arena *arena, const Grid *grid, const Selection *selection)
{
    Sections sections = {0};
    Names categories = names_new(arena);
    for (size_t row = 0; row < grid->tasks.count; row++) {
        const Task *task = &grid->tasks.items[row];
        if (!admits(selection, task)) {
            continue;
        }
        const char *category = section_of(arena, task, selection->depth);
        const size_t number = names_add(&categories, category ? category : "");
        if (number >= sections.count) {
            LIST_PUSH(arena, sections,
                      (Section){category, ARENA_ARRAY(arena, Tally, grid->subjects.count)});
        }
        for (size_t i = 0; i < grid->subjects.count; i++) {
            const Result *cell = grid->subjects.items[i].cells[row];
            tally_add(&sections.items[number].tallies[i], cell->status, cell->value, task->weight);
        }
    }
    return sections;
}

static void lay_out_groups(Arena *arena, Sheet *sheet)
{
    const Grid *grid = sheet->grid;
    add_subject_lanes(arena, sheet);
    const Sections sections = grid_sections(arena, grid, &sheet->selection);
    LIST_EACH (section, sections) {
        Cell *cells = ARENA_ARRAY(arena, Cell, grid->subjects.count);
        Result *results = ARENA_ARRAY(arena, Result, grid->subjects.count);
        for (size_t i = 0; i < grid->subjects.count; i++) {
            const Tally *tally = &section->tallies[i];
            results[i] = (Result){.status = tally_status(tally), .value = tally_score(tally)};
            cells[i] = (Cell){&results[i], tally, grid->subjects.items[i].label, 1};
        }
        const char *name = text_is_empty(section->category) ? "–" : section->category;
        add_task_lane(arena, sheet, (Lane){.id = name, .label = name}, cells);
    }
    const Selection unfiltered = {.depth = sheet->selection.depth};
    sheet->hidden += grid_sections(arena, grid, &unfiltered).count - sections.count;
}

/* The first result that a subject has for the task. */
static const Result *find_result(const Grid *grid, size_t row)
{
    LIST_EACH (subject, grid->subjects) {
        if (subject->cells[row]->task) {
            return subject->cells[row];
        }
    }
    return &never_asked;
}

static bool has_aspects(const Grid *grid)
{
    for (size_t row = 0; row < grid->tasks.count; row++) {
        if (!find_result(grid, row)->aspect) {
            return false;
        }
    }
    return grid->tasks.count > 0;
}

typedef struct {
    const char *name;
    LIST(size_t) rows; /* in the grid, one for each of its aspects */
} Article;

typedef LIST(Article) Articles;

static Articles collect_items(Arena *arena, const Grid *grid)
{
    Articles items = {0};
    Names names = names_new(arena);
    for (size_t row = 0; row < grid->tasks.count; row++) {
        const char *name = find_result(grid, row)->item;
        const size_t number = names_add(&names, name);
        if (number >= items.count) {
            LIST_PUSH(arena, items, (Article){.name = name});
        }
        LIST_PUSH(arena, items.items[number].rows, row);
    }
    return items;
}

static const char *aspect_id(Arena *arena, const Grid *grid, const Subject *subject,
                             const char *aspect)
{
    return grid->subjects.count > 1 ? arena_printf(arena, "%s: %s", subject->label, aspect)
                                    : aspect;
}

/* An item whose one aspect is no other item's gets no lane for that: its cell spans them all. */
static Names add_aspect_lanes(Arena *arena, Sheet *sheet, const Articles *items)
{
    const Grid *grid = sheet->grid;
    Names aspects = names_new(arena);
    LIST_EACH (item, *items) {
        for (size_t i = 0; (item->rows.count > 1 || item == items->items) && i < item->rows.count;
             i++) {
            names_add(&aspects, find_result(grid, item->rows.items[i])->aspect);
        }
    }
    LIST_EACH (subject, grid->subjects) {
        LIST_EACH (aspect, aspects.list) {
            const char *id = aspect_id(arena, grid, subject, *aspect);
            LIST_PUSH(arena, sheet->subjects, (Lane){id, *aspect, subject->label, subject});
        }
    }
    sheet->aspects = aspects.list.count;
    return aspects;
}

static void add_item(Arena *arena, Sheet *sheet, const Names *aspects, const Article *item)
{
    const Grid *grid = sheet->grid;
    Lane lane = {.id = item->name, .label = item->name};
    Cell *cells = ARENA_ARRAY(arena, Cell, sheet->subjects.count);
    for (size_t i = 0; i < sheet->subjects.count; i++) {
        cells[i] = (Cell){&never_asked, NULL, sheet->subjects.items[i].id, 1};
    }
    LIST_EACH (row, item->rows) {
        const char *aspect = find_result(grid, *row)->aspect;
        size_t position = 0;
        const bool spans = !names_find(aspects, aspect, &position);
        lane.label = spans ? arena_printf(arena, "%s %s", item->name, aspect) : lane.label;
        for (size_t i = 0; i < grid->subjects.count; i++) {
            const Subject *subject = &grid->subjects.items[i];
            Cell *own = &cells[i * sheet->aspects];
            for (size_t covered = 0; spans && covered < sheet->aspects; covered++) {
                own[covered].span = 0;
            }
            own[position] =
                (Cell){subject->cells[*row], NULL, aspect_id(arena, grid, subject, aspect),
                       spans ? sheet->aspects : 1};
        }
    }
    add_task_lane(arena, sheet, lane, cells);
}

static void lay_out_aspects(Arena *arena, Sheet *sheet)
{
    const Articles items = collect_items(arena, sheet->grid);
    const Names aspects = add_aspect_lanes(arena, sheet, &items);
    LIST_EACH (item, items) {
        if (selection_admits(&sheet->selection, item->name, NULL)) {
            add_item(arena, sheet, &aspects, item);
        } else {
            sheet->hidden++;
        }
    }
}

const Sheet *sheet_build(Arena *arena, const Grid *grid, const Selection *selection)
{
    Sheet *sheet = ARENA_NEW(arena, Sheet);
    sheet->grid = grid;
    sheet->selection = *selection;
    /* A table of numbers starts out the way round that its file has it. */
    sheet->transposed = selection->transpose != grid->is_numeric;
    if (selection->group) {
        lay_out_groups(arena, sheet);
    } else if (has_aspects(grid)) {
        lay_out_aspects(arena, sheet);
    } else {
        lay_out_tasks(arena, sheet);
    }
    return sheet;
}

const Lanes *sheet_rows(const Sheet *sheet)
{
    return sheet->transposed ? &sheet->subjects : &sheet->tasks;
}

const Lanes *sheet_columns(const Sheet *sheet)
{
    return sheet->transposed ? &sheet->tasks : &sheet->subjects;
}

const Cell *sheet_cell(const Sheet *sheet, size_t row, size_t column)
{
    return sheet->transposed ? &sheet->cells.items[column][row] : &sheet->cells.items[row][column];
}

Tally sheet_total(const Sheet *sheet)
{
    Tally total = {0};
    LIST_EACH (cells, sheet->cells) {
        for (const Cell *cell = *cells; cell < *cells + sheet->subjects.count; cell++) {
            if (cell->span > 0) {
                tally_add(&total, cell->result->status, cell->result->value, 1);
            }
        }
    }
    return total;
}
