#include "base/writer.h"

#include "base/files.h"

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
    Diagnostics *diagnostics;
    LIST(Replacement) replacements;
    LIST(const Output *) streams; /* pipes and devices, which cannot be replaced */
    Strings new_folders;
} Batch;

int writer_send(int descriptor, Bytes content)
{
    for (size_t sent = 0; sent < content.size;) {
        const ssize_t count = write(descriptor, content.data + sent, content.size - sent);
        if (count >= 0) {
            sent += (size_t)count;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static bool succeeded(const Batch *batch, const Output *output, int error)
{
    if (error) {
        diagnostics_report(batch->diagnostics,
                           text_equal(output->path, "-") ? "<stdout>" : output->path,
                           RULE_CANNOT_WRITE, "cannot write the file: %s", strerror(error));
    }
    return !error;
}

static int make_folder(Batch *batch, const char *folder)
{
    if (g_file_test(folder, G_FILE_TEST_EXISTS)) {
        return 0;
    }
    const char *parent = arena_take(batch->arena, g_path_get_dirname(folder));
    const int error = text_equal(parent, folder) ? ENOENT : make_folder(batch, parent);
    if (error) {
        return error;
    }
    if (mkdir(folder, 0777) != 0) {
        return errno == EEXIST ? 0 : errno;
    }
    LIST_PUSH(batch->arena, batch->new_folders, folder);
    return 0;
}

static bool is_unchanged(const Batch *batch, const Output *output, const struct stat *existing)
{
    Bytes old;
    return (size_t)existing->st_size == output->content.size &&
           files_read(batch->arena, output->path, output->content.size, &old,
                      diagnostics_new(batch->arena)) &&
           bytes_equal(old, output->content);
}

/* `existing` is NULL for a new file. */
static int write_beside(Batch *batch, const Output *output, const struct stat *existing)
{
    const char *resolved = arena_adopt(batch->arena, realpath(output->path, NULL), free);
    const char *target = resolved ? resolved : output->path;
    const char *folder = arena_take(batch->arena, g_path_get_dirname(target));
    int error = make_folder(batch, folder);
    if (error) {
        return error;
    }

    char *temporary = arena_printf(batch->arena, "%s/.proofsheet-XXXXXX", folder);
    const int descriptor = g_mkstemp_full(temporary, O_WRONLY, existing ? 0600 : 0666);
    if (descriptor < 0) {
        return errno;
    }
    LIST_PUSH(batch->arena, batch->replacements, (Replacement){output, target, temporary});
    error = writer_send(descriptor, output->content);
    if (!error && existing && fchmod(descriptor, existing->st_mode & 0777) != 0) {
        error = errno;
    }
    if (close(descriptor) != 0 && !error) {
        error = errno;
    }
    return error;
}

static int stage(Batch *batch, const Output *output)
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
    const int error = writer_send(descriptor, output->content);
    close(descriptor);
    return error;
}

static bool carry_out(Batch *batch, const Outputs *outputs)
{
    LIST_EACH (output, *outputs) {
        if (!succeeded(batch, output, stage(batch, output))) {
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
    return true;
}

static void roll_back(const Batch *batch)
{
    LIST_EACH (replacement, batch->replacements) {
        unlink(replacement->temporary);
    }
    for (size_t i = batch->new_folders.count; i > 0; i--) {
        rmdir(batch->new_folders.items[i - 1]);
    }
}

bool writer_commit(const Outputs *outputs, Diagnostics *diagnostics)
{
    Batch batch = {.arena = arena_new(), .diagnostics = diagnostics};
    const bool done = carry_out(&batch, outputs);
    if (!done) {
        roll_back(&batch);
    }
    arena_drop(batch.arena);
    return done;
}
