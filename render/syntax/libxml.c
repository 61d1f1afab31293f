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
    libxml.xmlMemGet(&libxml.release, NULL, NULL, NULL);
    return NULL;
}

static gpointer load_once(gpointer nothing)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, load, nothing);
}

const char *libxml_load(void)
{
    return load_once(NULL);
}

static void await(gpointer thread)
{
    g_thread_join(thread);
}

void libxml_load_ahead(Arena *arena)
{
    arena_adopt(arena, g_thread_try_new("libxml", load_once, NULL, NULL), await);
}
