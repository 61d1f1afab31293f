/* Timings: a bar or, on a log axis, a dot for each workload and series, with its range. */
#include "base/number.h"
#include "plot/axis.h"
#include "plot/columns.h"
#include "plot/frame.h"
#include "plot/row_labels.h"
#include "plot/swatch.h"

#include <math.h>

enum {
    LONGEST_TROUBLE = 20,
    SLOWEST_SHOWN = 25, /* of tests, unless --top says otherwise */
    ROWS_IN_SIGHT = 30, /* with more, the axis is labelled at the top too */
};

/* As a share of the room between the margins. */
static const double widest_labels = 0.34;

enum {
    COLUMN_VALUE,
    COLUMN_RATIO,
    COLUMN_METRIC,
    COLUMN_TROUBLE,
    COLUMN_COUNT
};

/* With one series, a row is labelled by its workload; with more, by its series, under a heading. */
typedef struct {
    Canvas *canvas;
    const Timetable *table;
    Strings workloads;
    Strings series;
    Strings *wrapped; /* with one series, the lines of each workload's label */
    Axis axis;
    Column columns[COLUMN_COUNT];
} Plot;

static bool has_series(const Plot *plot)
{
    return plot->table->columns.count > 1;
}

/* A failure's colour needs words beside it: a timer's brief reason, or else the status. */
static const char *say_trouble(const Plot *plot, const TimeCell *cell)
{
    const char *message = cell->pooled.message;
    if (!status_is_failure(time_cell_status(cell)) || !cell->time.median.present) {
        return NULL;
    }
    const bool is_brief = message && g_utf8_strlen(message, -1) <= LONGEST_TROUBLE &&
                          !plot->table->timings.items[0]->slowest_first;
    return is_brief ? message : say_status(&plot->canvas->voice, time_cell_status(cell));
}

/* A unit other than time is the same in every row, so it is the column's header. */
static const char *say_median(const Plot *plot, Measure median)
{
    if (!median.present) {
        return NULL;
    }
    return plot->table->quantity.unit ? number_amount(plot->canvas->arena, median.value)
                                      : number_duration(plot->canvas->arena, median.value);
}

static Extent add_texts(Plot *plot)
{
    const Canvas *canvas = plot->canvas;
    const Timetable *table = plot->table;
    Column *columns = plot->columns;
    Extent extent = {0};
    LIST_EACH (row, table->rows) {
        for (const TimeCell *cell = row->cells; cell < row->cells + table->columns.count; cell++) {
            const Measure median = cell->time.median;
            const Measure ratio = cell->pooled.ratio;
            LIST_PUSH(canvas->arena, columns[COLUMN_VALUE].cells, say_median(plot, median));
            LIST_PUSH(canvas->arena, columns[COLUMN_RATIO].cells,
                      ratio.present ? number_ratio(canvas->arena, ratio.value) : NULL);
            LIST_PUSH(canvas->arena, columns[COLUMN_METRIC].cells,
                      say_metric(&canvas->voice, cell));
            LIST_PUSH(canvas->arena, columns[COLUMN_TROUBLE].cells, say_trouble(plot, cell));
            if (median.present) {
                extent_add(&extent, cell->time.low);
                extent_add(&extent, median.value);
                extent_add(&extent, cell->time.high);
            }
        }
    }
    return extent;
}

/* Returns the width of the labels. */
static double fit_labels(Plot *plot)
{
    Canvas *canvas = plot->canvas;
    const Styles *styles = &canvas->styles;
    const Timetable *table = plot->table;
    LIST_EACH (row, table->rows) {
        LIST_PUSH(canvas->arena, plot->workloads, row->label);
    }
    LIST_EACH (column, table->columns) {
        LIST_PUSH(canvas->arena, plot->series, column->label);
    }
    const Fit fit = canvas_fit(canvas, styles->label, canvas_room(canvas) * widest_labels);
    if (has_series(plot)) {
        const Fit across = canvas_fit(canvas, styles->name, canvas_room(canvas));
        plot->workloads = fit_names(&across, &plot->workloads);
        plot->series = fit_names(&fit, &plot->series);
        return canvas_widest(canvas, &plot->series, styles->label);
    }
    plot->wrapped = row_labels_wrap(&fit, &plot->workloads);
    return row_labels_width(canvas, plot->wrapped, table->rows.count);
}

