/* Ids that are unique within each suite, and the same for the same case in all of them. */
#ifndef READERS_ROSTER_H
#define READERS_ROSTER_H

#include "readers/suite.h"

/*
 * Sets each case's `workload.id` to the shortest of "name", "name (Class)" and
 * "name (org.example.Class)" that no other scope claims. True repeats get "#2" and so on.
 */
void roster_assign_ids(Arena *arena, const Suites *suites);

#endif
