#include "base/stage.h"

#include "base/aside.h"
#include "base/platform.h"
#include "base/tree.h"
#include "base/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct Stage {
    Arena *arena;
    Diagnostics *diagnostics;
    Aside *aside;
    const char *shown; /* the target, as the user spelt it */
    const char *target;
    const char *folder;
    const char *companion;
    const char *companion_target;
};

static bool succeeded(Diagnostics *diagnostics, const char *path, const char *noun, int error)
{
    if (error) {
        diagnostics_report(diagnostics, path, RULE_CANNOT_WRITE, "cannot write the %s: %s", noun,
                           strerror(error));
    }
    return !error;
}

Stage *stage_open(Arena *arena, const char *target, Diagnostics *diagnostics)
{
    Stage *stage = ARENA_NEW(arena, Stage);
    *stage =
        (Stage){arena, diagnostics, aside_new(), target, .target = tree_resolve(arena, target)};
    const int error = aside_folder(stage->aside, stage->target, &stage->folder);
    if (!succeeded(diagnostics, target, "folder", error)) {
        stage_close(stage);
        return NULL;
    }
    return stage;
}

void stage_close(Stage *stage)
{
    aside_drop(stage->aside);
}

const char *stage_path(const Stage *stage, const char *name)
{
    return tree_join(stage->arena, stage->folder, name);
}

static int create(const Stage *stage, const char *name, int *descriptor)
{
    const char *path = stage_path(stage, name);
    if (g_mkdir_with_parents(tree_parent(stage->arena, path), 0777) != 0) {
        return errno;
    }
    *descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    return *descriptor < 0 ? errno : 0;
}

static bool was_written(const Stage *stage, const char *name, int error)
{
    return succeeded(stage->diagnostics, tree_join(stage->arena, stage->shown, name), "file",
                     error);
}

bool stage_write(Stage *stage, const char *name, Bytes content)
{
    int descriptor = -1;
    int error = create(stage, name, &descriptor);
    if (!error) {
        error = writer_close(descriptor, writer_send(descriptor, content));
    }
    return was_written(stage, name, error);
}

bool stage_copy(Stage *stage, const char *name, const char *source, Sum *sum)
{
    int descriptor = -1;
    int error = create(stage, name, &descriptor);
    if (!error) {
        error = writer_close(descriptor, sum_of_copy(stage->arena, source, descriptor, sum));
    }
    return was_written(stage, name, error);
}

bool stage_companion(Stage *stage, const char *path, int *descriptor)
{
    stage->companion_target = tree_resolve(stage->arena, path);
    const int error =
        aside_file(stage->aside, stage->companion_target, &stage->companion, descriptor);
    return succeeded(stage->diagnostics, path, "file", error);
}

/* Locks the folder that has the name now, whoever replaces it meanwhile. Negative if none has. */
static int hold(const char *folder)
{
    for (int descriptor; (descriptor = open(folder, O_RDONLY | O_DIRECTORY)) >= 0;
         close(descriptor)) {
        platform_lock(descriptor, LOCK_ALONE, PATIENCE_LONG);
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

bool stage_may_replace(Arena *arena, const char *target, StageGuard *guard,
                       Diagnostics *diagnostics)
{
    const int held = hold(tree_resolve(arena, target));
    if (held < 0) {
        return succeeded(diagnostics, target, "folder", errno == ENOENT ? 0 : errno);
    }
    const bool may = guard(target, diagnostics);
    release(held);
    return may;
}

static bool replace(const Stage *stage, StageGuard *guard)
{
    const int held = hold(stage->target);
    struct stat earlier;
    if (fstat(held, &earlier) == 0) {
        chmod(stage->folder, earlier.st_mode & 07777);
    }
    const bool done = guard(stage->shown, stage->diagnostics) &&
                      succeeded(stage->diagnostics, stage->shown, "folder",
                                platform_exchange(stage->folder, stage->target));
    release(held);
    return done;
}

static bool land_folder(const Stage *stage, StageGuard *guard)
{
    const int error = aside_is_interrupted()                      ? EINTR
                      : rename(stage->folder, stage->target) == 0 ? 0
                                                                  : errno;
    return error == ENOTEMPTY || error == EEXIST
               ? replace(stage, guard)
               : succeeded(stage->diagnostics, stage->shown, "folder", error);
}

bool stage_commit(Stage *stage, StageGuard *guard)
{
    /* The lock goes with the folder, so that its companion lands before anyone else's turn. */
    const int held = hold(stage->folder);
    bool done = land_folder(stage, guard);
    if (done && stage->companion && rename(stage->companion, stage->companion_target) != 0) {
        done = succeeded(stage->diagnostics, stage->companion_target, "file", errno);
    }
    release(held);
    return done;
}
