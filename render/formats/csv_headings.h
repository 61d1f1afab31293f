/* Headings that say what a table's column is for, as keys. Each list has the surest first. */
#ifndef FORMATS_CSV_HEADINGS_H
#define FORMATS_CSV_HEADINGS_H

#include "base/text.h"

/* Each ends with NULL. */
extern const char *const csv_subject_keys[];
extern const char *const csv_task_keys[];
extern const char *const csv_status_keys[];
extern const char *const csv_success_keys[]; /* under these, true is a pass */
extern const char *const csv_value_keys[];
extern const char *const csv_category_keys[];
extern const char *const csv_message_keys[];
extern const char *const csv_metric_keys[];
extern const char *const csv_unit_keys[];
extern const char *const csv_counter_keys[];
extern const char *const csv_parameter_keys[];

/* Of a history. */
extern const char *const csv_commit_keys[];
extern const char *const csv_release_keys[];
extern const char *const csv_date_keys[];
extern const char *const csv_environment_keys[];
extern const char *const csv_commit_detail_keys[];

/* All of those lists. */
extern const char *const *const csv_keywords[];

/* In lower case, with "_" for each run of blanks. */
const char *csv_heading_key(Arena *arena, const char *heading);

/* Whether it is a usual one for a column of names. */
bool csv_key_is_name(const char *key);

/* Whether it is that of a version, a date or the like, whose digits measure nothing. */
bool csv_key_is_descriptive(const char *key);

#endif
