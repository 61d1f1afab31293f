#include "tools/table_flags.h"

void table_flags_add(Arena *arena, Options *options, TableRequest *request, const TableKind *kind)
{
    TableOptions *own = &request->table;
    const Offer offers[] = {
        {NULL, {"title", "TEXT", "in place of the table's own", OPTION_TEXT, .text = &own->title}},
        {NULL,
         {"subtitle", "TEXT", "in place of the table's own", OPTION_TEXT, .text = &own->subtitle}},
        {NULL,
         {"note", "TEXT", "a note below the table; repeatable", OPTION_TEXTS,
          .texts = &own->notes}},
        {"leaderboard live ",
         {"breakdown", NULL, "a column for each category", OPTION_FLAG, .flag = &own->breakdown}},
    };
    const char *name = kind ? kind->name : NULL;
    offers_add(arena, options, offers, G_N_ELEMENTS(offers), name);
    select_flags_add(arena, options, &request->select, name);
}
