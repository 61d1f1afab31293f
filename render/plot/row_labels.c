#include "plot/row_labels.h"

#include <math.h>

enum {
    MOST_LINES = 2
};

Strings *row_labels_wrap(const Fit *fit, const Strings *labels)
{
    const Strings shortened = fit_names(fit, labels);
    Strings *wrapped = ARENA_ARRAY(fit->arena, Strings, labels->count);
    for (size_t i = 0; i < labels->count; i++) {
        if (!fit_words(fit, labels->items[i], MOST_LINES, &wrapped[i])) {
            wrapped[i] = (Strings){.items = &shortened.items[i], .count = 1};
        }
    }
    return wrapped;
}

double row_labels_width(const Canvas *canvas, const Strings *wrapped, size_t count)
{
    double width = 0;
    for (size_t i = 0; i < count; i++) {
        width = fmax(width, canvas_widest(canvas, &wrapped[i], canvas->styles.label));
    }
    return width;
}
