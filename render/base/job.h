/* Work for the other core. It must share nothing that changes with its caller. */
#ifndef BASE_JOB_H
#define BASE_JOB_H

#include <glib.h>
#include <stdbool.h>

typedef void JobFunction(void *context);

typedef struct {
    GThread *thread; /* NULL if it is done already */
} Job;

/* Unless it is worth a thread, and one can be had, it is done before this returns. */
Job job_start(JobFunction *function, void *context, bool is_worth_a_thread);
void job_finish(Job job);

#endif
