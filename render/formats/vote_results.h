/* Turns counted votes into a wide table: a run for each subject, with its rating and its votes. */
#ifndef FORMATS_VOTE_RESULTS_H
#define FORMATS_VOTE_RESULTS_H

#include "formats/read_context.h"

typedef struct {
    size_t good;
    size_t bad;
} Approval;

/* From the report's pairs. It warns of each subject that they cannot rate. */
void vote_results_add_ratings(const ReadContext *reading, const Strings *subjects);

/* One approval for each subject. */
void vote_results_add_approvals(const ReadContext *reading, const Strings *subjects,
                                const Approval *approvals);

#endif
