/* The numbers in a log, as values of metrics. Times become seconds, and sizes bytes. */
#ifndef FORMATS_LOG_VALUES_H
#define FORMATS_LOG_VALUES_H

#include "formats/log_reader.h"

/* The row of that name in the reader's scope. Lines that share both are samples of one row. */
Result *log_result(const LogReader *log, const char *name);

/* A sample in that unit. A metric without a name goes by its unit. Either may be NULL. */
Metric *log_add_sample(const LogReader *log, Result *result, const char *metric, const char *unit,
                       Measure sample);

/*
 * The same from the last match, whose groups may be: value and unit; low and high, each with a
 * low_unit or high_unit if that differs; spread, in the unit or in percent; and count.
 */
Metric *log_add_value(LogReader *log, Result *result, const char *metric);

/* Makes that metric the usual one, if the report has it. A report without any gets wall time. */
void log_settle_metrics(const ReadContext *reading, const char *id);

#endif
