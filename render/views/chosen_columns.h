/* A table with the columns that its user has asked for. */
#ifndef VIEWS_CHOSEN_COLUMNS_H
#define VIEWS_CHOSEN_COLUMNS_H

#include "output/table.h"

/*
 * Each name is a column's key or heading, or else a fact or a metric of the rows' subjects.
 * Does nothing if there are none. False, with a diagnostic, if one is unknown.
 */
bool table_choose_columns(Table *table, const Strings *typed, Diagnostics *diagnostics);

#endif
