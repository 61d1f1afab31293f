#include "plot/axis.h"

#include "base/number.h"

#include <float.h>
#include <math.h>

enum {
    LOG_RATIO = 20, /* at this, the smallest bar is a twentieth of the plot */
    MOST_LOG_TICKS = 12,
    MINUTE = 60,
    HOUR = 3600,
};

/* The least room between linear ticks, in gaps. */
static const double tick_spacing = 4.5;

void extent_add(Extent *extent, double value)
{
    extent->low = fmin(extent->low, value);
    extent->high = fmax(extent->high, value);
    extent->has_zero |= value <= 0;
    if (value > 0 && (!extent->least_positive.present || value < extent->least_positive.value)) {
        extent->least_positive = measured(value);
    }
}

bool extent_needs_log(const Extent *extent)
{
    return extent->low == 0 && extent->least_positive.present &&
           extent->high / LOG_RATIO > extent->least_positive.value;
}

/* From a million on, the zeros would leave room for few labels. */
static const char *say_round_amount(Arena *arena, double value)
{
    static const struct {
        double size;
        const char *prefix;
    } multiples[] = {{1e12, "T"}, {1e9, "G"}, {1e6, "M"}};
    for (size_t i = 0; i < G_N_ELEMENTS(multiples); i++) {
        const double count = value / multiples[i].size;
        if (fabs(count) >= 1 && fabs(count) < 1000) {
            return arena_printf(arena, "%s%s", text_from_number(arena, number_tidy(count)),
                                multiples[i].prefix);
        }
    }
    return number_amount(arena, value);
}

static void add_tick(const Canvas *canvas, Axis *axis, const Quantity *quantity, double value)
{
    const char *label = quantity->unit ? say_round_amount(canvas->arena, value)
                                       : number_duration(canvas->arena, value);
    LIST_PUSH(canvas->arena, axis->ticks, (Tick){value, label});
}

static double round_step(double least)
{
    static const double steps[] = {1, 2, 2.5, 5, 10};
    const double magnitude = pow(10, floor(log10(least)));
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(steps) && steps[i] * magnitude < least) {
        i++;
    }
    return steps[i] * magnitude;
}

static void add_linear_ticks(const Canvas *canvas, Axis *axis, const Extent *extent,
                             const Quantity *quantity)
{
    const double high = extent->high > extent->low ? extent->high : 1;
    const double unit = quantity->unit || high < MINUTE ? 1 : high < HOUR ? MINUTE : HOUR;
    const double room = (axis->right - axis->left) / (tick_spacing * canvas->lengths->gap);
    const double count = CLAMP(floor(room), 1, MOST_LOG_TICKS);
    const double least = fmax(high / count - extent->low / count, DBL_MIN);
    const double step = fmin(unit * round_step(least / unit), DBL_MAX);
    const int last = (int)ceil(high / step);
    for (int i = (int)floor(extent->low / step); i <= last; i++) {
        add_tick(canvas, axis, quantity, number_tidy(CLAMP(i * step, -DBL_MAX, DBL_MAX)));
    }
}

/* Powers of ten, except that times go on from 10 s with 1 min, 10 min, 1 h and 10 h. */
static double log_tick(const Quantity *quantity, int index)
{
    const double tick = quantity->unit || index < 2 ? pow(10, index)
                        : index < 4                 ? MINUTE * pow(10, index - 2)
                                                    : HOUR * pow(10, index - 4);
    return CLAMP(number_tidy(tick), DBL_TRUE_MIN, DBL_MAX);
}

static void add_log_ticks(const Canvas *canvas, Axis *axis, const Extent *extent,
                          const Quantity *quantity)
{
    const double least = extent->least_positive.present ? extent->least_positive.value : 1;
    int first = (int)floor(log10(least)) + 1;
    while (log_tick(quantity, first) > least) {
        first--;
    }
    int last = first + 1;
    while (log_tick(quantity, last) < extent->high) {
        last++;
    }
    const int stride = (last - first - 1) / MOST_LOG_TICKS + 1;
    for (int i = first; i < last + stride; i += stride) {
        add_tick(canvas, axis, quantity, log_tick(quantity, i));
    }
}

static void set_zero_apart(const Canvas *canvas, Axis *axis)
{
    axis->zero_x = measured(axis->left);
    axis->left += fmin(2.5 * canvas->lengths->gap, (axis->right - axis->left) / 3);
}

Axis axis_new(const Canvas *canvas, const Extent *extent, const Quantity *quantity, bool is_log,
              double left, double right)
{
    Axis axis = {.is_log = is_log, .left = left, .right = right};
    if (is_log) {
        add_log_ticks(canvas, &axis, extent, quantity);
    } else {
        add_linear_ticks(canvas, &axis, extent, quantity);
    }
    g_assert(axis.ticks.count > 0);
    axis.low = axis.ticks.items[0].value;
    axis.high = axis.ticks.items[axis.ticks.count - 1].value;
    if (is_log && extent->has_zero) {
        set_zero_apart(canvas, &axis);
    }
    return axis;
}

