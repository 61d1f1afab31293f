/* What the unit tests share. Each test_*.c is a program of its own, whose main is here. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "syntax/document.h"

#include <check.h>

/* ASan takes several times as long, and needs only the same paths to be taken. */
#ifdef __SANITIZE_ADDRESS__
#define OR_UNDER_ASAN(usual, smaller) (smaller)
#else
#define OR_UNDER_ASAN(usual, smaller) (usual)
#endif

/* Each test file defines this. False skips the file, for want of the sample data. */
bool add_tests(TCase *tests);

/* Fresh for each test. */
extern Arena *test_arena;
extern Diagnostics *test_diagnostics;

/* A path in the sample data, to be freed with g_free, or NULL if the data is not there. */
char *sample_path(const char *relative);

/* Parses JSON as the file "test.json". NULL if it is not valid. */
const Document *parse_json(const char *json);

/* Everything in test_diagnostics, as a tool would print it to a pipe. */
const char *printed_diagnostics(void);

#endif
