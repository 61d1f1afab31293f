#include "base/atomic_write.h"

#include "base/files.h"
#include "base/temp_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const Output *output;
    const char *target;
    const char *temporary;
} Replacement;

typedef struct {
    Arena *arena;
    TempFiles *aside;
    Diagnostics *diagnostics;
    LIST(Replacement) replacements;
    LIST(const Output *) streams; /* pipes and devices, which cannot be replaced */
} Replacements;

int write_all(int descriptor, Bytes content)
{
    for (size_t sent = 0; sent < content.size;) {
        if (temp_files_is_interrupted()) {
            return EINTR;
        }
        const ssize_t count = write(descriptor, content.data + sent, content.size - sent);
        if (count >= 0) {
            sent += (size_t)count;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

int close_file(int descriptor, int error)
{
    return close(descriptor) != 0 && !error ? errno : error;
}

static bool succeeded(const Replacements *batch, const Output *output, int error)
{
    if (error) {
        diagnostics_report(batch->diagnostics,
                           text_equal(output->path, "-") ? "<stdout>" : output->path,
                           RULE_CANNOT_WRITE, "cannot write the file: %s", strerror(error));
    }
    return !error;
}

static bool is_unchanged(const Replacements *batch, const Output *output,
                         const struct stat *existing)
{
    Bytes old;
    return (size_t)existing->st_size == output->content.size &&
           files_read(batch->arena, output->path, output->content.size, &old,
                      diagnostics_new(batch->arena)) &&
           bytes_equal(old, output->content);
}

/* `existing` is NULL for a new file. */
static int write_beside(Replacements *batch, const Output *output, const struct stat *existing)
{
    const char *resolved = arena_adopt(batch->arena, realpath(output->path, NULL), free);
    Replacement replacement = {output, .target = resolved ? resolved : output->path};
    int descriptor = -1;
    int error =
        temp_files_file(batch->aside, replacement.target, &replacement.temporary, &descriptor);
    if (error) {
        return error;
    }
    LIST_PUSH(batch->arena, batch->replacements, replacement);
    const bool has_mode = !existing || fchmod(descriptor, existing->st_mode & 0777) == 0;
    error = has_mode ? write_all(descriptor, output->content) : errno;
    if (!error && existing && fsync(descriptor) != 0) {
        error = errno;
    }
    return close_file(descriptor, error);
}

static int stage(Replacements *batch, const Output *output)
{
    struct stat existing;
    if (!text_equal(output->path, "-")) {
        if (stat(output->path, &existing) != 0) {
            return errno == ENOENT ? write_beside(batch, output, NULL) : errno;
        }
        if (S_ISDIR(existing.st_mode)) {
            return EISDIR;
        }
        if (S_ISREG(existing.st_mode)) {
            return is_unchanged(batch, output, &existing) ? 0
                                                          : write_beside(batch, output, &existing);
        }
    }
    LIST_PUSH(batch->arena, batch->streams, output);
    return 0;
}

static int write_stream(const Output *output)
{
    const int descriptor =
        text_equal(output->path, "-") ? dup(STDOUT_FILENO) : open(output->path, O_WRONLY);
    if (descriptor < 0) {
        return errno;
    }
    const int error = write_all(descriptor, output->content);
    close(descriptor);
    return error;
}

static bool carry_out(Replacements *batch, const Outputs *outputs)
{
    LIST_EACH (output, *outputs) {
        if (output->action != OUTPUT_EDIT &&
            !files_check_output(output->path, batch->diagnostics)) {
            return false;
        }
        if (output->action != OUTPUT_REMOVE && !succeeded(batch, output, stage(batch, output))) {
            return false;
        }
    }
    LIST_EACH (stream, batch->streams) {
        if (!succeeded(batch, *stream, write_stream(*stream))) {
            return false;
        }
    }
    LIST_EACH (replacement, batch->replacements) {
        const int error = rename(replacement->temporary, replacement->target) == 0 ? 0 : errno;
        if (!succeeded(batch, replacement->output, error)) {
            return false;
        }
    }
    LIST_EACH (output, *outputs) {
        if (output->action == OUTPUT_REMOVE &&
            !succeeded(batch, output, unlink(output->path) == 0 ? 0 : errno)) {
            return false;
        }
    }
    return true;
}

bool atomic_write(const Outputs *outputs, Diagnostics *diagnostics)
{
    Replacements batch = {
        .arena = arena_new(), .aside = temp_files_new(), .diagnostics = diagnostics};
    const bool done = carry_out(&batch, outputs);
    temp_files_drop(batch.aside);
    arena_drop(batch.arena);
    return done;
}
