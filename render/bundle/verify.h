/* Checks that a bundle is what was published, and that what was published is sound. */
#ifndef BUNDLE_VERIFY_H
#define BUNDLE_VERIFY_H

#include "bundle/bundle_contents.h"

/* How much was checked. The diagnostics say what is wrong. */
typedef struct {
    size_t files;
    size_t reports;
    size_t extracts;
    size_t artifacts;
    size_t binary_artifacts; /* of those; these two are not searched for leaks */
    size_t allowed_artifacts;
    bool has_newer_leaks; /* that only rules newer than the bundle find */
} Verified;

Verified verify_bundle(const Inspection *inspection, const BundleContents *contents);

#endif
