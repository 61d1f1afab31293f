/*
 * The hidden file in which report-sanitize lists the copies that it has written to a folder, with
 * their hashes. No other file there is replaced.
 */
#ifndef LOAD_COPIES_RECORD_H
#define LOAD_COPIES_RECORD_H

#include "base/atomic_write.h"

/* Adds the record to the outputs, which are all in `folder`. Reports each file that is in the way.
 */
void copies_record_add(Arena *arena, const char *folder, Outputs *outputs,
                       Diagnostics *diagnostics);

#endif
