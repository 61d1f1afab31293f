#include "output/table.h"

#include "model/comparison.h"
#include "output/table_builder.h"
#include "output/table_formats.h"

#include <string.h>

const TableKind table_kinds[] = {
    {"leaderboard", PART_RANKING, "a source review or a table of numbers", fill_leaderboard},
    {"matrix", PART_RUNS, "run or test reports", fill_matrix},
    {"live", PART_RUNS, "run or test reports", fill_live},
    {"perf", PART_TIMING, "timings", fill_perf},
    {"compare", PART_COMPARABLE, COMPARISON_NEEDS, fill_compare},
    {0},
};

static const struct {
    const char *extension;
    void (*append)(Arena *arena, GString *out, const Table *table);
} formats[TABLE_FORMAT_COUNT] = {
    [TABLE_MARKDOWN] = {".md", table_append_markdown},
    [TABLE_CSV] = {".csv", table_append_csv},
    [TABLE_JSON] = {".json", table_append_json},
    [TABLE_TEXT] = {".txt", table_append_plain},
};

const TableKind *table_kind_named(const char *name)
{
    for (const TableKind *kind = table_kinds; kind->name; kind++) {
        if (text_equal(kind->name, name)) {
            return kind;
        }
    }
    return NULL;
}

const TableKind *table_kind_usual(const Dataset *dataset)
{
    for (const TableKind *kind = table_kinds; kind->name; kind++) {
        if (dataset_count(dataset, kind->part) > 0) {
            return kind;
        }
    }
    return NULL;
}

const Table *table_build(const TableKind *kind, const TextContext *voice, const Dataset *dataset,
                         const TableOptions *options, Diagnostics *diagnostics)
{
    TableBuilder draft = draft_new(kind->name, voice, options, diagnostics);
    return kind->fill(&draft, dataset) ? draft_finish(&draft) : NULL;
}

bool table_format_of(const char *path, TableFormat *format)
{
    const char *extension = strrchr(path, '.');
    for (TableFormat each = 0; extension && each < TABLE_FORMAT_COUNT; each++) {
        if (g_ascii_strcasecmp(extension, formats[each].extension) == 0) {
            *format = each;
            return true;
        }
    }
    return false;
}

Bytes table_write(Arena *arena, const Table *table, TableFormat format)
{
    GString *out = arena_string(arena);
    formats[format].append(arena, out, table);
    return bytes_of(out);
}
