/*
 * Reads a log line by line, with regular expressions whose named groups say what each part of a
 * line is. A pattern is compiled once, and is known by its address. Of the numbers that it finds,
 * times become seconds, and sizes bytes.
 */
#ifndef FORMATS_LOG_READER_H
#define FORMATS_LOG_READER_H

#include "formats/format.h"
#include "syntax/locale_number.h"

typedef struct LogState LogState;

typedef struct {
    const ReadContext *reading;
    Arena *arena;
    Run *run;
    const char *line;        /* the one at hand, without the blanks at its end */
    const char *padded_line; /* with them */
    size_t offset;           /* where that starts */
    size_t count;            /* of the lines that have been at hand */
    const char *scope;       /* of the rows that are being added */
    DecimalMark mark;        /* a point, unless the reader says otherwise */
    bool holds_costs;        /* lower is better wherever a metric's name and unit do not say */
    bool has_run_away; /* a pattern took too many steps on some line, and so did not match it */
    LogState *state;
} LogReader;

/* It is before the first line. `run` may be NULL if no value is to be added. */
LogReader *log_reader_new(const ReadContext *reading, Run *run);

/* False at the end. */
bool log_next(LogReader *log);

/* Whether the line at hand matches. If it does, the groups are those of this match. */
bool log_match(LogReader *log, const char *pattern);

/* NULL if the group took no part in the match. */
const char *log_group(const LogReader *log, const char *name);

/* Absent for such a group, and for "NaN" or "n/a". Any other text that is no number is an error. */
Measure log_number(LogReader *log, const char *group);

/*
 * The JSON object that starts on the line at hand, if it holds `key`. It has passed the schema, and
 * lasts until the next call. Its other lines are passed over. NULL for any other line.
 */
const json_t *log_object(LogReader *log, const char *key, const char *schema);

void log_report(const LogReader *log, Rule rule, const char *message);

/* The names of its groups, in the order in which they open. Sets `fault` if it is not valid. */
Strings log_groups(Arena *arena, const char *pattern, const char **fault);

/* Whether any line of the source matches. */
bool log_shows(const Source *source, const LineSign *sign);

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
