/* The writers behind table_write. Each fills an empty string with a whole document. */
#ifndef OUTPUT_TABLE_FORMATS_H
#define OUTPUT_TABLE_FORMATS_H

#include "output/table.h"

void table_append_markdown(Arena *arena, GString *out, const Table *table);
void table_append_csv(Arena *arena, GString *out, const Table *table);
void table_append_json(Arena *arena, GString *out, const Table *table);
void table_append_plain(Arena *arena, GString *out, const Table *table);

#endif
