#include "tools/readme_init.h"

#include "base/files.h"
#include "base/tree.h"
#include "output/stamp.h"
#include "publish/exhibit.h"
#include "publish/file_name.h"
#include "publish/markers.h"
#include "publish/survey.h"
#include "tools/readme_config.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define DOCUMENT "README.md"

/* The charts that get a table too, and what that is called. */
static const struct {
    const char *chart;
    const char *name;
} companion_tables[] = {{"live", "scores"}, {"compare", "changes"}};

typedef struct {
    Arena *arena;
    const char *config;
    Names names;
    Strings figures; /* as JSON */
} Plan;

static const char *from_config(const Plan *plan, const char *path)
{
    return tree_relative(plan->arena, tree_parent(plan->arena, plan->config), path);
}

/* A pattern takes in later reports too. NULL if it would take in anything that it should not. */
static const char *find_pattern(const Plan *plan, const Site *site, const Exhibit *exhibit)
{
    const char *extension = strrchr(exhibit->dataset.reports.items[0]->source->name, '.');
    const char *folder = from_config(plan, site->folder);
    if (!extension || strpbrk(folder, "*?[\\") || exhibit->chart->part == PART_RANKING ||
        !text_equal(exhibit->name, exhibit->chart->name) || text_equal(folder, ".")) {
        return NULL;
    }
    LIST_EACH (report, site->dataset->reports) {
        if (!g_str_has_suffix((*report)->source->name, extension)) {
            return NULL;
        }
    }
    const char *pattern = arena_printf(plan->arena, "%s/*%s", folder, extension);
    const size_t matches = config_match(plan->arena, plan->config, pattern).count;
    return matches == site->dataset->reports.count ? pattern : NULL;
}

static json_t *list_inputs(const Plan *plan, const Site *site, const Exhibit *exhibit)
{
    const char *pattern =
        site->is_whole ? from_config(plan, site->folder) : find_pattern(plan, site, exhibit);
    if (pattern) {
        return json_pack("[s]", pattern);
    }
    json_t *inputs = json_array();
    LIST_EACH (report, exhibit->dataset.reports) {
        json_array_append_new(inputs, json_string(from_config(plan, (*report)->source->name)));
    }
    return inputs;
}

/* Whether a figure of that name would replace a picture that we did not draw. */
static bool would_overwrite(const Plan *plan, const char *name)
{
    static const char *const suffixes[] = {"", "-dark"};
    Arena *arena = plan->arena;
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        const char *path = config_resolve(
            arena, plan->config, arena_printf(arena, "assets/%s%s.svg", name, suffixes[i]));
        Bytes content;
        if (g_file_test(path, G_FILE_TEST_EXISTS) &&
            !(files_read(arena, path, SOURCE_DEFAULT_LIMIT, &content, diagnostics_new(arena)) &&
              stamp_read(arena, PICTURE_SVG, content))) {
            return true;
        }
    }
    return false;
}

static const char *take_name(Plan *plan, const Site *site, const char *name)
{
    if (names_find(&plan->names, name, NULL)) {
        name = arena_printf(plan->arena, "%s %s", name, file_name_last(site->folder));
    }
    const char *slug = file_name_slug(plan->arena, name);
    for (size_t number = 2; names_find(&plan->names, slug, NULL) || would_overwrite(plan, slug);
         number++) {
        slug = file_name_slug(plan->arena, arena_printf(plan->arena, "%.60s %zu", name, number));
    }
    names_add(&plan->names, slug);
    return slug;
}

/* `kind` is "chart" or "table". */
static void add_figure(Plan *plan, const Site *site, const Exhibit *exhibit, const char *kind,
                       const char *name)
{
    const Selection *selection = &exhibit->options.selection;
    const Report *tasks = exhibit->dataset.task_list;
    name = take_name(plan, site, name);
    json_t *figure = json_pack("{s:s, s:s, s:o}", "name", name, kind, exhibit->chart->name,
                               "inputs", list_inputs(plan, site, exhibit));
    if (tasks) {
        json_object_set_new(figure, "tasks", json_string(from_config(plan, tasks->source->name)));
    }
    if (selection->group) {
        json_object_set_new(figure, "group", json_true());
    }
    if (exhibit->options.scale_each) {
        json_object_set_new(figure, "scale-each", json_true());
    }
    if (selection->depth > 0) {
        json_object_set_new(figure, "depth", json_integer((json_int_t)selection->depth));
    }
    if (selection->top > 0) {
        json_object_set_new(figure, "top", json_integer((json_int_t)selection->top));
    }
    if (text_equal(kind, "table") && exhibit->chart->part == PART_COMPARABLE &&
        exhibit->dataset.reports.count == 1) {
        json_object_set_new(figure, "only", json_string("differences"));
    }
    if (text_equal(kind, "chart")) {
        json_object_set_new(figure, "output", json_sprintf("assets/%s.svg", name));
        json_object_set_new(figure, "themes", json_pack("[s, s]", "light", "dark"));
    }
    LIST_PUSH(plan->arena, plan->figures, arena_adopt(plan->arena, json_dumps(figure, 0), free));
    json_decref(figure);
}

