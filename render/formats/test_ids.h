/* Ids that are unique within each suite, and the same for the same case in all of them. */
#ifndef FORMATS_TEST_IDS_H
#define FORMATS_TEST_IDS_H

#include "formats/suite.h"

/*
 * Sets each case's `workload.id` to the shortest of "name", "name (Class)" and
 * "name (org.example.Class)" that no other scope claims. True repeats get "#2" and so on.
 */
void test_ids_assign(Arena *arena, const Suites *suites);

#endif
