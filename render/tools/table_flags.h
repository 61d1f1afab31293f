/* The options that say what a table holds, on a command line or in proofsheet.json. */
#ifndef TOOLS_TABLE_FLAGS_H
#define TOOLS_TABLE_FLAGS_H

#include "output/table.h"
#include "tools/select_flags.h"

typedef struct {
    SelectRequest select;
    TableOptions table; /* its selection is the caller's to copy, after select_flags_settle */
} TableRequest;

/* Adds the options that suit the kind; for NULL, those of every kind. */
void table_flags_add(Arena *arena, Options *options, TableRequest *request, const TableKind *kind);

#endif
