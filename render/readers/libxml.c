#include "readers/libxml.h"

#include <dlfcn.h>
#include <glib.h>

#if LIBXML_VERSION >= 21400
#define INTERFACE "16"
#else
#define INTERFACE "2"
#endif

#ifdef __APPLE__
static const char file_name[] = "libxml2." INTERFACE ".dylib";
#else
static const char file_name[] = "libxml2.so." INTERFACE;
#endif

Libxml libxml;

#define LIBXML_SLOT(name) {#name, (void **)&libxml.name},

static const struct {
    const char *name;
    void **slot;
} symbols[] = {LIBXML_SYMBOLS(LIBXML_SLOT)};

const char *libxml_load(void)
{
    if (libxml.release) {
        return NULL;
    }
    void *library = dlopen(file_name, RTLD_LAZY);
    if (!library) {
        return dlerror();
    }
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
        *symbols[i].slot = dlsym(library, symbols[i].name);
        if (!*symbols[i].slot) {
            return dlerror();
        }
    }
    libxml.xmlMemGet(&libxml.release, NULL, NULL, NULL);
    return NULL;
}
