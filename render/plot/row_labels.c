#include "plot/row_labels.h"

#include <math.h>

enum {
    MOST_LINES = 2,
    MOST_NARROW_LINES = 3,
};

static Strings *wrap(const Fit *fit, const Strings *labels, size_t most)
{
    const Strings shortened = fit_names(fit, labels);
    Strings *wrapped = ARENA_ARRAY(fit->arena, Strings, labels->count);
    for (size_t i = 0; i < labels->count; i++) {
        if (most == 1 || !fit_words(fit, labels->items[i], most, &wrapped[i])) {
            wrapped[i] = (Strings){.items = &shortened.items[i], .count = 1};
        }
    }
    return wrapped;
}

Strings *row_labels_wrap(const Fit *fit, const Strings *labels)
{
    return wrap(fit, labels, MOST_LINES);
}

Strings *row_labels_fit(const Canvas *canvas, const Fit *fit, const Strings *names)
{
    return wrap(fit, names, canvas->scene->width < CHART_NARROW_WIDTH ? MOST_NARROW_LINES : 1);
}

double row_labels_width(const Canvas *canvas, const Strings *wrapped, size_t count, Style style)
{
    double width = 0;
    for (size_t i = 0; i < count; i++) {
        width = fmax(width, canvas_widest(canvas, &wrapped[i], style));
    }
    return width;
}

double row_labels_extra(const Strings *lines, Style style)
{
    return style_leading(style) * fmax((double)lines->count - 1, 0);
}
