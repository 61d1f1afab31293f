#include "plot/legend.h"

#include "plot/marks.h"
#include "plot/swatch.h"

#include <math.h>

enum {
    HEAT_STEPS = 8
};

static double key_width(const Canvas *canvas, const Key *key, double height)
{
    if (key->kind == KEY_STATUS || key->kind == KEY_FLAKY) {
        return fmax(ceil(height * 1.4), key->text ? swatch_width(canvas, key->text) : 0);
    }
    return key->kind == KEY_HEAT ? HEAT_STEPS * ceil(height * 3 / 4) : height * 3 / 4;
}

static void draw_key(const Canvas *canvas, const Key *key, Rect rect)
{
    if (key->kind == KEY_STATUS || key->kind == KEY_FLAKY) {
        swatch_status(canvas, rect, key->status, key->text);
        if (key->kind == KEY_FLAKY) {
            swatch_flaky(canvas, rect);
        }
        return;
    }
    if (key->kind == KEY_SYMBOL) {
        marks_draw_symbol(canvas, rect_centre(rect), key->symbol, key->colour);
        return;
    }
    const double side = key->kind == KEY_HEAT ? rect.width / HEAT_STEPS : rect.width;
    Rect square = {rect.x, rect.y + (rect.height - side) / 2, side, side};
    if (key->kind == KEY_COLOUR) {
        canvas_fill(canvas, square, key->colour);
        return;
    }
    for (int step = 0; step < HEAT_STEPS; step++) {
        const Colour colour = palette_blend(key->palette ? key->palette : &canvas->colours->heat,
                                            step / (HEAT_STEPS - 1.0));
        scene_box(canvas->scene, (Box){.rect = square}, colour);
        square.x += side;
    }
}

void legend_draw(Canvas *canvas, const Legend *legend)
{
    const Style style = canvas->styles.detail;
    const double gap = canvas->lengths->gap;
    const double height = style_leading(style);
    const double pitch = ceil(height + gap / 2);
    double x = canvas->left;
    LIST_EACH (key, *legend) {
        const double indent = key_width(canvas, key, height) + ceil(gap / 3);
        const Fit fit = canvas_fit(canvas, style, canvas_room(canvas) - indent);
        const char *label = fit_name(&fit, key->label);
        const double width = indent + canvas_measure(canvas, label, style);
        if (x > canvas->left && x + width > canvas->right) {
            x = canvas->left;
            canvas->y += pitch;
        }
        const Rect rect = {x, canvas->y + floor(gap / 4), key_width(canvas, key, height), height};
        draw_key(canvas, key, rect);
        canvas_text(canvas, label, style, ALIGN_LEFT, (Point){x + indent, rect_centre(rect).y});
        x += ceil(width + gap);
    }
    canvas->y += pitch;
}
