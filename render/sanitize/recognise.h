/* Recognising each kind of leak, other than a path, in a value or in running text. */
#ifndef SANITIZE_RECOGNISE_H
#define SANITIZE_RECOGNISE_H

#include "sanitize/keys.h"
#include "sanitize/placeholder.h"
#include "sanitize/prose.h"

/* address.c: each of these is empty if there is none. */

/* The e-mail address that starts at `at`, unless its domain is reserved. `sign` is the next "@". */
Bytes address_read_email(const char *text, const char *at, const char *sign);

/* The address in a private network that starts at `at`: 192.168.0.7, fd00::7 or ip-10-0-0-7. */
Bytes address_read_private_ip(const char *text, const char *at);

/* The web address that starts at `at`. */
Bytes address_read_web(const char *at);

/* host_name.c: which declared values name a machine. */

bool host_name_is_key(const char *key);

/* Whether `key` declares a host, and `value` is no version, date or name that any machine has. */
bool host_name_is_declared(const char *key, const char *value);

/* Whether it is spelt as a host's name is, and is none of those. */
bool host_name_is_valid(const char *name);

/* Whether it is a word that tests and benchmarks are named with too, such as "build". */
bool host_name_is_common_word(const char *name);

/* Playwright states "chromium" or "Mobile Safari" as a suite's host. */
bool host_name_is_browser(Bytes name);

/* "box-7" for "box-7.example.com". NULL if there is none, or it may be an ordinary word. */
const char *host_name_short(Arena *arena, const char *name);

/* user_name.c: which declared values name a person or a person's account. */

/*
 * "jo" in OFFICE\jo, and "Jo Doe" in Jo Doe <jo@example.com>. Empty for what is no name, and for
 * an account that any machine has.
 */
Bytes user_name_in(Bytes value);

/* "jo" for a home folder such as /u/jo. Empty for one such as /app or /github/home. */
Bytes user_name_in_home(Bytes folder);

/* The next name that a known tool has written, as in pytest-of-jo, from `at` on. Or NULL data. */
Bytes user_name_in_log(const char *at);

/* secret.c: passwords and tokens, known by their key, their place in a URL, or their shape. */

/* Whether a value under a key of that kind is one: not "true", "***" or a small number. */
bool secret_is_value(KeyMeaning kind, Bytes value);

/*
 * The secret that starts at `at` in `text`, or that the "=", ":" or option there introduces. Empty
 * if there is none. In a name, such as Lex/token=comma, a key alone is not evidence enough.
 */
Bytes secret_read(const char *text, const char *at, bool is_name);

/* Whether it is so unlike a word that it can be taken out wherever it stands. */
bool secret_is_distinctive(Bytes secret);

/* patterns.c: leaks that are known by what stands before them: a password on a well-known command
 * line, and a home folder in a URL. */

typedef struct {
    Bytes found;  /* empty if there is none */
    bool is_home; /* it is the name of a home folder, not a password */
} PatternMatch;

/* The leak that the word at `at` in `text` leads up to. Only one thread may ask at a time. */
PatternMatch patterns_read(const char *text, const char *at);

#endif
