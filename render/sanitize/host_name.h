/* Which declared values name a machine. */
#ifndef SANITIZE_HOST_NAME_H
#define SANITIZE_HOST_NAME_H

#include "base/text.h"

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

#endif