static void add_site(Plan *plan, const Site *site)
{
    const Exhibits exhibits = exhibits_plan(plan->arena, site->dataset);
    LIST_EACH (exhibit, exhibits) {
        add_figure(plan, site, exhibit, "chart", exhibit->name);
        for (size_t i = 0; i < G_N_ELEMENTS(companion_tables); i++) {
            if (text_equal(companion_tables[i].chart, exhibit->chart->name)) {
                const char *rest = exhibit->name + strlen(exhibit->chart->name);
                add_figure(plan, site, exhibit, "table",
                           arena_printf(plan->arena, "%s%s", companion_tables[i].name, rest));
            }
        }
    }
}

static Bytes write_config(const Plan *plan)
{
    GString *text = arena_string(plan->arena);
    g_string_printf(text,
                    "{\n  \"documents\": [\"" DOCUMENT "\"],\n  \"figures\": [\n    %s\n  ]\n}\n",
                    strings_join(plan->arena, &plan->figures, ",\n    "));
    return bytes_of(text);
}

/* The document, with a section at its end for the figures that it has no place for yet. */
static Bytes add_markers(const Tool *tool, const Plan *plan, const char *path)
{
    Arena *arena = tool->arena;
    struct stat status;
    const bool has_text = stat(path, &status) == 0 && status.st_size > 0;
    const Source *source =
        has_text ? source_read(arena, path, tool->max_input, tool->diagnostics) : NULL;
    const Regions regions = source ? markers_find(arena, source, tool->diagnostics) : (Regions){0};
    GHashTable *placed = arena_table(arena);
    LIST_EACH (region, regions) {
        g_hash_table_add(placed, (char *)region->name);
    }
    GString *text = g_string_append(arena_string(arena), source ? source->text.data : "");
    const char *line_end = markers_line_end(text->str, 0);
    bool needs_heading = regions.count == 0;
    LIST_EACH (name, plan->names.list) {
        if (g_hash_table_contains(placed, *name)) {
            continue;
        }
        if (text->len > 0 && !g_str_has_suffix(text->str, "\n")) {
            g_string_append(text, line_end);
        }
        if (needs_heading) {
            g_string_append_printf(text, "%s## Benchmarks%s", text->len > 0 ? line_end : "",
                                   line_end);
            needs_heading = false;
        }
        g_string_append_printf(text, "%s%s", line_end, markers_pair(arena, *name, line_end));
    }
    return source ? source_encode(arena, source, bytes_of(text)) : bytes_of(text);
}

Outputs readme_init(Tool *tool, const char *config)
{
    Arena *arena = tool->arena;
    Outputs outputs = {0};
    if (g_file_test(config, G_FILE_TEST_EXISTS) || strings_contain(&tool->inputs, "-")) {
        diagnostics_report(tool->diagnostics, NULL, RULE_USAGE,
                           "--init needs files or folders, and a config that does not exist yet; "
                           "remove %s, or name another with --config",
                           config);
        return outputs;
    }
    if (tool->inputs.count == 0) {
        LIST_PUSH(arena, tool->inputs, tree_parent(arena, config));
    }
    Plan plan = {arena, config, .names = names_new(arena)};
    const Sites sites = survey_project(arena, &tool->inputs, tool->max_input, tool->diagnostics);
    LIST_EACH (site, sites) {
        add_site(&plan, site);
    }
    if (plan.figures.count == 0 && !tool_failed(tool)) {
        diagnostics_report(tool->diagnostics, tool->inputs.items[0], RULE_NO_INPUT,
                           "found no report to draw");
    }
    const char *document = config_resolve(arena, config, DOCUMENT);
    LIST_PUSH(arena, outputs, (Output){document, add_markers(tool, &plan, document)});
    LIST_PUSH(arena, outputs, (Output){config, write_config(&plan)});
    return outputs;
}
