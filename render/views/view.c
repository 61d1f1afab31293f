#include "views/view.h"

#include "views/chosen_columns.h"

#define VIEW_ADDRESS(name) &name##_view,
const View *const views[] = {VIEWS(VIEW_ADDRESS) NULL};

const View *view_named(const char *name)
{
    const View *const *view = views;
    while (*view && !text_equal((*view)->name, name)) {
        view++;
    }
    return *view;
}

Suitability view_accepts(const View *view, const Report *report, const ViewOptions *options)
{
    return report->runs_by == BY_COMMIT && view->history == HISTORY_UNUSED
               ? SUITS_NOT
               : view->accepts(report, options);
}

Suitability view_suitability(const View *view, const Dataset *dataset, const ViewOptions *options)
{
    Suitability best = SUITS_NOT;
    LIST_EACH (report, dataset->reports) {
        best = MAX(best, view_accepts(view, *report, options));
    }
    return best;
}

const View *view_usual(const Dataset *dataset, const ViewOptions *options)
{
    const View *best = views[0];
    for (const View *const *view = views; *view; view++) {
        if (view_suitability(*view, dataset, options) > view_suitability(best, dataset, options)) {
            best = *view;
        }
    }
    return best;
}

/* Else the very subjects that it was meant to leave out would be all that is shown. */
static bool check_filter(const View *view, const Dataset *dataset, const ViewInput *input)
{
    const Selection *selection = &input->options->selection;
    if (!selection->filter || (view != &matrix_view && view != &live_view)) {
        return true;
    }
    bool has_task = false;
    bool has_subject = false;
    LIST_EACH (report, dataset->reports) {
        LIST_EACH (run, (*report)->runs) {
            has_subject |= selection_admits(selection, (*run)->subject, NULL);
            for (size_t i = 0; !has_task && i < (*run)->results.count; i++) {
                const Task *task = (*run)->results.items[i].task;
                has_task = selection_admits(selection, task->id, task_text(task, TASK_CATEGORY)) ||
                           (task_text(task, TASK_ITEM) &&
                            selection_admits(selection, task_text(task, TASK_ITEM), NULL));
            }
        }
    }
    if (has_subject && !has_task && !dataset->task_list) {
        diagnostics_report(input->diagnostics, NULL, RULE_NO_INPUT,
                           "--filter chooses the tasks of a %s figure, but matches only subjects",
                           view->name);
        return false;
    }
    return true;
}

const Dataset *view_select(Arena *arena, const View *view, const ViewInput *input)
{
    const Suitability best = view_suitability(view, input->dataset, input->options);
    Dataset *selected = ARENA_NEW(arena, Dataset);
    selected->task_list = input->dataset->task_list;
    LIST_EACH (each, input->dataset->reports) {
        const Report *report = *each;
        if (best == SUITS_NOT) {
            diagnostics_report(
                input->diagnostics, report->source->name, RULE_NO_INPUT,
                "this is a %s, but expected %s%s", report->kind, view->needs,
                report->runs_by == BY_COMMIT
                    ? "; render-trend draws a history, and report-compare takes one with --history"
                    : "");
        } else if (view_accepts(view, report, input->options) == best) {
            LIST_PUSH(arena, selected->reports, report);
        } else if (report != selected->task_list || !view->uses_task_list) {
            diagnostics_report(input->diagnostics, report->source->name, RULE_PASSED_OVER,
                               "passed over this %s", report->kind);
        }
    }
    return best == SUITS_NOT || !check_filter(view, selected, input) ? NULL : selected;
}

const Figure *figure_of_selected(Arena *arena, const View *view, const ViewInput *input)
{
    Figure *figure = ARENA_NEW(arena, Figure);
    *figure = (Figure){view, *input->dataset, .options = *input->options};
    return view->build(arena, &(ViewInput){&figure->dataset, &figure->options, input->diagnostics},
                       figure)
               ? figure
               : NULL;
}

const Figure *figure_build(Arena *arena, const View *view, const ViewInput *input)
{
    const ViewInput selected = {view_select(arena, view, input), input->options,
                                input->diagnostics};
    return selected.dataset ? figure_of_selected(arena, view, &selected) : NULL;
}

const Scene *figure_draw(const Figure *figure, const RenderContext *render, double width)
{
    if (!figure) {
        return NULL;
    }
    CanvasOptions options = figure->options.canvas;
    options.width = width > 0 ? width : options.width;
    Canvas canvas = canvas_new(render, options);
    return figure->view->draw(&canvas, figure) ? canvas.scene : NULL;
}

const Table *figure_tabulate(const Figure *figure, const TextContext *context,
                             Diagnostics *diagnostics)
{
    if (!figure) {
        return NULL;
    }
    Table *table = table_new(context, figure->view->name);
    table->context.decimals = figure->options.canvas.caption.decimals;
    figure->view->tabulate(table, figure);

    const CaptionOptions *own = &figure->options.canvas.caption;
    Caption *caption = &table->caption;
    caption->title = own->title ? own->title : caption->title;
    if (own->subtitle) {
        LIST_CLEAR(caption->subtitle);
        LIST_PUSH(context->arena, caption->subtitle, own->subtitle);
    }
    LIST_EACH (note, own->notes) {
        LIST_PUSH(context->arena, caption->notes, *note);
    }
    if (!table_choose_columns(table, &figure->options.columns, diagnostics)) {
        return NULL;
    }
    table_finish(table);
    return table;
}

const char *view_history_family(const Report *history)
{
    const Run *first = history->runs.items[0];
    LIST_EACH (run, history->runs) {
        if (!text_equal((*run)->commit, first->commit) ||
            (!first->commit && !text_equal((*run)->time, first->time))) {
            return "";
        }
    }
    return "history";
}

void view_warn_unused(Diagnostics *diagnostics, bool is_unused, const char *option,
                      const char *reason)
{
    if (is_unused) {
        diagnostics_report(diagnostics, NULL, RULE_OPTION_UNUSED, "--%s changes nothing: %s",
                           option, reason);
    }
}
