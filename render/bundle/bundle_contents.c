#include "bundle/bundle_contents.h"

#include "base/dir_walk.h"
#include "base/files.h"
#include "base/path.h"
#include "bundle/checksums.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <string.h>
#include <zlib.h>

enum {
    CHUNK_SIZE = 128 * 1024,
    MOST_KEPT = 8, /* times the largest input, so that a small archive cannot fill the memory */
};

/* zlib does the inflating because libarchive ignores gzip's checksum. Other data passes through. */
typedef struct {
    const Inspection *inspection;
    gzFile file;
    struct archive *archive;
    size_t kept;
    char block[CHUNK_SIZE];
} Unpacker;

static bool is_wanted_whole(const char *path)
{
    return g_str_has_prefix(path, "reports/") || g_str_has_prefix(path, "extracts/") ||
           text_equal(path, MANIFEST_NAME) || text_equal(path, CHECKSUMS_NAME);
}

static bool is_artifact(const char *path)
{
    return g_str_has_prefix(path, "artifacts/");
}

static bool cannot_read(const Inspection *inspection, const char *path, int error)
{
    diagnostics_report(inspection->diagnostics, path, RULE_CANNOT_READ, "cannot read the file: %s",
                       strerror(error));
    return false;
}

static bool read_file(const Inspection *inspection, BundleFile *file)
{
    const char *path = path_join(inspection->arena, inspection->bundle, file->path);
    const int error = file_hash_read(inspection->arena, path, &file->sum);
    if (error) {
        return cannot_read(inspection, path, error);
    }
    if (is_artifact(file->path)) {
        file->finding = artifact_scan_file(inspection->sanitizer, path);
    }
    return !is_wanted_whole(file->path) || file->sum.size > inspection->max_input ||
           files_read(inspection->arena, path, inspection->max_input, &file->content,
                      inspection->diagnostics);
}

static bool read_folder(const Inspection *inspection, BundleContents *contents)
{
    DirEntries entries;
    bool is_whole =
        dir_walk(inspection->arena, inspection->bundle, &entries, inspection->diagnostics);
    LIST_EACH (entry, entries) {
        inspection->progress("Hashing", contents->count, entries.count);
        BundleFile file = {entry->path, .is_plain = entry->kind == DIR_ENTRY_FILE};
        is_whole &= !file.is_plain || read_file(inspection, &file);
        LIST_PUSH(inspection->arena, *contents, file);
    }
    return is_whole;
}

static la_ssize_t fetch_block(struct archive *archive, void *context, const void **block)
{
    Unpacker *unpacker = context;
    *block = unpacker->block;
    const int count = gzread(unpacker->file, unpacker->block, sizeof unpacker->block);
    int status = Z_OK;
    gzerror(unpacker->file, &status);
    if (status != Z_OK) {
        archive_set_error(archive, EILSEQ, "%s",
                          status == Z_BUF_ERROR ? "it is cut off"
                                                : "its compressed data is damaged");
    }
    return status == Z_OK ? count : -1;
}

static bool read_entry(Unpacker *unpacker, BundleFile *file)
{
    Arena *arena = unpacker->inspection->arena;
    const size_t limit = unpacker->inspection->max_input;
    /* Whether the archive has a top folder is not known yet. */
    const char *slash = strchr(file->path, '/');
    const bool is_wanted = is_wanted_whole(file->path) || (slash && is_wanted_whole(slash + 1));
    GString *content = is_wanted ? arena_string(arena) : NULL;
    const bool is_searched = is_artifact(file->path) || (slash && is_artifact(slash + 1));
    ArtifactScan scan = {.sanitizer = unpacker->inspection->sanitizer};
    Digest digest = digest_start();
    char chunk[CHUNK_SIZE];
    la_ssize_t count = 0;
    while ((count = archive_read_data(unpacker->archive, chunk, sizeof chunk)) > 0) {
        digest_add(&digest, (Bytes){chunk, (size_t)count});
        file->sum.size += (size_t)count;
        if (is_searched) {
            artifact_scan_add(&scan, (Bytes){chunk, (size_t)count});
        }
        content = file->sum.size > limit || unpacker->kept / MOST_KEPT > limit ? NULL : content;
        if (content) {
            g_string_append_len(content, chunk, count);
            unpacker->kept += (size_t)count;
        }
    }
    file->finding = artifact_scan_finish(&scan);
    file->sum.sha256 = digest_finish(arena, &digest);
    file->content = content ? bytes_of(content) : (Bytes){0};
    return count == 0;
}

