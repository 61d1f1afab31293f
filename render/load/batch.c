#include "load/batch.h"

#include "base/files.h"
#include "base/path.h"
#include "formats/format.h"

enum {
    LONGEST_LISTING = 120
};

Loader loader_new(Arena *arena, size_t max_input, Diagnostics *diagnostics)
{
    return (Loader){arena, diagnostics, max_input, .sources = arena_table(arena),
                    .schemas = arena_table(arena)};
}

const Source *loader_source(Loader *loader, const char *path, Diagnostics *diagnostics)
{
    const Source *source = g_hash_table_lookup(loader->sources, path);
    if (!source && (source = source_read(loader->arena, path, loader->max_input, diagnostics))) {
        g_hash_table_insert(loader->sources, (char *)path, (Source *)source);
    }
    return source;
}

bool batch_may_be_report(const char *name)
{
    return formats_by_suffix(name) != NULL;
}

bool batch_is_bystander(const char *path, const Source *source)
{
    const Syntax expected = formats_by_suffix(path)->syntax;
    if (expected == SYNTAX_TEXT) {
        return !source || !formats_detect(source, SYNTAX_TEXT, NULL);
    }
    return expected == SYNTAX_XML && source && formats_syntax(source) == SYNTAX_XML &&
           !formats_detect(source, SYNTAX_XML, NULL);
}

typedef struct {
    Loader *loader;
    GHashTable *seen; /* a set of canonical paths */
    Batch batch;
} BatchReader;

/* False if it is a bystander in a folder. */
static bool add_file(BatchReader *reader, const char *path, Origin origin)
{
    Loader *loader = reader->loader;
    Diagnostics *faults = diagnostics_new(loader->arena);
    const Source *source = loader_source(loader, path, faults);
    if (origin.folder && batch_is_bystander(path, source)) {
        return false;
    }
    if (g_hash_table_add(reader->seen, path_absolute(loader->arena, path))) {
        LIST_EACH (fault, faults->kept) {
            diagnostics_add(loader->diagnostics, fault);
        }
        if (source) {
            LIST_PUSH(loader->arena, reader->batch.sources, source);
            LIST_PUSH(loader->arena, reader->batch.origins, origin);
        }
    }
    return true;
}

static bool is_any(const char *name G_GNUC_UNUSED)
{
    return true;
}

/* Pages and pictures are about results. A Markdown table may be the results, unless in a README. */
static bool is_document(Loader *loader, const char *path, const char *name)
{
    static const char *const suffixes[] = {".html", ".pdf", ".png", ".svg"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        if (text_has_suffix(name, suffixes[i])) {
            return true;
        }
    }
    if (text_has_prefix(name, "README") || text_has_prefix(name, "LICENSE")) {
        return true;
    }
    const Source *page = text_has_suffix(name, ".md")
                             ? loader_source(loader, path, diagnostics_new(loader->arena))
                             : NULL;
    return page && !formats_detect(page, formats_syntax(page), NULL);
}

static void add_folder(BatchReader *reader, Origin origin)
{
    Loader *loader = reader->loader;
    Arena *arena = loader->arena;
    const Strings paths =
        files_expand(arena, &(Strings){&origin.folder, 1, 1}, is_any, loader->diagnostics);
    Strings unread = {0};
    LIST_EACH (path, paths) {
        const char *name = arena_take(arena, g_path_get_basename(*path));
        const bool may_be_report = batch_may_be_report(name);
        if (may_be_report ? !add_file(reader, *path, origin) : loader->is_gate) {
            if (!loader->is_gate || !is_document(loader, *path, name)) {
                LIST_PUSH(arena, unread, name);
            }
        }
    }
    const char *names = text_excerpt(arena, strings_join(arena, &unread, ", "), LONGEST_LISTING);
    if (unread.count > 0 && loader->is_gate) {
        diagnostics_report(loader->diagnostics, origin.folder, RULE_FILE_UNREAD,
                           "not read, and so not gated: %s", names);
    } else if (unread.count > 0) {
        diagnostics_report(loader->diagnostics, origin.folder, RULE_PASSED_OVER,
                           "passed over, as no report that Proofsheet knows: %s", names);
    }
}

Batch batch_read(Loader *loader, const Strings *inputs, const Strings *labels)
{
    BatchReader reader = {loader, .seen = arena_table(loader->arena)};
    for (size_t i = 0; i < inputs->count; i++) {
        const char *input = inputs->items[i];
        const char *label = i < labels->count ? labels->items[i] : NULL;
        if (!text_equal(input, "-") && g_file_test(input, G_FILE_TEST_IS_DIR)) {
            add_folder(&reader, (Origin){input, label});
        } else {
            add_file(&reader, input, (Origin){NULL, label});
        }
    }
    if (inputs->count > 0 && g_hash_table_size(reader.seen) == 0) {
        diagnostics_report(loader->diagnostics, inputs->items[0], RULE_NO_INPUT,
                           "there is no report in this folder");
    }
    return reader.batch;
}

Sources batch_all_sources(Arena *arena, const Batch *batch)
{
    Sources all = {0};
    LIST_EACH (source, batch->sources) {
        LIST_PUSH(arena, all, *source);
    }
    if (batch->tasks) {
        LIST_PUSH(arena, all, batch->tasks);
    }
    return all;
}
