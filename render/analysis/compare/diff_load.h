/* Telling a busy machine from slow code, by CPU time. */
#ifndef ANALYSIS_COMPARE_DIFF_LOAD_H
#define ANALYSIS_COMPARE_DIFF_LOAD_H

#include "analysis/compare/diff.h"

/*
 * A timing whose slower side was busy is unconfirmed, unless its CPU time moved as surely. That may
 * be among the `others`.
 */
void diffs_allow_for_load(const Diffs *diffs, const Diffs *others);

#endif
