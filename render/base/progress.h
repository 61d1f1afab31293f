/* How long work says where it has got to. Library code does not print, so the tool lends this. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include <stddef.h>

/* `step` is such as "Copying artifacts". `total` is 0 if it has no parts to count. */
typedef void Progress(const char *step, size_t done, size_t total);

#endif
