#include "cli/progress_line.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* Work that has no steps to count still shows, after two seconds, that it is going on. */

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

#define CLEAR_LINE "\r\033[K"
#define WRAP_OFF "\033[?7l"
#define WRAP_ON "\033[?7h"

enum {
    MOST_UPDATES = 200 /* in one step */
};

static void show(const char *step, size_t done, size_t total)
{
    elapsed_line_stop();
    if (!step) {
        fputs(CLEAR_LINE, stderr);
    } else if (total == 0) {
        fprintf(stderr, CLEAR_LINE "%s...", step);
    } else if (done % (total / MOST_UPDATES + 1) == 0) {
        fprintf(stderr, CLEAR_LINE "%s: %zu of %zu", step, done + 1, total);
    }
}

static void hide(G_GNUC_UNUSED const char *step, G_GNUC_UNUSED size_t done,
                 G_GNUC_UNUSED size_t total)
{
}

bool progress_line_is_shown(bool is_quiet)
{
    return !is_quiet && isatty(STDERR_FILENO) && !text_equal(g_getenv("TERM"), "dumb");
}

Progress *progress_line(bool is_quiet)
{
    return progress_line_is_shown(is_quiet) ? show : hide;
}

/*
 * With wrapping off, the terminal does the cutting, and knows how wide each character is. The
 * cursor goes back, or the echo of Ctrl-C could start a new line and leave this one standing.
 */
void progress_line_draw(const char *text)
{
    g_autoptr(Arena) arena = arena_new();
    fprintf(stderr, CLEAR_LINE WRAP_OFF "%s\r" WRAP_ON, text_printable(arena, text));
}
