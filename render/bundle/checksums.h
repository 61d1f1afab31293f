/* SHA256SUMS, as sha256sum writes and checks it. */
#ifndef BUNDLE_CHECKSUMS_H
#define BUNDLE_CHECKSUMS_H

#include "bundle/manifest.h"

#define CHECKSUMS_NAME "SHA256SUMS"

/* What minisign, ssh-keygen, gpg and cosign call a signature of it. Ends with NULL. */
extern const char *const checksums_signatures[];

Bytes checksums_write(Arena *arena, const Members *members);

/* The members have only a path and a hash. A line that is not just as we write it is reported. */
Members checksums_read(Arena *arena, const char *name, Bytes content, Diagnostics *diagnostics);

/* Whether a path is SHA256SUMS or a signature of it, which it cannot list. */
bool checksums_exempt(const char *path);

#endif
