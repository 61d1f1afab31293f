/* The words that people and judges write for statuses, in a table or a log. */
#ifndef FORMATS_STATUS_WORDS_H
#define FORMATS_STATUS_WORDS_H

#include "base/list.h"
#include "model/status.h"

/* In any case, and with spaces, hyphens or underscores: "Wrong Answer". Ticks and booleans aside.
 */
bool status_words_read(const char *text, Status *status);

/* The same for true, yes, a tick and their opposites. */
bool status_words_read_boolean(const char *text, Status *status);

/* By what --status-word says, each as WORD=STATUS. */
bool status_words_read_own(const Strings *own, const char *text, Status *status);

/* NULL, or what is wrong with one of those. */
const char *status_words_misuse(Arena *arena, const Strings *own);

/* Why `text` is refused, and what would settle it. */
const char *status_words_explain(Arena *arena, const char *text);

#endif
