/* A task's artifacts: found in its folder, hashed and copied before that folder goes. */
#ifndef RUN_PROCESS_KEPT_FILES_H
#define RUN_PROCESS_KEPT_FILES_H

#include "base/digest.h"
#include "run/placeholders.h"
#include "sanitize/secret_variables.h"

typedef struct {
    const char *name;
    const char *path; /* from the folder of copies; NULL if nothing matched the name */
    FileHash hash;
    SecretPlace secret; /* no later tool could tell a variable's value for what it is */
} KeptFile;

typedef struct {
    const char *folder; /* which holds the copies until the task's result is recorded */
    LIST(KeptFile) list;
} KeptFiles;

/*
 * Copies the plain files in {dir} that the patterns, or folders, name. `output` is what {output}
 * stands for, and `env` is the subject's own. Returns NULL, or what went wrong.
 */
const char *kept_files_copy(Placeholders *placeholders, const Strings *patterns, Bytes output,
                            const Strings *env, KeptFiles *kept);

#endif
