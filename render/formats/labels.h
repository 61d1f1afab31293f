/* Names for subjects and series that come from outside the report. */
#ifndef FORMATS_LABELS_H
#define FORMATS_LABELS_H

#include "model/report.h"

/* "linux" for "out/linux.xml". */
const char *label_of_file(Arena *arena, const char *file);

/*
 * For a name that every row under it repeats, such as a suite's. A very long one is cut, and ends
 * in a digest that keeps it apart from others.
 */
const char *label_bounded(Arena *arena, const char *name);

/*
 * A lone subject or series takes the label for its name; several become "name (label)". False if
 * the report has neither.
 */
bool label_report(Arena *arena, Report *report, const char *label);

#endif
