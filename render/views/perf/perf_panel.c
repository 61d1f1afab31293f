/* One metric of a timing chart: a bar or, on a log axis, a dot for each workload and series. */
#include "base/number.h"
#include "plot/axis.h"
#include "plot/frame.h"
#include "plot/marks.h"
#include "views/perf/perf.h"

#include <math.h>

enum {
    LONGEST_FAILURE = 20
};

/* A failure's colour needs words beside it: a timer's brief reason, or else the status. */
static const char *format_failure(const PerfPanel *panel, const Pooled *cell)
{
    if (!status_is_failure(pooled_status(cell)) || !cell->summary.median.present ||
        panel->metric > 0) {
        return NULL;
    }
    const bool is_brief = cell->message && g_utf8_strlen(cell->message, -1) <= LONGEST_FAILURE &&
                          !panel->pivot->is_of_tests;
    return is_brief ? cell->message : format_status(&panel->canvas->context, pooled_status(cell));
}

PerfHighlight perf_highlight(Canvas *canvas, const TimingPivot *pivot)
{
    PerfHighlight highlight = {ARENA_ARRAY(canvas->arena, bool, pivot->rows.count),
                               .series = ARENA_ARRAY(canvas->arena, bool, pivot->columns.count)};
    for (size_t i = 0; i < pivot->rows.count; i++) {
        highlight.rows[i] = frame_is_highlighted(canvas, pivot->rows.items[i].id) ||
                            frame_is_highlighted(canvas, pivot->rows.items[i].label);
        highlight.count += highlight.rows[i];
        highlight.last = highlight.rows[i] ? i : highlight.last;
    }
    for (size_t i = 0, rows = highlight.count; rows == 0 && i < pivot->columns.count; i++) {
        highlight.series[i] = frame_is_highlighted(canvas, pivot->columns.items[i].label);
        highlight.count += highlight.series[i];
        highlight.last = highlight.series[i] ? i : highlight.last;
    }
    return highlight;
}

static bool is_rival(const PerfPanel *panel, size_t row, size_t series)
{
    return panel->highlight->count > 0 && !panel->highlight->rows[row] &&
           !panel->highlight->series[series];
}

/* Ratios that were asked for, or that a report states, come first. */
static bool compares_with_highlight(const PerfPanel *panel)
{
    return panel->highlight->count == 1 && !panel->pivot->baseline;
}

/* "12.4× slower" than the one that is highlighted, or NULL. */
static const char *format_against_highlight(const PerfPanel *panel, size_t row, size_t series)
{
    static const char *const keys[2][2] = {{"perf.times_lower", "perf.times_higher"},
                                           {"perf.times_faster", "perf.times_slower"}};
    const TimingRow *rows = panel->pivot->rows.items;
    const size_t last = panel->highlight->last;
    const bool is_of_rows = last < panel->pivot->rows.count && panel->highlight->rows[last];
    const TimingCell *lead = is_of_rows ? &rows[last].cells[series] : &rows[row].cells[last];
    const Measure ratio =
        ratio_of(pooled_valid_median(&rows[row].cells[series].metrics[panel->metric]),
                 pooled_valid_median(&lead->metrics[panel->metric]));
    if (!is_rival(panel, row, series) || ratio.value == 0) {
        return NULL;
    }
    const bool is_time = metric_is_in_seconds(panel->pivot->metrics.items[panel->metric]);
    const char *times = number_ratio(panel->canvas->arena, fmax(ratio.value, 1 / ratio.value));
    return ratio.value == 1
               ? times
               : PHRASE(panel->canvas->wording, keys[is_time][ratio.value > 1], {"ratio", times});
}

