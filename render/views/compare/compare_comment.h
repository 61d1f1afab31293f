/* A gate's outcome in GitHub's Markdown: the verdict, what got worse, and the rest folded away. */
#ifndef VIEWS_COMPARE_COMPARE_COMMENT_H
#define VIEWS_COMPARE_COMPARE_COMMENT_H

#include "views/compare/compare_text.h"

enum {
    /* In bytes. Of a comment's 65,536 characters, this leaves some to whoever posts it. */
    COMMENT_MOST = 65000
};

/* `warnings` are what else bears on the verdict. */
Bytes comparison_comment(const TextContext *context, const Comparison *comparison,
                         const GateFailures *gate_failures, const Strings *warnings,
                         bool has_passed);

#endif
