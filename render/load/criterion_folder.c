#include "load/criterion_folder.h"

#include "base/files.h"
#include "base/path.h"
#include "syntax/document.h"

#include <stdlib.h>
#include <string.h>

#define LATEST_RUN "new"

enum {
    MOST_LEVELS = 3 /* group, function and input */
};

static const char *const file_names[] = {"benchmark", "sample", "estimates"};

/* The folders of the latest run, as paths from the top. */
static void find_runs(Arena *arena, const char *top, const char *path, size_t level, Strings *runs)
{
    Strings names = {0};
    files_list(arena, path_join(arena, top, path), &names, diagnostics_new(arena));
    LIST_EACH (name, names) {
        const char *child = level == 0 ? *name : path_join(arena, path, *name);
        const char *whole = path_join(arena, top, child);
        if (**name == '.' || !g_file_test(whole, G_FILE_TEST_IS_DIR)) {
            continue;
        }
        if (text_equal(*name, LATEST_RUN) &&
            g_file_test(path_join(arena, whole, "benchmark.json"), G_FILE_TEST_IS_REGULAR)) {
            LIST_PUSH(arena, *runs, child);
        } else if (level < MOST_LEVELS) {
            find_runs(arena, top, child, level + 1, runs);
        }
    }
}

static bool holds_reports(Arena *arena, const char *folder)
{
    return files_expand(arena, &(Strings){&folder, .count = 1}, batch_may_be_report,
                        diagnostics_new(arena))
               .count > 0;
}

/* A benchmark names its own folder. If the path has more to it, the top is not Criterion's. */
static bool is_in_place(Arena *arena, const json_t *benchmark, const char *run)
{
    const char *own = json_string_value(json_object_get(benchmark, "directory_name"));
    return !own || text_has_suffix(path_join(arena, own, LATEST_RUN), run);
}

static int compare_paths(const char *const *left, const char *const *right)
{
    return text_compare_naturally(*left, *right);
}

/* NULL unless every run is in its place. A file that cannot be read is reported, and left out. */
static const char *gather(const Loader *loader, Arena *scratch, const char *folder,
                          const Strings *runs, Diagnostics *faults)
{
    GString *text =
        g_string_append(arena_string(scratch), "{\"schema_version\": "
                                               "\"criterion-folder/1.0\", \"folders\": {");
    LIST_EACH (run, *runs) {
        g_autofree char *name = g_utf8_make_valid(*run, -1);
        json_t *key = json_string(name);
        const char *quoted = arena_adopt(scratch, json_dumps(key, JSON_ENCODE_ANY), free);
        json_decref(key);
        g_string_append_printf(text, "%s\n%s: {", run == runs->items ? "" : ",", quoted);
        for (size_t i = 0; i < G_N_ELEMENTS(file_names); i++) {
            const char *file = arena_printf(scratch, "%s/%s.json", *run, file_names[i]);
            const Document *document =
                document_read(scratch, path_join(scratch, folder, file), loader->max_input, faults);
            if (document && i == 0 && !is_in_place(scratch, document->root, *run)) {
                return NULL;
            }
            g_string_append_printf(text, "%s\n  \"%s\": %s", i == 0 ? "" : ",", file_names[i],
                                   document ? document->source->text.data : "null");
        }
        g_string_append(text, "\n}");
    }
    return arena_strdup(loader->arena, g_string_append(text, "}}\n")->str);
}

const char *criterion_folder_gather(Loader *loader, const char *folder)
{
    Arena *scratch = arena_new();
    Diagnostics *faults = diagnostics_new(scratch);
    Strings runs = {0};
    if (!holds_reports(scratch, folder)) {
        find_runs(scratch, folder, ".", 0, &runs);
    }
    LIST_SORT(runs, compare_paths);
    const char *text = runs.count > 0 ? gather(loader, scratch, folder, &runs, faults) : NULL;
    char *name = NULL;
    if (text) {
        /* Its subject is then named after the folder, as a file's is after the file. */
        const char *path = path_absolute(scratch, folder);
        const char *short_path = path_relative(scratch, ".", path);
        name = arena_printf(loader->arena, "%s.json", *short_path == '.' ? path : short_path);
        const Source *source =
            source_decode(loader->arena, name, (Bytes){text, strlen(text)}, loader->diagnostics);
        g_hash_table_insert(loader->sources, name, (Source *)source);
        LIST_EACH (fault, faults->kept) {
            diagnostics_add(loader->diagnostics, fault);
        }
    }
    arena_drop(scratch);
    return name;
}
