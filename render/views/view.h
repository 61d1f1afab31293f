/* One View for each kind of figure. It turns a dataset into a scene or a table, never a file. */
#ifndef VIEWS_VIEW_H
#define VIEWS_VIEW_H

#include "model/dataset.h"
#include "model/selection.h"
#include "output/table.h"
#include "plot/canvas.h"

typedef enum {
    AXIS_AUTO,
    AXIS_LINEAR,
    AXIS_LOG,
} AxisKind;

#define AXIS_CHOICES "auto|linear|log"

/* Zeroed, these are the defaults. */
typedef struct {
    CanvasOptions canvas; /* a table takes only its caption */
    Selection selection;
    bool breakdown;
    bool scale_each;
    AxisKind axis;
    Strings columns; /* of a table, in place of its own */
    bool compares;   /* the inputs of a badge or a value are an old and a new side */
} ViewOptions;

/* Groups of options. tools/figure_flags.c says which options each has. */
typedef enum {
    TAKES_ORDER = 1 << 0,
    TAKES_FILTER = 1 << 1,
    TAKES_ONLY = 1 << 2,
    TAKES_GRID = 1 << 3,
    TAKES_BREAKDOWN = 1 << 4,
    TAKES_AGGREGATE = 1 << 5,
    TAKES_TIMINGS = 1 << 6,
    TAKES_CRITERIA = 1 << 7,
    TAKES_X = 1 << 8,
    TAKES_Y = 1 << 9,
    TAKES_INTERVALS = 1 << 10,
    TAKES_ATTEMPTS = 1 << 11,
    TAKES_PERIOD = 1 << 12,
    TAKES_LEAST_CHANGE = 1 << 13,
    /* These three depend on the output, not on the view. */
    TAKES_CAPTION = 1 << 14,
    TAKES_PICTURE = 1 << 15,
    TAKES_COLUMNS = 1 << 16,
} Takes;

typedef enum {
    SUITS_NOT,
    SUITS_IF_ASKED, /* and only where no report suits the view better */
    SUITS_WELL,
    SUITS_BEST, /* the options ask for this very view */
} Suitability;

/* What a view works on. Its reports all suit it, and there is at least one. */
typedef struct {
    const Dataset *dataset;
    const ViewOptions *options;
    Diagnostics *diagnostics;
} ViewInput;

typedef struct {
    const char *name;  /* also the default output's */
    const char *needs; /* what suits it, for messages */
    Takes options;
    bool uses_task_list;
    HistoryUse history; /* unless it has a use for one, no history suits it */
    Suitability (*accepts)(const Report *report, const ViewOptions *options);
    /* Both are false, with a diagnostic, if the data makes no such figure. */
    bool (*draw)(Canvas *canvas, const ViewInput *input);   /* NULL if it is only a table */
    bool (*tabulate)(Table *table, const ViewInput *input); /* NULL if it has no table */
    /*
     * For charts that nobody asked for by name. Reports of one family share a chart; "" gets one
     * to itself, and NULL none. `tailor` keeps it to a size that can be taken in, and
     * is false if it is not worth drawing after all. Either may be NULL.
     */
    const char *(*family)(Arena *arena, const Report *report, const ViewOptions *options);
    bool (*tailor)(const Dataset *dataset, ViewOptions *options);
} View;

/* In the order in which a reader would want them. */
#define VIEWS(X)                                                                                   \
    X(leaderboard)                                                                                 \
    X(live) X(matrix) X(compare) X(perf) X(scatter) X(trend) X(changes) X(commits) X(flaky) X(badge)

#define VIEW_DECLARATION(name) extern const View name##_view;
VIEWS(VIEW_DECLARATION)

/* Ends with NULL. */
extern const View *const views[];

/* NULL if there is none, and for NULL. */
const View *view_named(const char *name);

Suitability view_accepts(const View *view, const Report *report, const ViewOptions *options);

/* Of the report that suits it best. */
Suitability view_suitability(const View *view, const Dataset *dataset, const ViewOptions *options);

/* The first of those that the dataset suits best. */
const View *view_usual(const Dataset *dataset, const ViewOptions *options);

/* The reports that suit the view best, with a note on each other. NULL, with errors, if none does.
 */
const Dataset *view_select(Arena *arena, const View *view, const ViewInput *input);

/* These select for themselves. NULL, with a diagnostic, on failure. */
const Scene *view_draw(const View *view, const RenderContext *render, const Dataset *dataset,
                       const ViewOptions *options);
const Table *view_tabulate(const View *view, const TextContext *context, const ViewInput *input);

/* A file of many commits gets a chart to itself. Those of one, as in a folder of runs, share one.
 */
const char *view_history_family(const Report *history);

/* If `is_unused`, warns that the option changes nothing, and why. */
void view_warn_unused(const ViewInput *input, bool is_unused, const char *option,
                      const char *reason);

#endif
