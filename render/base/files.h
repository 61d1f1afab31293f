/* Finding and reading input files. The path "-" is standard input. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/diagnostics.h"
#include "base/text.h"

const char *files_display_name(const char *path);

/* "linux" for "out/linux.xml": what a subject is called that has no other name. */
const char *files_label(Arena *arena, const char *file);

/* The whole file, with a NUL after it. One of more than `limit` bytes is refused. */
bool files_read(Arena *arena, const char *path, size_t limit, Bytes *content,
                Diagnostics *diagnostics);

/* The names in a folder, sorted. */
bool files_list(Arena *arena, const char *folder, Strings *names, Diagnostics *diagnostics);

typedef bool FileNameTest(const char *name);

/*
 * The files that a command line's inputs stand for. A folder stands for the visible files
 * directly in it that are wanted. A file that is named twice is listed once.
 */
Strings files_expand(Arena *arena, const Strings *inputs, FileNameTest *is_wanted,
                     Diagnostics *diagnostics);

/* Whether both paths lead to one existing file. */
bool files_are_same(const char *left, const char *right);

#endif