static void add_cell(PerfPanel *panel, size_t row, size_t series, Extent *extent)
{
    Arena *arena = panel->canvas->arena;
    const TimingCell *cell = &panel->pivot->rows.items[row].cells[series];
    const Pooled *own = &cell->metrics[panel->metric];
    const Measure median = own->summary.median;
    LIST_PUSH(arena, panel->columns[PANEL_VALUE].cells,
              median.present
                  ? format_amount(&panel->canvas->context,
                                  extent->is_duration ? QUANTITY_SECONDS : QUANTITY_PLAIN,
                                  median.value)
                  : NULL);
    LIST_PUSH(arena, panel->columns[PANEL_RATIO].cells,
              compares_with_highlight(panel)
                  ? format_against_highlight(panel, row, series)
                  : format_ratio(&panel->canvas->context, panel->pivot, series, own->ratio));
    LIST_PUSH(arena, panel->columns[PANEL_SECONDARY].cells,
              panel->metric == 0 ? format_secondary(&panel->canvas->context, cell) : NULL);
    LIST_PUSH(arena, panel->columns[PANEL_FAILURE].cells, format_failure(panel, own));
    if (median.present) {
        extent_add(extent, own->summary.low);
        extent_add(extent, median.value);
        extent_add(extent, own->summary.high);
    }
}

void perf_panel_lay_out(PerfPanel *panel, AxisKind kind)
{
    const Canvas *canvas = panel->canvas;
    const Styles *styles = &canvas->styles;
    const TimingPivot *pivot = panel->pivot;
    const Metric *metric = pivot->metrics.items[panel->metric];
    Extent extent = {.is_duration = metric_is_in_seconds(metric)};
    /* A unit other than time is the same in every row, so it is the column's header. */
    const bool is_named = pivot->metrics.count > 1 && text_equal(metric->unit, metric->name);
    panel->columns[PANEL_VALUE] =
        (Column){extent.is_duration || is_named ? NULL : metric->unit, .style = styles->value};
    panel->columns[PANEL_RATIO] =
        compares_with_highlight(panel)
            ? (Column){.style = styles->muted_label}
            : (Column){format_ratio_heading(&canvas->context, pivot), .style = styles->figure};
    panel->columns[PANEL_FAILURE] = (Column){.style = styles->symbol};
    panel->columns[PANEL_SECONDARY] = (Column){.style = styles->detail, .is_optional = true};
    for (size_t row = 0; row < pivot->rows.count; row++) {
        for (size_t series = 0; series < pivot->columns.count; series++) {
            add_cell(panel, row, series, &extent);
        }
    }
    const double gap = canvas->lengths->gap;
    const bool is_log = kind == AXIS_AUTO ? extent_needs_log(&extent) : kind == AXIS_LOG;
    panel->axis = (Scale){
        is_log ? SCALE_LOG : SCALE_LINEAR, panel->left,
        .end =
            columns_place(canvas, COLUMNS_OF(panel->columns), panel->left, panel->right) - gap / 2};
    scale_fit(canvas->arena, &panel->axis, &extent, gap);
}

static Rect slot_in(const PerfPanel *panel, Rect band)
{
    const Lengths *lengths = panel->canvas->lengths;
    return marks_slot(&panel->axis, band,
                      lengths->bar_height -
                          (panel->pivot->columns.count > 1 ? lengths->stroke : 0));
}

void perf_open_mark(const Canvas *canvas, const TimingPivot *pivot, size_t metric,
                    const Pooled *cell, Measure median, Mark place, const char *remarks)
{
    Arena *arena = canvas->arena;
    const Metric *own = pivot->metrics.items[metric];
    const char *facts = JOIN_PARTS(
        arena, ", ", format_timed(&canvas->context, own, pooled_status(cell), median),
        median.present ? format_range(&canvas->context, own, &cell->summary) : NULL,
        median.present ? wording_count(canvas->wording, "perf.runs", cell->runs) : NULL, remarks);
    const char *line =
        arena_printf(arena, "%s" CAPTION_SEPARATOR "%s: %s", place.title, place.column, facts);
    place.title = JOIN_PARTS(arena, "\n", line, cell->message);
    place.metric = pivot->metrics.count > 1 ? own->id : NULL;
    canvas_mark(canvas, place, pooled_status(cell), median);
}

