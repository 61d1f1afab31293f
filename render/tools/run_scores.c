#include "tools/run_scores.h"

#include "base/path.h"
#include "load/load.h"
#include "views/tables.h"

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
    const TextContext context = {arena, wording_load(arena, NULL, tool->diagnostics)};
    const Selection everything = {0};
    Table *table = table_new(&context, "live");
    scores_tabulate(table, grid_build(arena, dataset, &everything), everything.order, false);
    table_finish(table);
    table_append_plain(arena, tool->result, table);
}
