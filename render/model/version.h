/* Names such as "v1.2.0-rc1" and "heron 2.10", and the order of their releases. */
#ifndef MODEL_VERSION_H
#define MODEL_VERSION_H

#include "base/list.h"

/* Whether they are all versions of one thing. */
bool versions_are_of_one_series(const Strings *names);

/* Of two of those. A pre-release comes before its release. */
int version_compare(const char *left, const char *right);

#endif
