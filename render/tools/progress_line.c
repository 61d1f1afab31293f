#include "tools/progress_line.h"

#include "tools/elapsed_line.h"

#include <stdio.h>
#include <unistd.h>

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

bool progress_line_is_shown(const Tool *tool)
{
    return !tool->quiet && isatty(STDERR_FILENO) && !text_equal(g_getenv("TERM"), "dumb");
}

Progress *progress_line(const Tool *tool)
{
    return progress_line_is_shown(tool) ? show : hide;
}

/*
 * With wrapping off, the terminal does the cutting, and knows how wide each character is. The
 * cursor goes back, or the echo of Ctrl-C could start a new line and leave this one standing.
 */
void progress_line_draw(const char *text)
{
    Arena *arena = arena_new();
    fprintf(stderr, CLEAR_LINE WRAP_OFF "%s\r" WRAP_ON, text_printable(arena, text));
    arena_drop(arena);
}
