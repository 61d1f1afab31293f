/* A comparison's caption, for its chart, its table and its JSON. */
#ifndef VIEWS_COMPARE_COMPARE_CAPTION_H
#define VIEWS_COMPARE_COMPARE_CAPTION_H

#include "views/compare/compare_text.h"

Caption caption_comparison(const TextContext *context, const Comparison *comparison);

/* Says how many rows are not shown. `shown` has one for each diff. */
void caption_add_unlisted(const TextContext *context, Caption *caption,
                          const Comparison *comparison, const DiffRows *shown);

#endif
