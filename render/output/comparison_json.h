/* A whole comparison for programs, as schema/comparison.schema.json describes. */
#ifndef OUTPUT_COMPARISON_JSON_H
#define OUTPUT_COMPARISON_JSON_H

#include "model/caption_compare.h"

/* Without a final line break. `ok` is the gate's verdict. */
const char *comparison_json(const TextContext *voice, const Comparison *comparison, bool ok);

#endif
