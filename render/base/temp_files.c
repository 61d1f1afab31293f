#include "base/temp_files.h"

#include "base/dir_walk.h"
#include "base/files.h"
#include "base/path.h"
#include "base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define UNFINISHED ".proofsheet-unfinished-"

enum {
    MOST_CLAIMS = 64 /* each costs a file descriptor */
};

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t waiting_signal;

struct TempFiles {
    Arena *arena;
    GHashTable *entered; /* a set of folders */
    LIST(int) claims;
    Strings new_folders;
    Strings paths;
    struct sigaction before[G_N_ELEMENTS(stop_signals)];
};

static void keep_waiting(int number)
{
    waiting_signal = number;
}

bool temp_files_is_interrupted(void)
{
    return waiting_signal != 0;
}

bool temp_files_is_unfinished(const char *path)
{
    return strstr(path, UNFINISHED) != NULL;
}

TempFiles *temp_files_new(void)
{
    Arena *arena = arena_new();
    TempFiles *aside = ARENA_COPY(arena, TempFiles, {arena, .entered = arena_table(arena)});
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++) {
        sigaction(stop_signals[i], NULL, &aside->before[i]);
        if (aside->before[i].sa_handler != SIG_IGN) {
            sigaction(stop_signals[i], &(struct sigaction){.sa_handler = keep_waiting}, NULL);
        }
    }
    return aside;
}

void temp_files_drop(TempFiles *aside)
{
    LIST_EACH (path, aside->paths) {
        dir_remove(*path);
    }
    for (size_t i = aside->new_folders.count; i > 0; i--) {
        rmdir(aside->new_folders.items[i - 1]);
    }
    LIST_EACH (claim, aside->claims) {
        close(*claim);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++) {
        sigaction(stop_signals[i], &aside->before[i], NULL);
    }
    arena_drop(aside->arena);
    if (waiting_signal) {
        raise(waiting_signal);
    }
}

static int make_folder(TempFiles *aside, const char *folder)
{
    if (g_file_test(folder, G_FILE_TEST_EXISTS)) {
        return 0;
    }
    const char *parent = path_parent(aside->arena, folder);
    const int error = text_equal(parent, folder) ? ENOENT : make_folder(aside, parent);
    if (error) {
        return error;
    }
    if (mkdir(folder, 0777) != 0) {
        return errno == EEXIST ? 0 : errno;
    }
    LIST_PUSH(aside->arena, aside->new_folders, folder);
    return 0;
}

static void sweep(Arena *arena, const char *folder)
{
    Strings names;
    files_list(arena, folder, &names, diagnostics_new(arena));
    LIST_EACH (name, names) {
        if (g_str_has_prefix(*name, UNFINISHED)) {
            dir_remove(path_join(arena, folder, *name));
        }
    }
}

/* Every run at work in a folder shares a lock on it, so one that is alone there may sweep. */
static void claim(TempFiles *aside, const char *folder)
{
    const int descriptor = aside->claims.count < MOST_CLAIMS ? open(folder, O_RDONLY) : -1;
    if (descriptor < 0) {
        return;
    }
    if (platform_lock(descriptor, LOCK_ALONE, LOCK_TIMEOUT_NONE)) {
        sweep(aside->arena, folder);
    }
    platform_lock(descriptor, LOCK_SHARED, LOCK_TIMEOUT_BRIEF);
    LIST_PUSH(aside->arena, aside->claims, descriptor);
}

/* A folder, if `descriptor` is NULL. */
static int create(TempFiles *aside, const char *target, const char **path, int *descriptor)
{
    char *folder = path_parent(aside->arena, target);
    const int error = make_folder(aside, folder);
    if (error) {
        return error;
    }
    if (g_hash_table_add(aside->entered, folder)) {
        claim(aside, folder);
    }
    char *name = arena_printf(aside->arena, "%s/" UNFINISHED "XXXXXX", folder);
    if (descriptor) {
        *descriptor = g_mkstemp_full(name, O_WRONLY, 0666);
    }
    if (descriptor ? *descriptor < 0 : !g_mkdtemp_full(name, 0777)) {
        return errno;
    }
    LIST_PUSH(aside->arena, aside->paths, *path = name);
    return 0;
}

int temp_files_file(TempFiles *aside, const char *target, const char **path, int *descriptor)
{
    return create(aside, target, path, descriptor);
}

int temp_files_folder(TempFiles *aside, const char *target, const char **path)
{
    return create(aside, target, path, NULL);
}
