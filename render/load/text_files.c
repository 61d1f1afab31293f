#include "load/text_files.h"

#include "base/files.h"
#include "base/path.h"

#include <unistd.h>

static void add_file(Loader *loader, const char *path, TextFiles *files)
{
    Arena *arena = loader->arena;
    Arena *scratch = arena_new();
    const Bytes content = files_map(scratch, path);
    const bool is_empty = content.size == 0 && access(path, R_OK) == 0;
    const bool is_binary = bytes_are_binary(content);
    arena_drop(scratch);
    if (is_binary) {
        LIST_PUSH(arena, files->binary, path);
    }
    if (is_binary || is_empty) {
        return;
    }
    Diagnostics *faults = diagnostics_new(arena);
    const Source *source = loader_source(loader, path, faults);
    if (source && batch_may_be_report(path) && !batch_is_non_report_file(path, source)) {
        LIST_PUSH(arena, files->sources, source);
        return;
    }
    /* A log may hold stray bytes, or a conflict marker. */
    Bytes raw;
    if (!source && files_read(arena, path, loader->max_input, &raw, loader->diagnostics)) {
        const char *text = arena_take(arena, g_utf8_make_valid(raw.data, (gssize)raw.size));
        source = source_decode(arena, path, bytes_of_text(text), faults);
    }
    if (source) {
        Source *log = ARENA_COPY(arena, Source, *source);
        log->is_log = true;
        LIST_PUSH(arena, files->sources, log);
    }
}

void text_files_add(Loader *loader, const char *folder, const Strings *excluded, TextFiles *files)
{
    Strings names;
    files_list(loader->arena, folder, &names, loader->diagnostics);
    LIST_EACH (name, names) {
        const char *path = path_join(loader->arena, folder, *name);
        if (text_equal(*name, ".git") || path_matches_any(excluded, path)) {
            continue;
        }
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            add_file(loader, path, files);
        } else if (g_file_test(path, G_FILE_TEST_IS_DIR) &&
                   !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            text_files_add(loader, path, excluded, files);
        }
    }
}
