#include "cli/manual.h"

#include "base/timestamp.h"
#include "base/version.h"

#include <string.h>

/* Left alone, these would be typeset as prose, and a command could not be copied from the page. */
static const char *const escapes[] = {
    ['-'] = "\\-",   ['\\'] = "\\e",  ['\''] = "\\(aq", ['"'] = "\\(dq",
    ['`'] = "\\(ga", ['^'] = "\\(ha", ['~'] = "\\(ti",
};

static const char *escaped(Arena *arena, const char *text)
{
    GString *out = g_string_append(arena_string(arena), *text == '.' ? "\\&" : "");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        if (c < G_N_ELEMENTS(escapes) && escapes[c]) {
            g_string_append(out, escapes[c]);
        } else {
            g_string_append_printf(out, c < 0x80 ? "%c" : "\\[u%04X]", c);
        }
    }
    return out->str;
}

/* Each without its indentation. */
static void write_lines(Arena *arena, const char *text, GString *out)
{
    for (const char *at = text; *(at += strspn(at, " \n")); at += strcspn(at, "\n")) {
        const char *line = arena_strndup(arena, at, strcspn(at, "\n"));
        g_string_append_printf(out, "%s\n", escaped(arena, line));
    }
}

/* The first sentence of the purpose, up to any colon, on one line. */
static const char *summary_of(Arena *arena, const About *about)
{
    const char *end = about->purpose;
    while (*end && !(strchr(".:", *end) && strchr(" \n", end[1]))) {
        end++;
    }
    char *summary = arena_strndup(arena, about->purpose, (size_t)(end - about->purpose));
    *summary = g_ascii_tolower(*summary);
    return g_strdelimit(summary, "\n", ' ');
}

static void write_synopsis(Arena *arena, const About *about, GString *out)
{
    g_auto(GStrv) forms =
        g_strsplit(about->usage, arena_printf(arena, "\n   or: %s ", about->name), 0);
    for (char **form = forms; *form; form++) {
        g_string_append_printf(out, "%s.B %s\n", form > forms ? ".br\n" : "",
                               escaped(arena, about->name));
        write_lines(arena, *form, out);
    }
}

static void write_option(Arena *arena, const Option *option, GString *out)
{
    g_string_append(out, ".TP\n");
    if (option->letter) {
        g_string_append_printf(out, "\\fB\\-%c\\fR, ", option->letter);
    }
    g_string_append_printf(out, "\\fB\\-\\-%s\\fR", escaped(arena, option->name));
    if (option->value_name) {
        g_string_append_printf(out, " \\fI%s\\fR", escaped(arena, option->value_name));
    }
    g_string_append_c(out, '\n');
    write_lines(arena, option->help, out);
}

static void write_subcommands(Arena *arena, const Subcommand *first, GString *out)
{
    g_string_append(out, ".SH COMMANDS\n");
    for (const Subcommand *each = first; each->name; each++) {
        if (each == first || !text_equal(each->job, each[-1].job)) {
            g_string_append_printf(out, ".SS %s\n", each->job);
        }
        g_string_append_printf(out, ".TP\n\\fB%s\\fR", escaped(arena, each->name));
        if (each->tool) {
            g_string_append_printf(out, ", or \\fB%s\\fR(1)", escaped(arena, each->tool));
        }
        g_string_append_printf(out, "\n%s\n", escaped(arena, each->summary));
    }
}

void manual_write(Arena *arena, const About *about, const Options *options, GString *out)
{
    g_string_append_printf(out,
                           ".TH %s 1 %s \"Proofsheet " PROOFSHEET_VERSION "\" \"User Commands\"\n"
                           ".nh\n.ad l\n.SH NAME\n%s \\- %s\n.SH SYNOPSIS\n",
                           escaped(arena, arena_take(arena, g_ascii_strup(about->name, -1))),
                           timestamp_format(arena, timestamp_of_output(NULL), "%Y-%m-%d"),
                           escaped(arena, about->name), escaped(arena, summary_of(arena, about)));
    write_synopsis(arena, about, out);
    g_string_append(out, ".SH DESCRIPTION\n");
    write_lines(arena, about->purpose, out);
    if (about->subcommands) {
        write_subcommands(arena, about->subcommands, out);
    }
    g_string_append(out, ".SH OPTIONS\n");
    LIST_EACH (option, *options) {
        write_option(arena, option, out);
    }
    g_string_append(out, ".SH EXIT STATUS\n" EXIT_STATUS_MEANINGS "\n.SH EXAMPLES\n.nf\n");
    write_lines(arena, about->examples, out);
    g_string_append(out, ".fi\n.SH SEE ALSO\nThe full manual is in\n.I share/doc/proofsheet\n"
                         "under the prefix that the tools are installed in.\n");
}
