/* One trend as a small plot: its points, its levels, and a label for each change. */
#ifndef VIEWS_TREND_TREND_PANEL_H
#define VIEWS_TREND_TREND_PANEL_H

#include "plot/frame.h"
#include "views/trend/trend_caption.h"

typedef struct {
    Canvas *canvas;
    const Timeline *timeline;
    const Trend *trend;
    const char *name; /* fitted to its width */
    bool names_metric;
    double indent; /* of the plot; the widest of trend_panel_indent, so that all line up */
    size_t lanes;  /* of labels; the most of trend_panel_lanes in its row */
    Rect rect;
} TrendPanel;

/* Each of these needs only what is set before it in the struct, and the width. */
double trend_panel_indent(const TrendPanel *panel);
size_t trend_panel_lanes(const TrendPanel *panel);

/* All but the plot itself. */
double trend_panel_trim(const TrendPanel *panel);

void trend_panel_draw(const TrendPanel *panel);

/* What stands for such a change, or for a change of environment if `shift` is NULL. */
Key trend_panel_key(const Canvas *canvas, const Shift *shift);

#endif
