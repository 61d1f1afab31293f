#include "base/resource.h"

#include <string.h>

const char *resource_lookup(const char *path)
{
    for (const Resource *resource = resource_table; resource->path; resource++) {
        if (text_equal(resource->path, path)) {
            return resource->text;
        }
    }
    return NULL;
}

const Document *resource_parse(Arena *arena, const char *path, Diagnostics *diagnostics)
{
    const char *text = resource_lookup(path);
    g_assert(text);
    const Source *source = source_decode(arena, path, (Bytes){text, strlen(text)}, diagnostics);
    return document_parse(arena, source, diagnostics);
}
