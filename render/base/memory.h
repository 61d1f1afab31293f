/* Pages of memory, from the system and back. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

/* Zeroed memory straight from the system, in huge pages where those save time. It never fails. */
void *memory_allocate_pages(size_t size);
void memory_release_pages(void *pages, size_t size);

/* A file's first `size` bytes and a NUL, for memory_release_pages to take `size` + 1. Or NULL. */
char *memory_map_file(int descriptor, size_t size);

/* Lets the system take back the memory of a mapped file. It is read again when it is needed. */
void memory_evict(const char *mapped, size_t start, size_t end);

#endif
