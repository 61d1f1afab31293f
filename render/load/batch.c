#include "load/batch.h"

#include "base/files.h"
#include "base/path.h"
#include "formats/format.h"

enum {
    LONGEST_LISTING = 120
};

const char *const report_suffixes[] = {".json", ".jsonl", ".ndjson", ".xml",
                                       ".csv",  ".tsv",   ".txt",    NULL};

typedef struct {
    Arena *arena;
    size_t limit;
    Diagnostics *diagnostics;
    GHashTable *seen; /* a set of canonical paths */
    Batch batch;
} Fetch;

/* Most .txt and many .xml files were never meant as reports, so these must show that they are. */
static bool is_bystander(const Fetch *fetch, const char *path)
{
    const bool is_text = text_has_suffix(path, ".txt");
    if (!is_text && !text_has_suffix(path, ".xml")) {
        return false;
    }
    Arena *scratch = arena_new();
    const Source *source = source_read(scratch, path, fetch->limit, diagnostics_new(scratch));
    const Syntax syntax = source ? format_syntax(source) : SYNTAX_TEXT;
    const bool is_other_xml = syntax == SYNTAX_XML && !format_detect(source, syntax, NULL);
    const bool is_log = source && format_detect(source, SYNTAX_TEXT, NULL);
    arena_drop(scratch);
    return is_text ? !is_log : is_other_xml;
}

static void fetch_file(Fetch *fetch, const char *path, Origin origin)
{
    Arena *arena = fetch->arena;
    if (!g_hash_table_add(fetch->seen, path_absolute(arena, path))) {
        return;
    }
    const Source *source = source_read(arena, path, fetch->limit, fetch->diagnostics);
    if (source) {
        LIST_PUSH(arena, fetch->batch.sources, source);
        LIST_PUSH(arena, fetch->batch.origins, origin);
    }
}

static void fetch_folder(Fetch *fetch, Origin origin)
{
    Arena *arena = fetch->arena;
    const Strings folder = {&origin.folder, 1, 1};
    const Strings paths = files_expand(arena, &folder, report_suffixes, fetch->diagnostics);
    Strings bystanders = {0};
    LIST_EACH (path, paths) {
        if (is_bystander(fetch, *path)) {
            LIST_PUSH(arena, bystanders, arena_take(arena, g_path_get_basename(*path)));
        } else {
            fetch_file(fetch, *path, origin);
        }
    }
    if (bystanders.count > 0) {
        const char *names = strings_join(arena, &bystanders, ", ");
        diagnostics_report(fetch->diagnostics, origin.folder, RULE_PASSED_OVER,
                           "passed over, as neither JUnit XML nor Go benchmarks: %s",
                           text_excerpt(arena, names, LONGEST_LISTING));
    }
}

Batch batch_read(Arena *arena, const Strings *inputs, const Strings *labels, size_t limit,
                 Diagnostics *diagnostics)
{
    Fetch fetch = {arena, limit, diagnostics, .seen = arena_table(arena)};
    for (size_t i = 0; i < inputs->count; i++) {
        const char *input = inputs->items[i];
        const char *label = i < labels->count ? labels->items[i] : NULL;
        if (!text_equal(input, "-") && g_file_test(input, G_FILE_TEST_IS_DIR)) {
            fetch_folder(&fetch, (Origin){input, label});
        } else {
            fetch_file(&fetch, input, (Origin){NULL, label});
        }
    }
    if (inputs->count > 0 && g_hash_table_size(fetch.seen) == 0) {
        diagnostics_report(diagnostics, inputs->items[0], RULE_NO_INPUT,
                           "there is no report in this folder");
    }
    return fetch.batch;
}

Origin batch_origin(const Batch *batch, size_t index)
{
    return index < batch->origins.count ? batch->origins.items[index] : (Origin){0};
}
