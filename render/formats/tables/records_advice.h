/* Where a document in no known format holds what could be read as a table. */
#ifndef FORMATS_TABLES_RECORDS_ADVICE_H
#define FORMATS_TABLES_RECORDS_ADVICE_H

#include "syntax/document.h"

/* "to read it as a table, try --records ...", for the likeliest place. NULL if there is none. */
const char *records_advise(Arena *arena, const Document *document);

#endif
