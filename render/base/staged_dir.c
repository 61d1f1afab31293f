#include "base/staged_dir.h"

#include "base/atomic_write.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/temp_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct StagedDir {
    Arena *arena;
    Diagnostics *diagnostics;
    TempFiles *aside;
    const char *shown; /* the target, as the user spelt it */
    const char *target;
    const char *folder;
    const char *companion;
    const char *companion_target;
};

StagedDir *staged_dir_open(Arena *arena, const char *target, Diagnostics *diagnostics)
{
    StagedDir *stage = ARENA_COPY(
        arena, StagedDir,
        {arena, diagnostics, temp_files_new(), target, .target = path_resolve(arena, target)});
    const int error = temp_files_folder(stage->aside, stage->target, &stage->folder);
    if (!write_succeeded(diagnostics, target, "folder", error)) {
        staged_dir_close(stage);
        return NULL;
    }
    return stage;
}

void staged_dir_close(StagedDir *stage)
{
    temp_files_drop(stage->aside);
}

const char *staged_dir_path(const StagedDir *stage, const char *name)
{
    return path_join(stage->arena, stage->folder, name);
}

/* Negative, with errno set, on failure. */
static int create(const StagedDir *stage, const char *name)
{
    const char *path = staged_dir_path(stage, name);
    const bool has_folder = g_mkdir_with_parents(path_parent(stage->arena, path), 0777) == 0;
    return has_folder ? open(path, O_WRONLY | O_CREAT | O_EXCL, 0666) : -1;
}

static bool was_written(const StagedDir *stage, const char *name, int error)
{
    return write_succeeded(stage->diagnostics, path_join(stage->arena, stage->shown, name), "file",
                           error);
}

bool staged_dir_write(StagedDir *stage, const char *name, Bytes content)
{
    const int descriptor = create(stage, name);
    const int error =
        descriptor < 0 ? errno : close_file(descriptor, write_all(descriptor, content));
    return was_written(stage, name, error);
}

bool staged_dir_copy(StagedDir *stage, const char *name, const char *source, FileHash *sum)
{
    const int descriptor = create(stage, name);
    const int error =
        descriptor < 0
            ? errno
            : close_file(descriptor, file_hash_copy(stage->arena, source, descriptor, sum));
    return was_written(stage, name, error);
}

bool staged_dir_companion(StagedDir *stage, const char *path, int *descriptor)
{
    stage->companion_target = path_resolve(stage->arena, path);
    const int error =
        temp_files_file(stage->aside, stage->companion_target, &stage->companion, descriptor);
    return write_succeeded(stage->diagnostics, path, "file", error);
}

/* Locks the folder that has the name now, whoever replaces it meanwhile. Negative if none has. */
static int hold(const char *folder)
{
    for (int descriptor; (descriptor = open(folder, O_RDONLY | O_DIRECTORY)) >= 0;
         close(descriptor)) {
        platform_lock(descriptor, LOCK_ALONE, LOCK_TIMEOUT_LONG);
        struct stat held;
        struct stat named;
        if (fstat(descriptor, &held) != 0 || stat(folder, &named) != 0 ||
            held.st_ino == named.st_ino) {
            return descriptor;
        }
    }
    return -1;
}

static void release(int descriptor)
{
    if (descriptor >= 0) {
        close(descriptor);
    }
}

bool staged_dir_may_replace(Arena *arena, const char *target, ReplaceCheck *guard,
                            Diagnostics *diagnostics)
{
    const int held = hold(path_resolve(arena, target));
    if (held < 0) {
        return write_succeeded(diagnostics, target, "folder", errno == ENOENT ? 0 : errno);
    }
    const bool may = guard(target, diagnostics);
    release(held);
    return may;
}

static bool replace(const StagedDir *stage, ReplaceCheck *guard)
{
    const int held = hold(stage->target);
    struct stat earlier;
    if (fstat(held, &earlier) == 0) {
        chmod(stage->folder, earlier.st_mode & 07777);
    }
    const bool done = guard(stage->shown, stage->diagnostics) &&
                      write_succeeded(stage->diagnostics, stage->shown, "folder",
                                      platform_exchange(stage->folder, stage->target));
    release(held);
    return done;
}

static bool land_folder(const StagedDir *stage, ReplaceCheck *guard)
{
    const int error = temp_files_is_interrupted()                 ? EINTR
                      : rename(stage->folder, stage->target) == 0 ? 0
                                                                  : errno;
    return error == ENOTEMPTY || error == EEXIST
               ? replace(stage, guard)
               : write_succeeded(stage->diagnostics, stage->shown, "folder", error);
}

/* Where nothing is replaced, a power cut has nothing to destroy. */
static int sync_replacement(const char *temporary, const char *target)
{
    if (!temporary || !g_file_test(target, G_FILE_TEST_EXISTS)) {
        return 0;
    }
    const int descriptor = open(temporary, O_RDONLY);
    return descriptor < 0 ? errno : close_file(descriptor, platform_sync_file_system(descriptor));
}

bool staged_dir_commit(StagedDir *stage, ReplaceCheck *guard)
{
    if (!write_succeeded(stage->diagnostics, stage->shown, "folder",
                         sync_replacement(stage->folder, stage->target)) ||
        !write_succeeded(stage->diagnostics, stage->companion_target, "file",
                         sync_replacement(stage->companion, stage->companion_target))) {
        return false;
    }
    /* The lock goes with the folder, so that its companion lands before anyone else's turn. */
    const int held = hold(stage->folder);
    bool done = land_folder(stage, guard);
    if (done && stage->companion && rename(stage->companion, stage->companion_target) != 0) {
        done = write_succeeded(stage->diagnostics, stage->companion_target, "file", errno);
    }
    release(held);
    return done;
}
