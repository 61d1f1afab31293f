#include "run/workspace.h"

#include "base/atomic_write.h"
#include "base/dir_walk.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

struct Workspace {
    const char *root;
    atomic_uint count;
};

/* Most tasks leave their folder empty, or never need their files. */
static void remove_path(const char *path)
{
    if (rmdir(path) != 0 && errno != ENOENT) {
        dir_remove(path);
    }
}

Workspace *workspace_new(Arena *arena, Diagnostics *diagnostics)
{
    const char *parent = path_resolve(arena, g_get_tmp_dir());
    char *root = arena_printf(arena, "%s/proofsheet-XXXXXX", parent);
    if (!g_mkdtemp(root)) {
        diagnostics_report(diagnostics, parent, RULE_CANNOT_WRITE,
                           "cannot make a temporary folder: %s", g_strerror(errno));
        return NULL;
    }
    Workspace *workspace = ARENA_NEW(arena, Workspace);
    workspace->root = arena_adopt(arena, root, (GDestroyNotify)remove_path);
    return workspace;
}

const char *workspace_path(Workspace *workspace, Arena *arena)
{
    char *path = arena_printf(arena, "%s/%08x", workspace->root, workspace->count++);
    return arena_adopt(arena, path, (GDestroyNotify)remove_path);
}

const char *workspace_folder(Workspace *workspace, Arena *arena)
{
    const char *path = workspace_path(workspace, arena);
    return mkdir(path, 0777) == 0 ? path : NULL;
}

int workspace_write(const char *path, Bytes content)
{
    unlink(path);
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return descriptor < 0 ? errno : close_file(descriptor, write_all(descriptor, content));
}
