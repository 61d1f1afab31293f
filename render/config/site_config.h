/* The site that proofsheet.json describes. */
#ifndef CONFIG_SITE_CONFIG_H
#define CONFIG_SITE_CONFIG_H

#include "config/readme_config.h"
#include "site/site.h"

typedef LIST(const FigureConfig *) FigureConfigs;

/*
 * Adds its inputs, figures, headings and texts to a site that has only its look, and perhaps a
 * title. Returns the config of each of the site's figures. Faults are in the look's diagnostics.
 */
FigureConfigs site_config_apply(Arena *arena, const Config *config, size_t max_input, Site *site);

#endif
