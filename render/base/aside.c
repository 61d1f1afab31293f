#include "base/aside.h"

#include "base/files.h"
#include "base/platform.h"
#include "base/tree.h"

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

struct Aside {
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

bool aside_is_interrupted(void)
{
    return waiting_signal != 0;
}

bool aside_is_unfinished(const char *path)
{
    return strstr(path, UNFINISHED) != NULL;
}

Aside *aside_new(void)
{
    Arena *arena = arena_new();
    Aside *aside = ARENA_NEW(arena, Aside);
    aside->arena = arena;
    aside->entered = arena_table(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++) {
        sigaction(stop_signals[i], NULL, &aside->before[i]);
        if (aside->before[i].sa_handler != SIG_IGN) {
            sigaction(stop_signals[i], &(struct sigaction){.sa_handler = keep_waiting}, NULL);
        }
    }
    return aside;
}

void aside_drop(Aside *aside)
{
    LIST_EACH (path, aside->paths) {
        tree_remove(*path);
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

static int make_folder(Aside *aside, const char *folder)
{
    if (g_file_test(folder, G_FILE_TEST_EXISTS)) {
        return 0;
    }
    const char *parent = tree_parent(aside->arena, folder);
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
            tree_remove(tree_join(arena, folder, *name));
        }
    }
}

/* Every run at work in a folder shares a lock on it, so one that is alone there may sweep. */
static void claim(Aside *aside, const char *folder)
{
    const int descriptor = aside->claims.count < MOST_CLAIMS ? open(folder, O_RDONLY) : -1;
    if (descriptor < 0) {
        return;
    }
    if (platform_lock(descriptor, LOCK_ALONE, PATIENCE_NONE)) {
        sweep(aside->arena, folder);
    }
    platform_lock(descriptor, LOCK_SHARED, PATIENCE_BRIEF);
    LIST_PUSH(aside->arena, aside->claims, descriptor);
}

/* Gives a template for mkstemp. */
static int enter(Aside *aside, const char *target, char **template)
{
    char *folder = tree_parent(aside->arena, target);
    *template = arena_printf(aside->arena, "%s/" UNFINISHED "XXXXXX", folder);
    const int error = make_folder(aside, folder);
    if (!error && g_hash_table_add(aside->entered, folder)) {
        claim(aside, folder);
    }
    return error;
}

int aside_file(Aside *aside, const char *target, const char **path, int *descriptor)
{
    char *name = NULL;
    const int error = enter(aside, target, &name);
    if (error) {
        return error;
    }
    *descriptor = g_mkstemp_full(name, O_WRONLY, 0666);
    if (*descriptor < 0) {
        return errno;
    }
    LIST_PUSH(aside->arena, aside->paths, *path = name);
    return 0;
}

int aside_folder(Aside *aside, const char *target, const char **path)
{
    char *name = NULL;
    const int error = enter(aside, target, &name);
    if (error) {
        return error;
    }
    if (!g_mkdtemp_full(name, 0777)) {
        return errno;
    }
    LIST_PUSH(aside->arena, aside->paths, *path = name);
    return 0;
}
