/* Turning other people's text into file names that are harmless on every system. */
#ifndef BASE_FILE_NAME_H
#define BASE_FILE_NAME_H

#include "base/text.h"

/* What follows the last slash of either kind. */
const char *file_name_last(const char *path);

/* The same, without its extension. */
const char *file_name_stem(Arena *arena, const char *path);

/* Lower-case ASCII words, joined by hyphens; "untitled" if there are none. */
const char *file_name_slug(Arena *arena, const char *text);

/*
 * A safe path for each name, no two alike even where case is ignored. A name that is not unique
 * goes into the folder that is given for it, and that folder is numbered if it must be.
 */
Strings file_names_part(Arena *arena, const Strings *names, const Strings *folders);

#endif
