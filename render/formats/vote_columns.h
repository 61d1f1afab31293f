/* Whether a table holds votes, in which columns, and the words that a vote is cast in. */
#ifndef FORMATS_VOTE_COLUMNS_H
#define FORMATS_VOTE_COLUMNS_H

#include "formats/csv_rows.h"
#include "model/votes.h"

/* Indices of cells. Zeroed, the table holds no votes. */
typedef struct {
    VotesKind kind;
    size_t first;  /* the subject, or the first of two */
    size_t second; /* only of paired votes */
    size_t choice; /* the winner, or the verdict on one answer */
    size_t count;
    bool has_count;
} VoteColumns;

typedef enum {
    CHOICE_NONE,
    CHOICE_FIRST, /* or good */
    CHOICE_SECOND,
    CHOICE_TIE,
} VoteChoice;

/* The headings and words, for the sanitizer to keep. Each ends with NULL. */
extern const char *const vote_paired_keys[];
extern const char *const vote_single_keys[];
extern const char *const vote_count_keys[];
extern const char *const vote_tie_words[];
extern const char *const vote_good_words[];
extern const char *const vote_bad_words[];

/* Taking `header` for that of the rows up to `end`. */
VoteColumns vote_columns_find(Arena *arena, const Csv *csv, const CsvRow *header,
                              const CsvRow *end);

VoteChoice vote_choice_parse(VotesKind kind, const char *word);

#endif
