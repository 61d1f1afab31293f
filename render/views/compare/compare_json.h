/* A whole comparison for programs, as schema/comparison.schema.json describes. */
#ifndef VIEWS_COMPARE_COMPARE_JSON_H
#define VIEWS_COMPARE_COMPARE_JSON_H

#include "views/compare/compare_text.h"

/* Without a final line break. `ok` is the gate's verdict. */
const char *comparison_json(const TextContext *context, const Comparison *comparison, bool ok);

#endif
