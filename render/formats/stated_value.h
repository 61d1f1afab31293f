/* Holding what a report states against what its rows give. */
#ifndef FORMATS_STATED_VALUE_H
#define FORMATS_STATED_VALUE_H

#include "formats/fields.h"

/* A figure that a report states as `object`'s member `key`, and what it should be. */
typedef struct {
    const json_t *object;
    const char *key;
    Measure exact;
    int places; /* to which it may have been rounded; WHOLE_NUMBER for a count */
    Rule rule;
    const char *basis; /* completes "is 80, but ... 30": "the rows give" */
    const char *hint;  /* optional */
} StatedValue;

enum {
    WHOLE_NUMBER = 0
};

/* A figure that is not stated at all holds, and so does NaN, which claims nothing. */
bool stated_holds(const ReadContext *reading, StatedValue claim);
void stated_check(const ReadContext *reading, StatedValue claim);

/* The member "median", in seconds, against the samples that were added to `value`. */
void stated_check_median(const ReadContext *reading, const json_t *object, const Value *value);

StatedValue stated_count(const json_t *summary, const char *key, size_t count);

/* As fields_in for an array, but reports each element that has the `key` of an earlier one. */
Fields unique_rows(const ReadContext *reading, const json_t *object, const char *array,
                   const char *key);

/* "" or `; did you mean "x"?` */
const char *suggestion(const ReadContext *reading, const char *word, const Strings *candidates);

#endif
