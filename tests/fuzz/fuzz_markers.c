/* README markers: filling them in keeps every marker, and filling them again changes nothing. */
#include "fuzz.h"

#include "readme/sync_outputs.h"

/* NULL if the document has an error. */
static const Source *fill(Arena *arena, const Source *document, size_t *count)
{
    OutputSync sync = {arena, .diagnostics = diagnostics_new(arena)};
    const Regions regions = markers_find(arena, document, sync.diagnostics);
    fuzz_print(sync.diagnostics);
    if (diagnostics_errors(sync.diagnostics) > 0) {
        return NULL;
    }
    Insert *inserts = ARENA_ARRAY(arena, Insert, regions.count);
    for (size_t i = 0; i < regions.count; i++) {
        const Region *region = &regions.items[i];
        PROMISE(region->marker < region->start && region->start <= region->end);
        PROMISE(i == 0 || region[-1].end < region->marker);
        inserts[i] = region->name[0] % 2
                         ? (Insert){"<picture>\n  <img>\n</picture>\n", .is_html = true}
                         : (Insert){"| a |\n| - |\n\nNote.\n", .is_html = false};
    }
    *count = regions.count;
    sync_document(&sync, document, &regions, inserts);
    return sync.outputs.count == 0 ? document
                                   : source_decode(arena, document->name,
                                                   sync.outputs.items->content, sync.diagnostics);
}

void fuzz(Arena *arena, Bytes input)
{
    const Source *document = source_decode(arena, "README.md", input, diagnostics_new(arena));
    size_t before = 0;
    size_t after = 0;
    const Source *once = document ? fill(arena, document, &before) : NULL;
    if (once) {
        PROMISE(fill(arena, once, &after) == once);
        PROMISE(before == after);
    }
}
