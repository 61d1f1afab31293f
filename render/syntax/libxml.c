#include "syntax/libxml.h"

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

/* Returns NULL, or a message that is never freed. */
static gpointer load(G_GNUC_UNUSED gpointer nothing)
{
    void *library = dlopen(file_name, RTLD_LAZY);
    if (!library) {
        return g_strdup(dlerror());
    }
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
        *symbols[i].slot = dlsym(library, symbols[i].name);
        if (!*symbols[i].slot) {
            return g_strdup(dlerror());
        }
    }
    return NULL;
}

const char *libxml_load(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, load, NULL);
}
