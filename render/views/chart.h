/* The charts. Each turns a part of the model into a scene, and knows no file format. */
#ifndef VIEWS_CHART_H
#define VIEWS_CHART_H

#include "model/report.h"
#include "scene/scene.h"
#include "scene/theme.h"
#include "scene/wording.h"

enum {
    CHART_DEFAULT_WIDTH = 880,
    CHART_LEAST_WIDTH = 400,
    CHART_MOST_WIDTH = 8000,
};

typedef enum {
    AXIS_AUTO,
    AXIS_LINEAR,
    AXIS_LOG,
} AxisKind;

#define AXIS_CHOICES "auto|linear|log"

/* Zeroed, these are the defaults. */
typedef struct {
    const char *title;
    const char *subtitle;
    Strings notes;
    size_t width;
    const char *highlight;
    Selection selection;
    bool breakdown;
    bool scale_each;
    AxisKind axis;
} ChartOptions;

/* What drawing takes, besides the data. Scenes are made in the arena. */
typedef struct {
    Arena *arena;
    Typesetter *typesetter;
    const Theme *theme;
    const Wording *wording;
    Diagnostics *diagnostics;
} RenderContext;

typedef struct Canvas Canvas;

typedef struct {
    const char *name;  /* also the default output's */
    Part part;         /* what it draws */
    const char *needs; /* the same, for messages */
    /* False, with a diagnostic, if the data cannot be drawn. */
    bool (*draw)(Canvas *canvas, const Dataset *dataset);
} Chart;

bool draw_compare(Canvas *canvas, const Dataset *dataset);
bool draw_leaderboard(Canvas *canvas, const Dataset *dataset);
bool draw_live(Canvas *canvas, const Dataset *dataset);
bool draw_matrix(Canvas *canvas, const Dataset *dataset);
bool draw_perf(Canvas *canvas, const Dataset *dataset);

/* Ends with a NULL name. The first for each part is that part's usual chart. */
extern const Chart chart_table[];

const Chart *chart_named(const char *name);

/* The first chart that the dataset has something for, or NULL. */
const Chart *chart_usual(const Dataset *dataset);

/* The dataset must have the chart's part. NULL, with a diagnostic, if it cannot be drawn. */
const Scene *chart_draw(const Chart *chart, const RenderContext *render, const Dataset *dataset,
                        const ChartOptions *options);

#endif