static void lay_out(Plot *plot)
{
    Canvas *canvas = plot->canvas;
    const Styles *styles = &canvas->styles;
    plot->columns[COLUMN_VALUE] = (Column){plot->table->quantity.unit, .style = styles->value};
    plot->columns[COLUMN_RATIO] =
        (Column){say_ratio_heading(&canvas->voice, plot->table), .style = styles->figure};
    plot->columns[COLUMN_TROUBLE] = (Column){.style = styles->symbol};
    plot->columns[COLUMN_METRIC] = (Column){.style = styles->detail, .is_optional = true};
    const Extent extent = add_texts(plot);

    const double gap = canvas->lengths->gap;
    const double left = canvas->left + fit_labels(plot) + gap * 3 / 2;
    const double right = columns_place(canvas, COLUMNS_OF(plot->columns), left) - gap / 2;
    const AxisKind kind = canvas->options->axis;
    const bool is_log = kind == AXIS_AUTO ? extent_needs_log(&extent) : kind == AXIS_LOG;
    plot->axis = axis_new(canvas, &extent, &plot->table->quantity, is_log, left, right);
}

static void open_mark(const Plot *plot, const TimeRow *row, size_t column, size_t index)
{
    const Canvas *canvas = plot->canvas;
    const TextContext *voice = &canvas->voice;
    Arena *arena = canvas->arena;
    const TimeCell *cell = &row->cells[column];
    const char *series = plot->table->columns.items[column].label;
    const char *value = plot->columns[COLUMN_VALUE].cells.items[index];
    Strings facts = {0};
    LIST_PUSH(arena, facts,
              say_timed(voice, &plot->table->quantity, time_cell_status(cell), cell->time.median));
    LIST_PUSH(arena, facts, say_range(voice, &plot->table->quantity, &cell->time));
    LIST_PUSH(arena, facts, value ? wording_count(canvas->wording, "perf.runs", cell->runs) : NULL);
    LIST_PUSH(arena, facts, plot->columns[COLUMN_RATIO].cells.items[index]);
    LIST_PUSH(arena, facts, say_metric(voice, cell));
    Strings lines = {0};
    LIST_PUSH(arena, lines,
              arena_printf(arena, "%s" CAPTION_SEPARATOR "%s: %s", row->label, series,
                           strings_join(arena, &facts, ", ")));
    LIST_PUSH(arena, lines, cell->pooled.message);
    canvas_mark(canvas, row->id, series, time_cell_status(cell), cell->time.median, &lines);
}

static void draw_absence(const Plot *plot, const TimeCell *cell, Rect slot)
{
    const Canvas *canvas = plot->canvas;
    const Status status = time_cell_status(cell);
    const double gap = canvas->lengths->gap;
    const char *words = status_is_attempted(status) ? say_status(&canvas->voice, status)
                                                    : PHRASE(canvas->wording, "perf.not_measured");
    if (!text_is_empty(cell->pooled.message)) {
        words = PHRASE(canvas->wording, "perf.reason", {"status", words},
                       {"message", cell->pooled.message});
    }
    if (!status_is_attempted(status)) {
        const Fit fit = canvas_fit(canvas, canvas->styles.detail, slot.width - gap);
        swatch_vacant_bar(canvas, slot, fit_sentence(&fit, words));
        return;
    }
    const Rect badge = {slot.x, slot.y, fmin(canvas->lengths->cell_min_width, slot.width),
                        slot.height};
    swatch_status(canvas, badge, status, NULL);
    const double left = badge.x + badge.width + gap / 2;
    const Fit fit = canvas_fit(canvas, canvas->styles.detail, canvas->right - left);
    canvas_text(canvas, fit_sentence(&fit, words), canvas->styles.detail, ALIGN_LEFT,
                (Point){left, rect_centre(slot).y});
}

static void draw_measurement(const Plot *plot, const Summary *spread, Rect slot, Colour colour)
{
    const Canvas *canvas = plot->canvas;
    const Axis *axis = &plot->axis;
    const double middle = rect_centre(slot).y;
    const bool is_dot = axis->is_log && spread->median.value > 0;
    if (!is_dot) {
        axis_draw_bar(canvas, axis, slot, spread->median.value, colour);
    }
    if (spread->low < spread->high) {
        axis_draw_range(canvas, axis, middle, spread->low, spread->high,
                        axis->is_log ? colour : canvas->colours->text);
    }
    if (is_dot) {
        canvas_dot(canvas, (Point){axis_position(axis, spread->median.value), middle},
                   canvas->lengths->dot_radius, colour);
    }
}