static bool read_entries(Unpacker *unpacker, BundleContents *contents)
{
    Arena *arena = unpacker->inspection->arena;
    struct archive_entry *entry = NULL;
    int status = ARCHIVE_OK;
    while ((status = archive_read_next_header(unpacker->archive, &entry)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN) {
        const char *name = archive_entry_pathname(entry);
        name = name ? name : "";
        BundleFile file = {
            .path = arena_strdup(arena, g_str_has_prefix(name, "./") ? name + strlen("./") : name),
            .is_plain = archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry),
        };
        if (file.is_plain && !read_entry(unpacker, &file)) {
            return false;
        }
        if (archive_entry_filetype(entry) != AE_IFDIR) {
            LIST_PUSH(arena, *contents, file);
        }
    }
    /* gzip's checksum comes after tar's last block. */
    la_ssize_t rest = status == ARCHIVE_EOF ? 1 : -1;
    for (const void *block = NULL; rest > 0;) {
        rest = fetch_block(unpacker->archive, unpacker, &block);
    }
    return rest == 0;
}

/* The folder that SHA256SUMS is in is the bundle. What is outside it gets a "../". */
static void leave_top_folder(Arena *arena, BundleContents *contents)
{
    const char *top = NULL;
    LIST_EACH (file, *contents) {
        const char *slash = strchr(file->path, '/');
        if (text_equal(file->path, CHECKSUMS_NAME)) {
            return;
        }
        if (!top && slash && text_equal(slash + 1, CHECKSUMS_NAME) && slash > file->path &&
            !g_str_has_prefix(file->path, "../")) {
            top = arena_strndup(arena, file->path, (size_t)(slash + 1 - file->path));
        }
    }
    for (size_t i = 0; top && i < contents->count; i++) {
        const char *path = contents->items[i].path;
        contents->items[i].path =
            g_str_has_prefix(path, top) ? path + strlen(top) : arena_printf(arena, "../%s", path);
    }
}

static bool read_archive(const Inspection *inspection, BundleContents *contents)
{
    Unpacker *unpacker = ARENA_NEW(inspection->arena, Unpacker);
    unpacker->inspection = inspection;
    unpacker->file = gzopen(inspection->bundle, "rb");
    if (!unpacker->file) {
        return cannot_read(inspection, inspection->bundle, errno);
    }
    inspection->progress("Reading the archive", 0, 0);
    struct archive *archive = unpacker->archive = archive_read_new();
    archive_read_support_format_tar(archive);
    const bool is_whole =
        archive_read_open(archive, unpacker, NULL, fetch_block, NULL) == ARCHIVE_OK &&
        read_entries(unpacker, contents);
    if (!is_whole) {
        const char *cause = archive_error_string(archive);
        diagnostics_report(inspection->diagnostics, inspection->bundle, RULE_BUNDLE_MALFORMED,
                           "this is no folder, and no sound .tar.gz: %s",
                           cause ? cause : "a header is damaged");
    }
    archive_read_free(archive);
    gzclose(unpacker->file);
    leave_top_folder(inspection->arena, contents);
    return is_whole;
}

bool bundle_contents_read(const Inspection *inspection, BundleContents *contents)
{
    *contents = (BundleContents){0};
    return g_file_test(inspection->bundle, G_FILE_TEST_IS_DIR) ? read_folder(inspection, contents)
                                                               : read_archive(inspection, contents);
}
