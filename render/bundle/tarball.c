#include "bundle/tarball.h"

#include "base/atomic_write.h"
#include "base/path.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum {
    CHUNK_SIZE = 128 * 1024
};

typedef struct {
    Arena *arena;
    const Tarball *tarball;
    struct archive *archive;
    int descriptor;
    int error; /* the first */
} Packer;

static void note(Packer *packer, bool succeeded, int error)
{
    packer->error = packer->error || succeeded ? packer->error : error;
}

/* It claims success whatever happens, since libarchive leaks what it could not flush. */
static la_ssize_t send_block(G_GNUC_UNUSED struct archive *archive, void *context, const void *data,
                             size_t size)
{
    Packer *packer = context;
    if (!packer->error) {
        packer->error = write_all(packer->descriptor, (Bytes){data, size});
    }
    return (la_ssize_t)size;
}

static void add_header(Packer *packer, const Member *member)
{
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path_join(packer->arena, packer->tarball->top, member->path));
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)member->sum.size);
    archive_entry_set_mtime(entry, (time_t)MAX(packer->tarball->date.seconds, 0), 0);
    note(packer, archive_write_header(packer->archive, entry) == ARCHIVE_OK, EIO);
    archive_entry_free(entry);
}

static void add_content(Packer *packer, const char *path)
{
    const int file = open(path, O_RDONLY);
    if (file < 0) {
        note(packer, false, errno);
        return;
    }
    char chunk[CHUNK_SIZE];
    for (ssize_t count; !packer->error && (count = read(file, chunk, sizeof chunk)) != 0;) {
        note(packer,
             count > 0 && archive_write_data(packer->archive, chunk, (size_t)count) == count, EIO);
    }
    close(file);
}

bool tarball_write(Arena *arena, const Tarball *tarball, StagedDir *stage, const Members *members,
                   Diagnostics *diagnostics)
{
    Packer packer = {.arena = arena, .tarball = tarball};
    if (!staged_dir_companion(stage, tarball->path, &packer.descriptor)) {
        return false;
    }
    /* GNU tar's format takes names as bytes; pax would convert them by the locale. */
    struct archive *archive = packer.archive = archive_write_new();
    archive_write_set_format_gnutar(archive);
    archive_write_add_filter_gzip(archive);
    archive_write_set_filter_option(archive, "gzip", "timestamp", NULL);
    archive_write_set_bytes_per_block(archive, CHUNK_SIZE);
    archive_write_set_bytes_in_last_block(archive, 1);
    note(&packer, archive_write_open(archive, &packer, NULL, send_block, NULL) == ARCHIVE_OK, EIO);
    for (size_t i = 0; i < members->count && !packer.error; i++) {
        tarball->progress("Packing the archive", i, members->count);
        add_header(&packer, &members->items[i]);
        add_content(&packer, staged_dir_path(stage, members->items[i].path));
    }
    note(&packer, archive_write_close(archive) == ARCHIVE_OK, EIO);
    archive_write_free(archive);

    const int error = close_file(packer.descriptor, packer.error);
    if (error) {
        diagnostics_report(diagnostics, tarball->path, RULE_CANNOT_WRITE,
                           "cannot write the file: %s", strerror(error));
    }
    return !error;
}
