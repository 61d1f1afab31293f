/* Thresholds as users write them: "5%" or "B/op=0", after --threshold or in proofsheet.json. */
#ifndef TOOLS_THRESHOLDS_H
#define TOOLS_THRESHOLDS_H

#include "model/selection.h"
#include "syntax/document.h"

/* Each is false, with a diagnostic, if one is not sound. `config` may be NULL. */
bool threshold_add(Arena *arena, MetricThresholds *thresholds, const char *typed,
                   Diagnostics *diagnostics);
bool thresholds_add_of_config(Arena *arena, MetricThresholds *thresholds, const Document *config,
                              Diagnostics *diagnostics);

#endif
