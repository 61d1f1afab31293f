/* From sources to reports: recognise each one's format, check it against its schema, and read it.
 */
#ifndef LOAD_READ_REPORTS_H
#define LOAD_READ_REPORTS_H

#include "formats/format.h"
#include "load/batch.h"
#include "sanitize/sanitize.h"

typedef struct {
    Report *report;
    const Format *format;
    Origin origin;
} LoadedInput;

typedef struct {
    Store *store;
    LIST(LoadedInput) list; /* those that are valid */
    Report *task_list;      /* the one in force, which may be in the list too */
    Sources passed_over;    /* JSON and YAML in a folder that turned out to be no report */
} LoadedInputs;

/* `sanitizer`, unless NULL, learns what each source that is read declares. */
LoadedInputs read_reports(Loader *loader, const Batch *batch, const ReadOptions *options,
                          Sanitizer *sanitizer);

#endif
