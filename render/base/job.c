#include "base/job.h"

typedef struct {
    JobFunction *function;
    void *context;
} JobCall;

static void *run_call(void *argument)
{
    g_autofree JobCall *call = argument;
    call->function(call->context);
    return NULL;
}

Job job_start(JobFunction *function, void *context, bool is_worth_a_thread)
{
    JobCall *call = g_new(JobCall, 1);
    *call = (JobCall){function, context};
    const Job job = {is_worth_a_thread ? g_thread_try_new(NULL, run_call, call, NULL) : NULL};
    if (!job.thread) {
        run_call(call);
    }
    return job; // NOLINT(clang-analyzer-unix.Malloc): the thread frees the call
}

void job_finish(Job job)
{
    if (job.thread) {
        g_thread_join(job.thread);
    }
}
