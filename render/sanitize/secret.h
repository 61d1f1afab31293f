/* Passwords and tokens, known by their key, by their place in a URL, or by their shape. */
#ifndef SANITIZE_SECRET_H
#define SANITIZE_SECRET_H

#include "sanitize/keys.h"

/* Whether a value under a key of that kind is one: not "true", "***" or a small number. */
bool secret_is_value(KeyMeaning kind, Bytes value);

/*
 * The secret that starts at `at` in `text`, or that the "=", ":" or option there introduces. Empty
 * if there is none. In a name, such as Lex/token=comma, a key alone is not evidence enough.
 */
Bytes secret_read(const char *text, const char *at, bool is_name);

/* Whether it is so unlike a word that it can be taken out wherever it stands. */
bool secret_is_distinctive(Bytes secret);

#endif
