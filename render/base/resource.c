#include "base/resource.h"

#include "base/text.h"

const char *resource_lookup(const char *path)
{
    for (const Resource *resource = resource_table; resource->path; resource++) {
        if (text_equal(resource->path, path)) {
            return resource->text;
        }
    }
    return NULL;
}
