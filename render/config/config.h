/* proofsheet.json, as schema/config.schema.json describes it. Its paths are made usable here. */
#ifndef CONFIG_CONFIG_H
#define CONFIG_CONFIG_H

#include "cli/figure_flags.h"
#include "site/site.h"
#include "syntax/document.h"
#include "views/value/value.h"

#define CONFIG_DEFAULT_DOCUMENT "README.md"

/* One figure: a chart, a table or a value. */
typedef struct {
    const json_t *json;
    const char *name;
    const View *view; /* NULL for a value, which has one of the next two */
    ValueName value;
    const char *pointer;
    bool is_table;
    Strings inputs; /* the files and folders that its patterns match */
    Strings outputs;
    Strings themes;
    FigureRequest request;
} FigureConfig;

typedef struct {
    const Document *document;
    const char *base_url; /* of its folder; may be NULL */
    Strings documents;
    LIST(FigureConfig *) figures;
} Config;

/* NULL, with diagnostics, if it is not valid. */
const Config *config_read(Arena *arena, const char *path, size_t max_input,
                          Diagnostics *diagnostics);

/* schema/config.schema.json, with its views and its figures' options taken from their tables. */
const Document *config_schema(Arena *arena, Diagnostics *diagnostics);

/* Adds a figure's `own` diagnostics to `all`, each once. What has no place is placed at the figure.
 */
void config_pass_on(const Config *config, const FigureConfig *figure, const Diagnostics *own,
                    Diagnostics *all);

/* A path in a config, as seen from the working folder. */
const char *config_resolve(Arena *arena, const char *config, const char *path);

/* What a pattern in a config matches, sorted, as seen from the working folder. */
Strings config_match(Arena *arena, const char *config, const char *pattern);

typedef LIST(const FigureConfig *) FigureConfigs;

/*
 * Adds its inputs, figures, headings and texts to a site that has only its look, and perhaps a
 * title. Returns the config of each of the site's figures. Faults are in the look's diagnostics.
 */
FigureConfigs site_config_apply(Arena *arena, const Config *config, size_t max_input, Site *site);

#endif
