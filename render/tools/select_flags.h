/* The options that say what a chart or a table shows, and in which words. */
#ifndef TOOLS_SELECT_FLAGS_H
#define TOOLS_SELECT_FLAGS_H

#include "formats/read_options.h"
#include "model/selection.h"
#include "scene/wording.h"
#include "tools/options.h"

typedef struct {
    ReadOptions read;
    Selection selection;
    const char *filter;
    const char *threshold;
    const char *wording;
} SelectRequest;

/* Adds those that suit `kind`, a chart's or a table's name; for NULL, all of them. */
void select_flags_add(Arena *arena, Options *options, SelectRequest *request, const char *kind);

/* Completes the selection and loads the wording. NULL, with a diagnostic, if either is not sound.
 */
const Wording *select_flags_settle(Arena *arena, SelectRequest *request, size_t max_input,
                                   Diagnostics *diagnostics);

/* An option, and the names of the charts and tables that take it, with a space after each. */
typedef struct {
    const char *takers; /* NULL for all */
    Option option;
} Offer;

void offers_add(Arena *arena, Options *options, const Offer *offers, size_t count,
                const char *kind);

#endif