static void offer_ratio(const Canvas *canvas, Axis *axis, double ratio)
{
    if (ratio < axis->low || ratio > axis->high) {
        return;
    }
    const Style style = canvas->styles.detail;
    const char *label = arena_printf(canvas->arena, "%s×", number_amount(canvas->arena, ratio));
    const double x = axis_position(axis, ratio);
    LIST_EACH (tick, axis->ticks) {
        const double needed = canvas_measure(canvas, label, style) / 2 +
                              canvas_measure(canvas, tick->label, style) / 2 + canvas->lengths->gap;
        if (fabs(axis_position(axis, tick->value) - x) < needed) {
            return;
        }
    }
    LIST_PUSH(canvas->arena, axis->ticks, (Tick){ratio, label});
}

static int compare_ticks(const Tick *left, const Tick *right)
{
    return COMPARE(left->value, right->value);
}

Axis axis_of_ratios(const Canvas *canvas, const Extent *extent, double left, double right)
{
    /* The roundest first, since each takes room from those after it. */
    static const double ratios[] = {2, 0.5, 5, 0.2, 1.5, 3, 0.3, 0.8, 1.2, 0.9, 1.1};
    Axis axis = {true, extent->least_positive.value, extent->high, left, .right = right};
    if (extent->has_zero) {
        set_zero_apart(canvas, &axis);
    }
    for (int decade = 0; decade <= ceil(fmax(log10(axis.high), -log10(axis.low))); decade++) {
        offer_ratio(canvas, &axis, pow(10, decade));
        offer_ratio(canvas, &axis, pow(10, -decade));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ratios); i++) {
        offer_ratio(canvas, &axis, ratios[i]);
    }
    LIST_SORT(axis.ticks, compare_ticks);
    return axis;
}

double axis_position(const Axis *axis, double value)
{
    if (axis->is_log && value <= 0) {
        return axis->zero_x.value;
    }
    /* Halved, so that the widest range of doubles does not overflow. */
    const double share = axis->is_log
                             ? (log(value) - log(axis->low)) / (log(axis->high) - log(axis->low))
                             : (value / 2 - axis->low / 2) / (axis->high / 2 - axis->low / 2);
    return axis->left + (axis->right - axis->left) * fmin(fmax(share, 0), 1);
}

void axis_draw_lines(const Canvas *canvas, const Axis *axis, Rect band)
{
    LIST_EACH (tick, axis->ticks) {
        canvas_rule_down(canvas, axis_position(axis, tick->value), band.y, band.y + band.height,
                         canvas->colours->grid);
    }
}

static bool labels_have_room(const Canvas *canvas, const Axis *axis, size_t stride)
{
    double taken = -INFINITY;
    for (size_t i = 0; i < axis->ticks.count; i += stride) {
        const Tick *tick = &axis->ticks.items[i];
        const double reach = canvas_measure(canvas, tick->label, canvas->styles.detail) / 2;
        if (axis_position(axis, tick->value) - reach < taken) {
            return false;
        }
        taken = axis_position(axis, tick->value) + reach + canvas->lengths->gap / 2;
    }
    return true;
}

void axis_draw_labels(Canvas *canvas, const Axis *axis, BandKind kind)
{
    const Style style = canvas->styles.detail;
    const double middle =
        rect_centre(canvas_band(canvas, kind, style_leading(style) + canvas->lengths->gap / 2)).y;
    double taken = 0;
    if (axis->zero_x.present) {
        const double x = axis->zero_x.value;
        taken = x + canvas_text(canvas, "0", style, ALIGN_CENTRE, (Point){x, middle});
    }
    size_t stride = 1;
    while (!labels_have_room(canvas, axis, stride)) {
        stride++;
    }
    for (size_t i = 0; i < axis->ticks.count; i += stride) {
        const Tick *tick = &axis->ticks.items[i];
        const double x = axis_position(axis, tick->value);
        const double reach = canvas_measure(canvas, tick->label, style) / 2;
        if (x - reach >= taken && x + reach <= canvas->scene->width) {
            canvas_text(canvas, tick->label, style, ALIGN_CENTRE, (Point){x, middle});
        }
    }
}

void axis_draw_bar(const Canvas *canvas, const Axis *axis, Rect slot, double value, Colour colour)
{
    const double zero = axis_position(axis, 0);
    const double length = fmax(fabs(axis_position(axis, value) - zero), canvas->lengths->stroke);
    const Rect bar = {value < 0 ? zero - length : zero, slot.y, length, slot.height};
    if (value == 0) {
        scene_box(canvas->scene, (Box){.rect = bar}, colour);
    } else {
        canvas_fill(canvas, bar, colour);
    }
}

void axis_draw_range(const Canvas *canvas, const Axis *axis, double middle, double low, double high,
                     Colour colour)
{
    const double width = canvas->lengths->stroke * 3 / 4;
    const double reach = canvas->lengths->dot_radius * 3 / 4;
    const double ends[] = {axis_position(axis, low), axis_position(axis, high)};
    scene_stroke(canvas->scene, (Stroke){{{ends[0], middle}, {ends[1], middle}}, 2, width}, colour);
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        const Stroke stop = {{{ends[i], middle - reach}, {ends[i], middle + reach}}, 2, width};
        scene_stroke(canvas->scene, stop, colour);
    }
}
