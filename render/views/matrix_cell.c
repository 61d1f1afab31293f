#include "views/matrix_cell.h"

#include "base/number.h"
#include "plot/swatch.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_MESSAGE = 500,
    LONGEST_WHOLE = 5,
};

static void heat_add(Heat *heat, Measure value)
{
    if (value.present) {
        heat->low = measured(heat->low.present ? fmin(heat->low.value, value.value) : value.value);
        heat->high =
            measured(heat->high.present ? fmax(heat->high.value, value.value) : value.value);
    }
}

const Heat *cells_heat(const Canvas *canvas, const Sheet *sheet)
{
    Heat *heats = ARENA_ARRAY(canvas->arena, Heat, sheet->tasks.count);
    Heat whole = {0};
    for (size_t task = 0; task < sheet->tasks.count; task++) {
        for (size_t subject = 0; subject < sheet->subjects.count; subject++) {
            const Result *result = sheet->cells.items[task][subject].result;
            const Measure value = result->status == STATUS_MEASURED ? result->value : unmeasured();
            heat_add(&heats[task], value);
            heat_add(&whole, value);
        }
    }
    for (size_t task = 0; !canvas->options->scale_each && task < sheet->tasks.count; task++) {
        heats[task] = whole;
    }
    return heats;
}

static Colour heat_colour(const Canvas *canvas, const Heat *heat, double value)
{
    const double range = heat->high.value / 2 - heat->low.value / 2;
    return palette_blend(&canvas->colours->heat,
                         range > 0 ? (value / 2 - heat->low.value / 2) / range : 0.5);
}

const char *cell_text(const Canvas *canvas, const Cell *cell)
{
    const Result *result = cell->result;
    if (result->status == STATUS_MEASURED && result->value.present) {
        return number_amount(canvas->arena, result->value.value);
    }
    if (cell->members) {
        return cell->members->attempted > 0 ? say_passes(&canvas->voice, cell->members) : NULL;
    }
    const bool has_score = result->status == STATUS_PARTIAL && result->value.present;
    return has_score ? number_score(canvas->arena, result->value.value, 0) : NULL;
}

bool cell_has_remark(const Cell *cell)
{
    if (cell->members) {
        return cell->members->counts[STATUS_PASS] < cell->members->rows;
    }
    return cell->result->status != STATUS_PASS && !text_is_empty(cell->result->message);
}

const char *cell_remark(const Canvas *canvas, const Cell *cell)
{
    if (cell->members) {
        return say_counts(&canvas->voice, cell->members);
    }
    const char *message = cell->result->message;
    return message ? text_excerpt(canvas->arena, message, LONGEST_MESSAGE) : NULL;
}

static Strings describe(const Canvas *canvas, const Cell *cell, const Lane *task)
{
    Arena *arena = canvas->arena;
    const Result *result = cell->result;
    const bool is_number = result->status == STATUS_MEASURED && result->value.present;
    Strings facts = {0};
    LIST_PUSH(arena, facts,
              is_number ? text_from_number(arena, result->value.value)
                        : say_status(&canvas->voice, result->status));
    if (result->status == STATUS_PARTIAL && result->value.present) {
        LIST_PUSH(arena, facts,
                  PHRASE(canvas->wording, "matrix.score",
                         {"score", number_short_score(arena, result->value.value)}));
    }
    if (result->seconds.present) {
        LIST_PUSH(arena, facts, number_duration(arena, result->seconds.value));
    }
    Strings lines = {0};
    LIST_PUSH(arena, lines,
              arena_printf(arena, "%s" CAPTION_SEPARATOR "%s: %s", task->id, cell->column_id,
                           strings_join(arena, &facts, ", ")));
    LIST_PUSH(arena, lines, cell_remark(canvas, cell));
    return lines;
}

/* A short number is shown whole where there is room to spare. */
static const char *number_for(const Canvas *canvas, const Cell *cell, Rect rect)
{
    const char *whole = text_from_number(canvas->arena, cell->result->value.value);
    const bool has_room = rect.width >= swatch_width(canvas, "00.000") &&
                          strlen(whole) <= LONGEST_WHOLE &&
                          fabs(cell->result->value.value) < 1000 && !strchr(whole, 'e');
    return has_room ? whole : cell_text(canvas, cell);
}

void cell_draw(const Canvas *canvas, const Cell *cell, const Lane *task, const Heat *heat,
               Rect rect)
{
    const Result *result = cell->result;
    const Strings lines = describe(canvas, cell, task);
    canvas_mark(canvas, task->id, cell->column_id, result->status, result->value, &lines);
    if (result->status == STATUS_MEASURED) {
        swatch_plain(canvas, rect, heat_colour(canvas, heat, result->value.value),
                     number_for(canvas, cell, rect));
    } else {
        swatch_status(canvas, rect, result->status, cell_text(canvas, cell));
    }
    scene_end(canvas->scene);
}

static const char *legend_label(const Canvas *canvas, const Sheet *sheet, Status status)
{
    const char *family = sheet->grid->is_numeric  ? "numeric."
                         : sheet->selection.group ? "group."
                                                  : "";
    const char *keys[] = {
        arena_printf(canvas->arena, "legend.%s%s", family, status_id(status)),
        arena_printf(canvas->arena, "legend.%s", status_id(status)),
    };
    for (size_t i = 0; !sheet->aspects && i < G_N_ELEMENTS(keys); i++) {
        if (wording_has(canvas->wording, keys[i])) {
            return PHRASE(canvas->wording, keys[i]);
        }
    }
    return say_status(&canvas->voice, status);
}

static const char *heat_label(const Canvas *canvas, const Heat *heat)
{
    if (canvas->options->scale_each) {
        return PHRASE(canvas->wording, "legend.heat_each");
    }
    return PHRASE(canvas->wording, "legend.heat",
                  {"low", number_amount(canvas->arena, heat->low.value)},
                  {"high", number_amount(canvas->arena, heat->high.value)});
}

/* A partial cell is known by its number, so the legend borrows the first. */
static const char *find_partial_text(const Canvas *canvas, const Sheet *sheet)
{
    LIST_EACH (cells, sheet->cells) {
        for (const Cell *cell = *cells; cell < *cells + sheet->subjects.count; cell++) {
            if (cell->result->status == STATUS_PARTIAL) {
                return cell_text(canvas, cell);
            }
        }
    }
    return NULL;
}

Legend cells_legend(const Canvas *canvas, const Sheet *sheet, const Heat *heat)
{
    const Tally total = sheet_total(sheet);
    Legend legend = {0};
    for (int position = 0; position < STATUS_COUNT; position++) {
        const Status status = status_in_reading_order(position);
        if (total.counts[status] > 0 && status == STATUS_MEASURED) {
            LIST_PUSH(canvas->arena, legend, (Key){KEY_HEAT, .label = heat_label(canvas, heat)});
        } else if (total.counts[status] > 0) {
            const char *text = status == STATUS_PARTIAL ? find_partial_text(canvas, sheet) : NULL;
            LIST_PUSH(canvas->arena, legend,
                      (Key){KEY_STATUS, legend_label(canvas, sheet, status), status, .text = text});
        }
    }
    return legend;
}
