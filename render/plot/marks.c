#include "plot/marks.h"

#include <math.h>

Rect marks_slot(const Scale *x, Rect band, double height)
{
    const double left = x->zero.present ? x->zero.value : x->start;
    return (Rect){left, round(rect_centre(band).y - height / 2), x->end - left, height};
}

void marks_draw_bar(const Canvas *canvas, const Scale *x, Rect slot, double value, Colour colour)
{
    const double zero = scale_position(x, 0);
    const double length = fmax(fabs(scale_position(x, value) - zero), canvas->lengths->stroke);
    const Rect bar = {value < 0 ? zero - length : zero, slot.y, length, slot.height};
    scene_box(canvas->scene, (Box){bar, .radius = value == 0 ? 0 : canvas->lengths->radius},
              colour);
}

void marks_draw_range(const Canvas *canvas, const Scale *x, Rect slot, double low, double high,
                      Colour colour)
{
    const double width = canvas->lengths->stroke * 3 / 4;
    const double reach = canvas->lengths->dot_radius * 3 / 4;
    const double middle = rect_centre(slot).y;
    const double ends[] = {scale_position(x, low), scale_position(x, high)};
    scene_path(canvas->scene, PATH(width, {ends[0], middle}, {ends[1], middle}), colour);
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        scene_path(canvas->scene, PATH(width, {ends[i], middle - reach}, {ends[i], middle + reach}),
                   colour);
    }
}

void marks_draw_vacancy(const Canvas *canvas, Rect slot, const char *words)
{
    const double inset = canvas->lengths->gap / 2;
    canvas_vacancy(canvas, slot);
    if (canvas_measure(canvas, words, canvas->styles.detail) + 2 * inset <= slot.width) {
        canvas_text(canvas, words, canvas->styles.detail, ALIGN_LEFT,
                    (Point){slot.x + inset, rect_centre(slot).y});
    }
}
