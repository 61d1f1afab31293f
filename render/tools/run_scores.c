#include "tools/run_scores.h"

#include "base/path.h"
#include "load/load.h"
#include "views/view.h"

void run_scores_show(Tool *tool, const SuiteFile *suite, const char *folder)
{
    Arena *arena = tool->arena;
    Strings reports = {0};
    LIST_EACH (subject, suite->subjects) {
        LIST_PUSH(arena, reports, path_join(arena, folder, suite_report_name(arena, subject)));
    }
    const ReadOptions options = {.tasks = path_join(arena, folder, SUITE_TASKS_FILE)};
    Loader loader = loader_new(arena, G_MAXSSIZE, tool->diagnostics);
    const Dataset *dataset = load(&loader, &reports, &options);
    if (!dataset) {
        return;
    }
    const TextContext context = {arena, .wording = wording_load(arena, NULL, tool->diagnostics)};
    const ViewInput input = {dataset, &(ViewOptions){.canvas.caption.title = "Scores"},
                             tool->diagnostics};
    const Table *table =
        figure_tabulate(figure_build(arena, &live_view, &input), &context, tool->diagnostics);
    if (table) {
        table_append_plain(arena, tool->result, table);
    }
}
