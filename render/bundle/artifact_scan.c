#include "bundle/artifact_scan.h"

#include "base/files.h"

#include <string.h>

enum {
    LONGEST_LINE = 1 << 20,
    OVERLAP = 4096, /* between the parts of a longer one */
};

static bool is_searching(const ArtifactScan *scan)
{
    return scan->finding.is_text && !scan->finding.leak;
}

static void search_line(ArtifactScan *scan)
{
    const GString *line = scan->line;
    g_autofree char *mended = g_utf8_validate_len(line->str, line->len, NULL)
                                  ? NULL
                                  : g_utf8_make_valid(line->str, (gssize)line->len);
    const char *text = mended ? mended : line->str;
    size_t offset = 0;
    scan->finding.leak = sanitize_find_unfit(scan->sanitizer, text, &offset);
    scan->finding.line = scan->line_breaks + 1;
    scan->finding.column = (size_t)g_utf8_strlen(text, (gssize)offset) + 1;
}

void artifact_scan_add(ArtifactScan *scan, Bytes piece)
{
    if (!scan->line) {
        scan->line = g_string_new(NULL);
        scan->finding.is_text = !bytes_are_binary(piece);
    }
    /* What is sought is ASCII, which UTF-16 only pads with NULs. */
    for (const char *at = piece.data; at < piece.data + piece.size && is_searching(scan); at++) {
        if (*at == '\n') {
            search_line(scan);
            scan->line_breaks++;
            g_string_truncate(scan->line, 0);
        } else if (*at) {
            g_string_append_c(scan->line, *at);
        }
        if (scan->line->len == LONGEST_LINE) {
            search_line(scan);
            g_string_erase(scan->line, 0, LONGEST_LINE - OVERLAP);
        }
    }
}

ArtifactFinding artifact_scan_finish(ArtifactScan *scan)
{
    artifact_scan_add(scan, bytes_of_text("\n"));
    g_string_free(scan->line, TRUE);
    return scan->finding;
}

ArtifactFinding artifact_scan_file(const Sanitizer *sanitizer, const char *path)
{
    g_autoptr(Arena) scratch = arena_new();
    ArtifactScan scan = {.sanitizer = sanitizer};
    artifact_scan_add(&scan, files_map(scratch, path));
    return artifact_scan_finish(&scan);
}
