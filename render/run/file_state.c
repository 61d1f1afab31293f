#include "run/file_state.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/path.h"
#include "run/json_values.h"

#include <errno.h>
#include <sys/stat.h>

enum {
    LONGEST_TEXT = 64 << 10,  /* that is kept, to show what differs in it */
    LARGEST_MASKED = 64 << 20 /* a larger file is hashed as it is, in constant memory */
};

typedef struct {
    const ObservationRules *rules;
    Diagnostics *diagnostics;
} FileStateReader;

static json_t *unreadable(const FileStateReader *reader, const char *path, int error)
{
    diagnostics_report(reader->diagnostics, path, RULE_CANNOT_READ, "%s", g_strerror(error));
    return json_null();
}

static json_t *read_content(const FileStateReader *reader, const char *path, size_t size)
{
    if (size > LARGEST_MASKED) {
        FileHash hash;
        const int error = file_hash_read(reader->rules->arena, path, &hash);
        return error ? unreadable(reader, path, error)
                     : json_sprintf("(%zu bytes, SHA-256 %.16s…)", hash.size, hash.sha256);
    }
    const ObservationRules scratch = {arena_new(), .folder = reader->rules->folder};
    Bytes content;
    json_t *text = files_read(scratch.arena, path, LARGEST_MASKED, &content, reader->diagnostics)
                       ? observation_text(&scratch, content, LONGEST_TEXT)
                       : json_null();
    arena_drop(scratch.arena);
    return text;
}

static const char *key_of(Arena *arena, const char *name)
{
    return g_utf8_validate(name, -1, NULL) ? name : arena_take(arena, g_strescape(name, NULL));
}

static json_t *read_entry(const FileStateReader *reader, const char *path);

static json_t *read_folder(const FileStateReader *reader, const char *path)
{
    Arena *arena = reader->rules->arena;
    json_t *folder = json_object();
    Strings names = {0};
    files_list(arena, path, &names, reader->diagnostics);
    LIST_EACH (name, names) {
        json_object_set_new(folder, key_of(arena, *name),
                            read_entry(reader, path_join(arena, path, *name)));
    }
    return folder;
}

/* What is neither a folder nor a plain file is an array, so that it equals no text. */
static json_t *read_entry(const FileStateReader *reader, const char *path)
{
    Arena *arena = reader->rules->arena;
    struct stat status;
    if (lstat(path, &status) != 0) {
        return unreadable(reader, path, errno);
    }
    if (S_ISDIR(status.st_mode)) {
        return read_folder(reader, path);
    }
    if (S_ISLNK(status.st_mode)) {
        const char *target = arena_take(arena, g_file_read_link(path, NULL));
        return json_pack("[s s]", "link", key_of(arena, target ? target : ""));
    }
    if (!S_ISREG(status.st_mode)) {
        return json_pack("[s]", "special file");
    }
    json_t *content = read_content(reader, path, (size_t)status.st_size);
    return status.st_mode & S_IXUSR ? json_pack("[s o]", "executable", content) : content;
}

/* Takes over the entry. */
static void insert(Arena *arena, json_t *tree, const char *way, json_t *entry)
{
    if (text_equal(way, ".")) {
        json_object_update_new(tree, entry);
        return;
    }
    g_auto(GStrv) steps = g_strsplit(key_of(arena, way), "/", -1);
    char **step = steps;
    for (; step[1]; step++) {
        if (!json_is_object(json_object_get(tree, *step))) {
            json_object_set_new(tree, *step, json_object());
        }
        tree = json_object_get(tree, *step);
    }
    json_object_set_new(tree, *step, entry);
}

FileState file_state_read(const ObservationRules *rules, const Strings *paths)
{
    Arena *arena = rules->arena;
    const FileStateReader reader = {rules, diagnostics_new(arena)};
    json_t *tree = document_adopt(arena, json_object());
    FileState state = {.tree = tree};
    LIST_EACH (path, *paths) {
        const char *absolute = arena_take(arena, g_canonicalize_filename(*path, rules->folder));
        const char *way = path_relative(arena, rules->folder, absolute);
        struct stat status;
        if (stat(absolute, &status) != 0 && (errno == ENOENT || errno == ENOTDIR)) {
            LIST_PUSH(arena, state.absent, way);
        } else {
            insert(arena, tree, way, read_entry(&reader, path_resolve(arena, absolute)));
        }
    }
    const Diagnostic *first = reader.diagnostics->kept.items;
    state.failure = first ? arena_printf(arena, "%s: %s", first->file, first->message) : NULL;
    return state;
}
