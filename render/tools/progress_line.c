#include "tools/progress_line.h"

#include <stdio.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

enum {
    MOST_UPDATES = 200 /* in one step */
};

static void show(const char *step, size_t done, size_t total)
{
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

Progress *progress_line(const Tool *tool)
{
    const bool is_seen = isatty(STDERR_FILENO) && !text_equal(g_getenv("TERM"), "dumb");
    return is_seen && !tool->quiet ? show : hide;
}
