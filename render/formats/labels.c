#include "formats/labels.h"

#include "base/digest.h"
#include "base/files.h"

#include <string.h>

enum {
    LONGEST_SHARED_NAME = 300,
    DIGEST_DIGITS = 12
};

const char *label_of_file(Arena *arena, const char *file)
{
    if (text_equal(file, files_display_name("-"))) {
        return "stdin";
    }
    char *name = arena_take(arena, g_filename_display_basename(file));
    char *dot = strrchr(name, '.');
    if (dot && dot > name) {
        *dot = '\0';
    }
    return name;
}

const char *label_bounded(Arena *arena, const char *name)
{
    const char *start = text_excerpt(arena, name, LONGEST_SHARED_NAME);
    return start == name ? name
                         : arena_printf(arena, "%s%.*s", start, DIGEST_DIGITS,
                                        digest_of(arena, (Bytes){name, strlen(name)}));
}

static const char *labelled(Arena *arena, const char *name, const char *label, size_t count)
{
    return count == 1 ? label : arena_printf(arena, "%s (%s)", name, label);
}

static const Timing *label_timing(Arena *arena, const Timing *timing, const char *label)
{
    const size_t count = timing->series.count;
    Timing *copy = ARENA_NEW(arena, Timing);
    *copy = *timing;
    LIST_CLEAR(copy->series);
    LIST_EACH (original, timing->series) {
        Series series = *original;
        series.name = labelled(arena, series.name, label, count);
        series.baseline = series.baseline ? labelled(arena, series.baseline, label, count) : NULL;
        LIST_PUSH(arena, copy->series, series);
    }
    return copy;
}

bool label_report(Arena *arena, Report *report, const char *label)
{
    LIST_EACH (run, report->runs) {
        Run *copy = ARENA_NEW(arena, Run);
        *copy = **run;
        copy->name = labelled(arena, copy->name, label, report->runs.count);
        *run = copy;
    }
    if (report->timing) {
        report->timing = label_timing(arena, report->timing, label);
    }
    return report->runs.count > 0 || report->timing;
}
