#include "base/dir_walk.h"

#include "base/files.h"
#include "base/path.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LEAST_FILES_FOR_THREADS = 256,
    REMOVING_THREADS = 16,
};

static DirEntryKind kind_of(mode_t mode)
{
    return S_ISREG(mode) ? DIR_ENTRY_FILE : S_ISLNK(mode) ? DIR_ENTRY_LINK : DIR_ENTRY_OTHER;
}

static bool descend(Arena *arena, const char *root, const char *branch, DirEntries *entries,
                    Diagnostics *diagnostics)
{
    Strings names;
    bool is_whole = files_list(arena, path_join(arena, root, branch), &names, diagnostics);
    LIST_EACH (name, names) {
        const char *relative = path_join(arena, branch, *name);
        const char *path = path_join(arena, root, relative);
        struct stat status;
        if (lstat(path, &status) != 0) {
            diagnostics_report(diagnostics, path, RULE_CANNOT_READ, "cannot read the file: %s",
                               strerror(errno));
            is_whole = false;
        } else if (S_ISDIR(status.st_mode)) {
            is_whole &= descend(arena, root, relative, entries, diagnostics);
        } else {
            LIST_PUSH(arena, *entries, (DirEntry){relative, kind_of(status.st_mode)});
        }
    }
    return is_whole;
}

bool dir_walk(Arena *arena, const char *folder, DirEntries *entries, Diagnostics *diagnostics)
{
    *entries = (DirEntries){0};
    return descend(arena, folder, "", entries, diagnostics);
}

static void remove_tree(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        unlink(path);
        return;
    }
    /* Builds and tests leave folders that even their owner may not write to. */
    if ((status.st_mode & S_IRWXU) != S_IRWXU) {
        chmod(path, S_IRWXU);
    }
    g_autoptr(Arena) scratch = arena_new();
    Strings names;
    files_list(scratch, path, &names, diagnostics_new(scratch));
    LIST_EACH (name, names) {
        remove_tree(path_join(scratch, path, *name));
    }
    rmdir(path);
}

static void remove_file(void *path, void *unused G_GNUC_UNUSED)
{
    unlink(path);
}

/* A disk that is told of each freed block takes milliseconds to a file, but does many at once. */
static void remove_many_files(const char *folder)
{
    g_autoptr(Arena) scratch = arena_new();
    DirEntries entries;
    dir_walk(scratch, folder, &entries, diagnostics_new(scratch));
    if (entries.count >= LEAST_FILES_FOR_THREADS) {
        GThreadPool *pool = g_thread_pool_new(remove_file, NULL, REMOVING_THREADS, FALSE, NULL);
        LIST_EACH (entry, entries) {
            g_thread_pool_push(pool, (char *)path_join(scratch, folder, entry->path), NULL);
        }
        g_thread_pool_free(pool, FALSE, TRUE);
    }
}

void dir_remove(const char *path)
{
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        remove_many_files(path);
    }
    remove_tree(path);
}
