#include "formats/read_options.h"

#include <stddef.h>

#include "base/text.h"

const TextOption text_options[] = {
    {"from", offsetof(ReadOptions, from), false},
    {"records", offsetof(ReadOptions, records), false},
    {"pattern", offsetof(ReadOptions, pattern), true},
    {"name", offsetof(ReadOptions, name), true},
    {"task", offsetof(ReadOptions, task), true},
    {"status", offsetof(ReadOptions, status), true},
    {"low", offsetof(ReadOptions, low), true},
    {"high", offsetof(ReadOptions, high), true},
    {"stderr", offsetof(ReadOptions, standard_error), true},
    {"cluster", offsetof(ReadOptions, cluster), true},
    {"decimal", offsetof(ReadOptions, decimal), false},
    {"x", offsetof(ReadOptions, x), true},
    {"y", offsetof(ReadOptions, y), true},
    {"series", offsetof(ReadOptions, series), true},
    {0},
};

const char **read_options_text(ReadOptions *options, const TextOption *option)
{
    return (const char **)((char *)options + option->offset);
}

DecimalMark read_options_mark(const ReadOptions *options)
{
    return text_equal(options->decimal, "point")   ? MARK_POINT
           : text_equal(options->decimal, "comma") ? MARK_COMMA
                                                   : MARK_UNKNOWN;
}