static void draw_cell(Plot *plot, size_t row, size_t column, Rect band)
{
    const Canvas *canvas = plot->canvas;
    const Colours *colours = canvas->colours;
    const TimeRow *workload = &plot->table->rows.items[row];
    const TimeCell *cell = &workload->cells[column];
    const size_t index = row * plot->table->columns.count + column;
    const double middle = rect_centre(band).y;
    const double left = plot->axis.zero_x.present ? plot->axis.zero_x.value : plot->axis.left;
    const double height =
        canvas->lengths->bar_height - (has_series(plot) ? canvas->lengths->stroke : 0);
    const Rect slot = {left, round(middle - height / 2), plot->axis.right - left, height};
    const Colour colour = status_is_failure(time_cell_status(cell)) ? colours->fail
                          : has_series(plot) ? palette_pick(&colours->series, column)
                                             : colours->bar;
    if (cell->time.median.present) {
        axis_draw_lines(canvas, &plot->axis, band);
    }
    /* A dot has no bar to lead the eye from its name to its number. */
    if (cell->time.median.present && plot->axis.is_log) {
        const Rect guide = {slot.x, middle - canvas->lengths->hairline, slot.width,
                            2 * canvas->lengths->hairline};
        scene_box(canvas->scene, (Box){.rect = guide}, colours->track);
    }

    open_mark(plot, workload, column, index);
    if (has_series(plot)) {
        canvas_text(canvas, plot->series.items[column],
                    style_in(canvas->styles.label, colours->muted), ALIGN_LEFT,
                    (Point){band.x, middle});
    } else {
        canvas_lines(canvas, &plot->wrapped[row], canvas->styles.label, ALIGN_LEFT,
                     (Point){band.x, middle});
    }
    if (cell->time.median.present) {
        draw_measurement(plot, &cell->time, slot, colour);
    } else {
        draw_absence(plot, cell, slot);
    }
    if (cell->time.median.present || !status_is_attempted(time_cell_status(cell))) {
        columns_draw_row(canvas, COLUMNS_OF(plot->columns), index, middle);
    }
    scene_end(canvas->scene);
}

static void draw_workload(Plot *plot, size_t row)
{
    Canvas *canvas = plot->canvas;
    const Lengths *lengths = canvas->lengths;
    const Timetable *table = plot->table;
    const double leading = style_leading(canvas->styles.label);
    double height = lengths->cell_height;
    if (has_series(plot)) {
        const Rect band =
            canvas_band(canvas, BAND_LEAD, leading + lengths->gap * (row > 0 ? 0.75 : 0.25));
        canvas_text(canvas, plot->workloads.items[row], canvas->styles.name, ALIGN_LEFT,
                    (Point){band.x, band.y + band.height - lengths->cell_gap / 2 - leading / 2});
    } else {
        height = lengths->row_height + leading * fmax((double)plot->wrapped[row].count - 1, 0);
    }
    const TimeRow *workload = &table->rows.items[row];
    for (size_t column = 0; column < table->columns.count; column++) {
        const Rect band =
            canvas_band(canvas, column + 1 < table->columns.count ? BAND_LEAD : BAND_ROW, height);
        if (frame_is_highlighted(canvas, workload->id) ||
            frame_is_highlighted(canvas, workload->label) ||
            frame_is_highlighted(canvas, table->columns.items[column].label)) {
            frame_highlight(canvas, band);
        }
        draw_cell(plot, row, column, band);
    }
}

bool draw_perf(Canvas *canvas, const Dataset *dataset)
{
    const Timings timings = dataset_timings(canvas->arena, dataset);
    Selection selection = canvas->options->selection;
    if (selection.top == 0 && timings.items[0]->slowest_first) {
        selection.top = SLOWEST_SHOWN;
    }
    Plot plot = {canvas, .table = timetable_build(canvas->arena, &timings, &selection)};
    if (!timetable_check_baseline(canvas->arena, plot.table, canvas->diagnostics)) {
        return false;
    }
    lay_out(&plot);

    Caption caption = caption_timetable(&canvas->voice, plot.table);
    if (plot.axis.is_log) {
        LIST_PUSH(canvas->arena, caption.subtitle, PHRASE(canvas->wording, "perf.log"));
    }
    frame_open(canvas, &caption);
    if (plot.table->rows.count * plot.table->columns.count > ROWS_IN_SIGHT) {
        axis_draw_labels(canvas, &plot.axis, BAND_TITLE);
    }
    columns_draw_headers(canvas, COLUMNS_OF(plot.columns));
    for (size_t row = 0; row < plot.table->rows.count; row++) {
        draw_workload(&plot, row);
    }
    if (plot.table->rows.count == 0) {
        frame_nothing(canvas);
    } else if (canvas_widest(canvas, &plot.columns[COLUMN_VALUE].cells, canvas->styles.value) > 0) {
        axis_draw_labels(canvas, &plot.axis, BAND_FOOT);
    }
    frame_close(canvas, &caption, NULL);
    return true;
}
