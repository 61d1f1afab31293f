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

bool write_succeeded(Diagnostics *diagnostics, const char *path, const char *noun, int error)
{
    if (error) {
        diagnostics_report(diagnostics, path, RULE_CANNOT_WRITE, "cannot write the %s: %s", noun,
                           strerror(error));
    }
    return !error;
}

static bool succeeded(const Replacements *batch, const Output *output, int error)
{
    const char *name = text_equal(output->path, "-") ? "<stdout>" : output->path;
    return write_succeeded(batch->diagnostics, name, "file", error);
}

/* It opens no file for as long as its bytes are those of the file that is there. */
typedef struct {
    Sink sink;
    Replacements *batch;
    const Output *output;
    const struct stat *existing; /* NULL for a new file */
    Bytes old;
    size_t matched;
    int descriptor; /* -1 until it is open */
    int error;
} FileSink;

static int open_beside(FileSink *file)
{
    Replacements *batch = file->batch;
    const char *resolved = arena_adopt(batch->arena, realpath(file->output->path, NULL), free);
    Replacement replacement = {file->output, .target = resolved ? resolved : file->output->path};
    const int error = temp_files_file(batch->aside, replacement.target, &replacement.temporary,
                                      &file->descriptor);
    if (error) {
        return error;
    }
    LIST_PUSH(batch->arena, batch->replacements, replacement);
    const bool has_mode =
        !file->existing || fchmod(file->descriptor, file->existing->st_mode & 0777) == 0;
    return has_mode ? write_all(file->descriptor, (Bytes){file->old.data, file->matched}) : errno;
}

static void write_bytes(Sink *sink, Bytes bytes)
{
    FileSink *file = (FileSink *)sink;
    if (file->descriptor < 0 && !file->error) {
        if (file->existing && bytes.size <= file->old.size - file->matched &&
            bytes_equal(bytes, (Bytes){file->old.data + file->matched, bytes.size})) {
            file->matched += bytes.size;
            return;
        }
        file->error = open_beside(file);
    }
    file->error = file->error ? file->error : write_all(file->descriptor, bytes);
}

static bool produce(FileSink *file)
{
    const Producer *producer = file->output->producer;
    file->sink = (Sink){arena_string(file->batch->arena), .pass_on = write_bytes};
    if (!producer) {
        write_bytes(&file->sink, file->output->content);
        return true;
    }
    const bool is_whole = producer->write(producer, &file->sink, file->batch->diagnostics);
    sink_flush(&file->sink);
    return is_whole;
}

/* `existing` is NULL for a new file. */
static bool write_beside(Replacements *batch, const Output *output, const struct stat *existing)
{
    g_autoptr(Arena) scratch = arena_new();
    FileSink file = {.batch = batch,
                     output,
                     existing,
                     existing ? files_map(scratch, output->path) : bytes_of_text(""),
                     .descriptor = -1};
    const bool is_whole = produce(&file);
    if (file.descriptor < 0 && !file.error && existing &&
        file.matched < (size_t)existing->st_size) {
        file.error = open_beside(&file);
    }
    if (file.descriptor >= 0) {
        file.error =
            close_file(file.descriptor,
                       !file.error && existing && fsync(file.descriptor) != 0 ? errno : file.error);
    }
    return is_whole && succeeded(batch, output, file.error);
}

static bool stage(Replacements *batch, const Output *output)
{
    struct stat existing;
    if (!text_equal(output->path, "-")) {
        if (stat(output->path, &existing) != 0) {
            return errno == ENOENT ? write_beside(batch, output, NULL)
                                   : succeeded(batch, output, errno);
        }
        if (S_ISDIR(existing.st_mode)) {
            return succeeded(batch, output, EISDIR);
        }
        if (S_ISREG(existing.st_mode)) {
            return write_beside(batch, output, &existing);
        }
    }
    LIST_PUSH(batch->arena, batch->streams, output);
    return true;
}

static bool write_stream(Replacements *batch, const Output *output)
{
    FileSink file = {.batch = batch,
                     output,
                     .descriptor = text_equal(output->path, "-") ? dup(STDOUT_FILENO)
                                                                 : open(output->path, O_WRONLY)};
    if (file.descriptor < 0) {
        return succeeded(batch, output, errno);
    }
    const bool is_whole = produce(&file);
    close(file.descriptor);
    return is_whole && succeeded(batch, output, file.error);
}

static bool carry_out(Replacements *batch, const Outputs *outputs)
{
    LIST_EACH (output, *outputs) {
        if (output->action != OUTPUT_EDIT &&
            !files_check_output(output->path, batch->diagnostics)) {
            return false;
        }
        if (output->action != OUTPUT_REMOVE && !stage(batch, output)) {
            return false;
        }
    }
    LIST_EACH (stream, batch->streams) {
        if (!write_stream(batch, *stream)) {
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
    g_autoptr(Arena) arena = arena_new();
    Replacements batch = {arena, temp_files_new(), .diagnostics = diagnostics};
    const bool done = carry_out(&batch, outputs);
    temp_files_drop(batch.aside);
    return done;
}
