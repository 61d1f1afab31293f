/* Names to look for as whole words, in any case. Looking takes no longer for many than for one. */
#ifndef SANITIZE_WORD_MATCHER_H
#define SANITIZE_WORD_MATCHER_H

#include "base/rule.h"
#include "base/text.h"

typedef struct {
    Rule rule;
    const char *what;
    const char *placeholder; /* NULL for a word that is to be left alone */
    bool is_common;       /* it may be an ordinary word, so snake_case that holds it is another */
    bool may_be_numbered; /* digits after it are a part of it */
} WordRule;

typedef struct WordMatcher WordMatcher;

WordMatcher *word_matcher_new(Arena *arena);

/* A word that is there already keeps its first rule. */
void word_matcher_add(WordMatcher *matcher, const char *word, WordRule rule);

bool word_matcher_holds(const WordMatcher *matcher, const char *word);

/*
 * The longest word that starts at `at` in `text`, and its `end`; or NULL. In a file's name, an
 * underscore parts even common words.
 */
const WordRule *word_matcher_match(const WordMatcher *matcher, const char *text, const char *at,
                                   bool is_file_name, const char **end);

#endif
