/* The part that each column of a table plays, from the options, the headings and the cells. */
#ifndef FORMATS_TABLES_CSV_LAYOUT_H
#define FORMATS_TABLES_CSV_LAYOUT_H

#include "formats/tables/csv_columns.h"

/* Any column may be NULL. */
typedef struct {
    const CsvColumn *name;
    const CsvColumn *task; /* only in a long table, as are the next three */
    const CsvColumn *status;
    const CsvColumn *category;
    const CsvColumn *message;
    const CsvColumn *metric; /* these two say what the value is of */
    const CsvColumn *unit;
    const CsvColumn *value;
    const CsvColumn *low;
    const CsvColumn *high;
    const CsvColumn *standard_error;
    const CsvColumn *cluster; /* it may have another part too */
    CsvColumns asked;         /* by --value; the first is `value` */
    CsvColumns axes;          /* of a scatter plot: values, even if they are parameters too */
    CsvColumns varied;        /* by --x of curves and --series: parameters, whatever they seem */
    CsvColumns parameters;    /* what tells rows apart that would otherwise be repeats */
    CsvColumns counters;      /* what only numbers or dates the repeats */
    bool *has_parameters;     /* for each row: whether those differ among its repeats */
} CsvLayout;

CsvLayout csv_layout_choose(const CsvTable *table);

/* The columns that have no part yet, and that mostly hold `kind`, or nothing if `with_empty`. */
CsvColumns csv_layout_spare(const CsvTable *table, const CsvLayout *layout, CellKind kind,
                            bool with_empty);

/* The spare columns of text in which some cells are statuses. */
CsvColumns csv_layout_partly_statuses(const CsvTable *table, const CsvLayout *layout);

/* Warns of each column that may hold results, but that is not read while another is. */
void csv_layout_warn_unread(const CsvTable *table, const CsvLayout *layout);

/* Takes rows such as "Average" out of the table, and says so. False if there were none. */
bool csv_drop_summaries(CsvTable *table, const CsvLayout *layout);

#endif
