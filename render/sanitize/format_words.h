/* The words that the formats give a meaning to, gathered from their table and their schemas. */
#ifndef SANITIZE_FORMAT_WORDS_H
#define SANITIZE_FORMAT_WORDS_H

#include <stdbool.h>

/* A key, status or other fixed word. The first call reads the schemas, so ask it last. */
bool format_words_contain(const char *text);

#endif
