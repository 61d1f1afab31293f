#include "tools/readme_figures.h"

#include "base/tree.h"
#include "publish/file_name.h"
#include "publish/shelf.h"
#include "scene/geometry.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Config *config;
    size_t max_input;
    Diagnostics *diagnostics;
    Shelf *shelf;
    Typesetter *typesetter; /* NULL until there is a chart */
    GHashTable *themes;     /* by name */
    GHashTable *taken;      /* a set of resolved paths that are spoken for */
} Workshop;

static const Theme *find_theme(Workshop *shop, const char *name)
{
    if (!g_hash_table_contains(shop->themes, name)) {
        const Theme *theme = theme_load(shop->arena, name, shop->max_input, shop->diagnostics);
        g_hash_table_insert(shop->themes, (char *)name, (Theme *)theme);
    }
    return g_hash_table_lookup(shop->themes, name);
}

static void claim_path(Workshop *shop, const Recipe *recipe, const char *path)
{
    if (!g_hash_table_add(shop->taken, (char *)tree_resolve(shop->arena, path))) {
        place_report(shop->config->document, place_of(recipe->json), RULE_CONFIG_FIGURE,
                     "%s is already a document or another output", path);
    }
}

/* assets/matrix-dark.svg */
static const char *themed(Arena *arena, const char *path, const char *theme)
{
    const char *extension = strrchr(path, '.');
    return arena_printf(arena, "%.*s-%s%s", (int)(extension - path), path,
                        file_name_stem(arena, theme), extension);
}

static void plan_files(Workshop *shop, Product *product, const Scene *scene, const char *suffix)
{
    const Recipe *recipe = product->recipe;
    LIST_EACH (output, recipe->outputs) {
        PictureFormat format = PICTURE_SVG;
        picture_format_of(*output, &format);
        Pictures pictures = {0};
        picture_plan(shop->arena, &pictures, scene,
                     suffix ? themed(shop->arena, *output, suffix) : *output, format,
                     &recipe->chart_request.picture, shop->diagnostics);
        LIST_EACH (picture, pictures) {
            claim_path(shop, recipe, picture->path);
            LIST_PUSH(shop->arena, product->pictures, *picture);
        }
        if (output == recipe->outputs.items) {
            LIST_PUSH(shop->arena, product->shown, pictures);
        }
    }
}

static void make_chart(Workshop *shop, Product *product, const Dataset *dataset, Studio studio,
                       const Selection *selection)
{
    const Recipe *recipe = product->recipe;
    ChartOptions options = recipe->chart_request.chart;
    options.selection = *selection;
    if (!shop->typesetter) {
        shop->typesetter = typesetter_new(shop->arena, shop->diagnostics);
    }
    studio.typesetter = shop->typesetter;
    LIST_EACH (name, recipe->themes) {
        studio.theme = find_theme(shop, *name);
        const Scene *scene = studio.theme && studio.typesetter
                                 ? chart_draw(recipe->chart, &studio, dataset, &options)
                                 : NULL;
        if (!scene) {
            return;
        }
        geometry_warn(scene, studio.diagnostics);
        plan_files(shop, product, scene, name == recipe->themes.items ? NULL : *name);
    }
}

static void make_table(Workshop *shop, Product *product, const Dataset *dataset, Studio studio,
                       const Selection *selection)
{
    const Recipe *recipe = product->recipe;
    TableOptions options = recipe->table_request.table;
    options.selection = *selection;
    const Table *table = table_build(recipe->table, &(Voice){shop->arena, studio.wording}, dataset,
                                     &options, studio.diagnostics);
    if (!table) {
        return;
    }
    product->markdown = table_write(shop->arena, table, TABLE_MARKDOWN).data;
    LIST_EACH (output, recipe->outputs) {
        TableFormat format = TABLE_MARKDOWN;
        table_format_of(*output, &format);
        claim_path(shop, recipe, *output);
        dataset_refuse_overwriting(dataset, *output, studio.diagnostics);
        LIST_PUSH(shop->arena, product->files,
                  (Output){*output, table_write(shop->arena, table, format)});
    }
}

/* What has no place of its own is placed at the figure, and each thing is said once. */
static void pass_on(const Workshop *shop, const Recipe *recipe, const Diagnostics *own)
{
    GHashTable *said = arena_table(shop->arena);
    LIST_EACH (diagnostic, own->kept) {
        if (diagnostic->rule == RULE_PASSED_OVER ||
            !g_hash_table_add(said, (char *)diagnostic->message)) {
            continue;
        }
        if (diagnostic->file) {
            diagnostics_add(shop->diagnostics, diagnostic);
        } else {
            const Rule rule =
                diagnostic->rule == RULE_USAGE ? RULE_CONFIG_FIGURE : diagnostic->rule;
            place_report(shop->config->document, place_of(recipe->json), rule, "%s",
                         diagnostic->message);
        }
    }
}

static Product make(Workshop *shop, const Recipe *recipe)
{
    Product product = {.recipe = recipe};
    SelectRequest select =
        recipe->chart ? recipe->chart_request.select : recipe->table_request.select;
    select.read.wanted = recipe->chart ? recipe->chart->part : recipe->table->part;
    select.selection.criteria.operands = recipe->inputs;
    Studio studio = {.arena = shop->arena, .diagnostics = diagnostics_new(shop->arena)};
    studio.wording = select_flags_settle(shop->arena, &select, shop->max_input, studio.diagnostics);
    const Dataset *dataset =
        shelf_take(shop->shelf, &recipe->inputs, &select.read,
                   recipe->chart ? recipe->chart->needs : recipe->table->needs);
    if (dataset && studio.wording) {
        (recipe->chart ? make_chart : make_table)(shop, &product, dataset, studio,
                                                  &select.selection);
    }
    pass_on(shop, recipe, studio.diagnostics);
    return product;
}

Products readme_make_figures(Arena *arena, const Config *config, size_t max_input,
                             Diagnostics *diagnostics)
{
    const char *path = config->document->source->name;
    Workshop shop = {
        .arena = arena,
        .config = config,
        .max_input = max_input,
        .diagnostics = diagnostics,
        .shelf = shelf_new(arena, tree_parent(arena, path), max_input, diagnostics),
        .themes = arena_table(arena),
        .taken = arena_table(arena),
    };
    g_hash_table_add(shop.taken, (char *)tree_resolve(arena, path));
    LIST_EACH (document, config->documents) {
        g_hash_table_add(shop.taken, (char *)tree_resolve(arena, *document));
    }
    Products products = {0};
    LIST_EACH (recipe, config->recipes) {
        const Product product = make(&shop, *recipe);
        LIST_PUSH(arena, products, product);
    }
    return products;
}
