/* A task's artifacts: found in its folder, hashed and copied before that folder goes. */
#ifndef RUN_KEPT_FILES_H
#define RUN_KEPT_FILES_H

#include "base/digest.h"
#include "run/placeholders.h"

typedef struct {
    const char *name;
    FileHash hash; /* without a SHA-256 if nothing matched the name */
} KeptFile;

typedef LIST(KeptFile) KeptFiles;

/*
 * Makes `target` hold the plain files in {dir} that the patterns, or folders, name, and nothing
 * else. {output} stands for `output`. Returns NULL, or what went wrong.
 */
const char *kept_files_copy(Placeholders *placeholders, const Strings *patterns, Bytes output,
                            const char *target, KeptFiles *kept);

#endif
