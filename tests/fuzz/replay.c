/* Runs a target on the files that are named, with any compiler. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        g_autofree char *content = NULL;
        gsize size = 0;
        fprintf(stderr, "%s\n", argv[i]);
        PROMISE(g_file_get_contents(argv[i], &content, &size, NULL));
        LLVMFuzzerTestOneInput((const uint8_t *)content, size);
    }
    return EXIT_SUCCESS;
}
