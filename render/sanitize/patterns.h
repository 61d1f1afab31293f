/* Leaks that are known by what stands before them: a password on a well-known command line, and a
 * home folder in a URL. */
#ifndef SANITIZE_PATTERNS_H
#define SANITIZE_PATTERNS_H

#include "base/text.h"

typedef struct {
    Bytes found;  /* empty if there is none */
    bool is_home; /* it is the name of a home folder, not a password */
} PatternMatch;

/* The leak that the word at `at` in `text` leads up to. Only one thread may ask at a time. */
PatternMatch patterns_read(const char *text, const char *at);

#endif
