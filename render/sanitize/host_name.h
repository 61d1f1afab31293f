/* Which declared values name a machine, and what stands in for them. */
#ifndef SANITIZE_HOST_NAME_H
#define SANITIZE_HOST_NAME_H

#include "base/text.h"

/* Valid wherever a host name is, as in a URL. The second host gets "-2" after it, and so on. */
#define HOST_NAME_PLACEHOLDER "redacted-host"

bool host_name_is_key(const char *key);

/* Whether `key` declares a host, and `value` is no version, date or name that any machine has. */
bool host_name_is_declared(const char *key, const char *value);

bool host_name_is_placeholder(const char *name);
const char *host_name_placeholder(Arena *arena, size_t number);

/* "box-7" for "box-7.example.com". NULL if there is none, or it may be an ordinary word. */
const char *host_name_short(Arena *arena, const char *name);

#endif
