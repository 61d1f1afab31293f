/*
 * A library to preload, which makes the FAULT_AT'th change to the file system go wrong. FAULT is
 * "full" or "readonly", which then last, or "kill" or "interrupt". It says so on standard error.
 * With NO_EXCHANGE set, the file system cannot swap two names in one step. With TRACE set, it
 * names each sync and rename on standard error.
 */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

static bool is(const char *fault)
{
    const char *chosen = getenv("FAULT");
    return chosen && strcmp(chosen, fault) == 0;
}

/* Counts one change, and returns whether it is to fail. */
static bool fails(void)
{
    static long changes;
    const char *setting = getenv("FAULT_AT");
    const long fatal = setting ? strtol(setting, NULL, 10) : 0;
    if (++changes == fatal) {
        fputs("injected\n", stderr);
        if (is("kill") || is("interrupt")) {
            raise(is("kill") ? SIGKILL : SIGINT);
        }
    }
    if (fatal > 0 && changes >= fatal && (is("full") || is("readonly"))) {
        errno = is("full") ? ENOSPC : EROFS;
        return true;
    }
    return false;
}

static void trace(const char *call)
{
    if (getenv("TRACE")) {
        fprintf(stderr, "%s\n", call);
    }
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved

/* Half is written first, so that a fault leaves a torn file. */
ssize_t write(int descriptor, const void *data, size_t size)
{
    struct stat status;
    if (descriptor <= STDERR_FILENO || fstat(descriptor, &status) != 0 ||
        !S_ISREG(status.st_mode)) {
        return REAL(write)(descriptor, data, size);
    }
    const ssize_t half = REAL(write)(descriptor, data, size / 2);
    return half < 0 || fails()
               ? -1
               : half + REAL(write)(descriptor, (const char *)data + half, size - (size_t)half);
}

int mkdir(const char *path, mode_t mode)
{
    return access(path, F_OK) != 0 && fails() ? -1 : REAL(mkdir)(path, mode);
}

int fsync(int descriptor)
{
    trace("sync");
    return fails() ? -1 : REAL(fsync)(descriptor);
}

/* The real one would wait for all that other programs have written, at each of many steps. */
int syncfs(int descriptor)
{
    return fsync(descriptor);
}

int rename(const char *from, const char *to)
{
    trace("rename");
    return fails() ? -1 : REAL(rename)(from, to);
}

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
{
    trace("rename");
    if (getenv("NO_EXCHANGE")) {
        errno = EINVAL;
        return -1;
    }
    return fails() ? -1 : REAL(renameat2)(from_folder, from, to_folder, to, flags);
}

/* It is a point to be stopped at, but it needs no room. */
int rmdir(const char *path)
{
    fails();
    return REAL(rmdir)(path);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
