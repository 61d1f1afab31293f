#include "tools/read_flags.h"

void read_flags_add(Arena *arena, Options *options, ReadOptions *read)
{
    const Option table[] = {
        {"tasks", "FILE", "a task list: order, categories and weights", OPTION_TEXT,
         .text = &read->tasks},
        {"from", "FORMAT", "read the inputs as this format, such as junit or csv", OPTION_TEXT,
         .text = &read->from},
        {"label", "NAME", "a name for each input in turn; repeatable", OPTION_TEXTS,
         .texts = &read->labels},
        {"metric", "NAME", "which of a benchmark's metrics, such as cpu_time or B/op", OPTION_TEXT,
         .text = &read->metric},
        {"name", "COLUMN", "CSV: the column of names", OPTION_TEXT, .text = &read->name},
        {"value", "COLUMN", "CSV: the column of values", OPTION_TEXT, .text = &read->value},
        {"low", "COLUMN", "CSV: the lower end of each value's interval", OPTION_TEXT,
         .text = &read->low},
        {"high", "COLUMN", "CSV: the upper end of each value's interval", OPTION_TEXT,
         .text = &read->high},
        {"lower-is-better", NULL, "the lowest value is the best", OPTION_FLAG,
         .flag = &read->lower_is_better},
        {"missing", "TOKEN", "CSV: a cell that means not run, such as -1; repeatable", OPTION_TEXTS,
         .texts = &read->missing},
    };
    OPTIONS_ADD(arena, options, table);
}
