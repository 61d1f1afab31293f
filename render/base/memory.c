#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise

#include "base/memory.h"

#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

void *memory_allocate_pages(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        g_error("cannot allocate %zu bytes", size);
    }
#ifdef MADV_HUGEPAGE
    madvise(pages, size, MADV_HUGEPAGE);
#endif
    return pages;
}

void memory_release_pages(void *pages, size_t size)
{
    munmap(pages, size);
}

char *memory_map_file(int descriptor, size_t size)
{
    char *pages = memory_allocate_pages(size + 1);
    if (mmap(pages, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED, descriptor, 0) ==
        MAP_FAILED) {
        memory_release_pages(pages, size + 1);
        return NULL;
    }
    /* Writing makes the last page ours, so the NUL stays if the file grows. */
    pages[size] = '\0';
    return pages;
}

void memory_evict(const char *mapped, size_t start, size_t end)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)mapped + start / page * page, (end / page - start / page) * page,
            MADV_DONTNEED);
}
