#include "tools/read_flags.h"

void read_flags_add(Arena *arena, Options *options, ReadOptions *read)
{
    const Option table[] = {
        {"tasks", "FILE", "a task list: order, categories and weights", OPTION_TEXT,
         .text = &read->tasks},
    };
    OPTIONS_ADD(arena, options, table);
}