void perf_panel_open_cell(const PerfPanel *panel, size_t row, size_t series, Rect band)
{
    const Canvas *canvas = panel->canvas;
    const TimingRow *workload = &panel->pivot->rows.items[row];
    const Pooled *cell = &workload->cells[series].metrics[panel->metric];
    const bool is_measured = cell->summary.median.present;
    if (is_measured) {
        axis_draw_lines(canvas, &panel->axis, band);
    }
    /* A dot has no bar to lead the eye from its name to its number. */
    if (is_measured && panel->axis.kind == SCALE_LOG) {
        const Rect slot = slot_in(panel, band);
        const double line = canvas->lengths->hairline;
        scene_box(canvas->scene,
                  (Box){.rect = {slot.x, rect_centre(band).y - line, slot.width, 2 * line}},
                  canvas->colours->track);
    }
    const size_t index = row * panel->pivot->columns.count + series;
    const Mark place = {workload->label, workload->id,
                        .column = panel->pivot->columns.items[series].label};
    const char *remarks =
        JOIN_PARTS(canvas->arena, ", ", panel->columns[PANEL_RATIO].cells.items[index],
                   panel->columns[PANEL_SECONDARY].cells.items[index]);
    perf_open_mark(canvas, panel->pivot, panel->metric, cell, cell->summary.median, place, remarks);
}

static void draw_absence(const PerfPanel *panel, const Pooled *cell, Rect slot)
{
    const Canvas *canvas = panel->canvas;
    const Status status = pooled_status(cell);
    const double gap = canvas->lengths->gap;
    const char *words = status_is_attempted(status) ? format_status(&canvas->context, status)
                                                    : PHRASE(canvas->wording, "perf.not_measured");
    if (!text_is_empty(cell->message)) {
        words =
            PHRASE(canvas->wording, "perf.reason", {"status", words}, {"message", cell->message});
    }
    if (!status_is_attempted(status)) {
        const Fit fit = canvas_fit(canvas, canvas->styles.detail, slot.width - gap);
        marks_draw_vacancy(canvas, slot, fit_sentence(&fit, words));
        return;
    }
    const Rect badge = {slot.x, slot.y, fmin(canvas->lengths->cell_min_width, slot.width),
                        slot.height};
    swatch_status(canvas, badge, status, NULL);
    const double left = badge.x + badge.width + gap / 2;
    canvas_sentence(canvas, words, canvas->styles.detail, panel->right - left, ALIGN_LEFT,
                    (Point){left, rect_centre(slot).y});
}

static void draw_measurement(const PerfPanel *panel, const Summary *summary, Rect slot,
                             Colour colour)
{
    const Canvas *canvas = panel->canvas;
    const Scale *axis = &panel->axis;
    const bool is_dot = axis->kind == SCALE_LOG && summary->median.value > 0;
    if (!is_dot) {
        marks_draw_bar(canvas, axis, slot, summary->median.value, colour);
    }
    if (summary->low < summary->high) {
        marks_draw_range(canvas, axis, slot, summary->low, summary->high,
                         axis->kind == SCALE_LOG ? colour : canvas->colours->text);
    }
    if (is_dot) {
        marks_draw_dot(canvas, axis, slot, summary->median.value, colour);
    }
}

void perf_panel_close_cell(PerfPanel *panel, size_t row, size_t series, Rect band)
{
    const Canvas *canvas = panel->canvas;
    const Colours *colours = canvas->colours;
    const size_t count = panel->pivot->columns.count;
    const Pooled *cell = &panel->pivot->rows.items[row].cells[series].metrics[panel->metric];
    const Colour colour = status_is_failure(pooled_status(cell)) ? colours->fail
                          : is_rival(panel, row, series)         ? colours->bar_muted
                          : count > 1 && !panel->highlight->series[series]
                              ? palette_pick(&colours->series, series)
                              : colours->bar;
    if (cell->summary.median.present) {
        draw_measurement(panel, &cell->summary, slot_in(panel, band), colour);
    } else {
        draw_absence(panel, cell, slot_in(panel, band));
    }
    if (cell->summary.median.present || !status_is_attempted(pooled_status(cell))) {
        columns_draw_row(canvas, COLUMNS_OF(panel->columns), row * count + series,
                         rect_centre(band).y);
    }
    scene_end(canvas->scene);
}
