#include "tools/elapsed_line.h"

#include "tools/progress_line.h"

#include <signal.h>

enum {
    QUIET_SECONDS = 2
};

static GThread *thread;
static GAsyncQueue *stops;

static gpointer tick(gpointer name)
{
    unsigned seconds = 0;
    while (!g_async_queue_timeout_pop(stops, G_USEC_PER_SEC)) {
        if (++seconds >= QUIET_SECONDS) {
            g_autofree char *line = g_strdup_printf("%s: working, %u s", (char *)name, seconds);
            progress_line_draw(line);
        }
    }
    if (seconds >= QUIET_SECONDS) {
        progress_line_draw("");
    }
    return NULL;
}

void elapsed_line_start(const char *name)
{
    /* A signal's handler must interrupt the work, and not run beside it. */
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    stops = g_async_queue_new();
    thread = g_thread_new("elapsed", tick, (char *)name);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
}

void elapsed_line_stop(void)
{
    if (thread) {
        g_async_queue_push(stops, thread);
        g_thread_join(g_steal_pointer(&thread));
        g_async_queue_unref(stops);
    }
}
