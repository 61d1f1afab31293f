/* Ids that are unique within each run, and the same for the same task in all of them. */
#ifndef LOAD_TEST_IDS_H
#define LOAD_TEST_IDS_H

#include "load/read_reports.h"

/*
 * Sets each task's id to the shortest of "name", "name (Class)" and "name (org.example.Class)"
 * that no other scope has, with the traits that tell it from the rest: "name (Class, webkit)".
 * Where a run still has one id twice, the later results get "#2" and so on.
 */
void test_ids_assign(Arena *arena, const LoadedInputs *inputs);

#endif
