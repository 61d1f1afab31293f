/*
 * What the fuzz targets share. Each fuzz_*.c is a program of its own: with libFuzzer it looks for
 * faults, and with replay.c it goes through the inputs that are kept.
 */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "syntax/source.h"

/* An input may stand for several files, with this between them. */
#define FUZZ_FILE_BREAK '\f'

/* Each target defines this. The input has a NUL after it, and the arena is dropped afterwards. */
void fuzz(Arena *arena, Bytes input);

/* Aborts if a promise is broken. Unlike g_assert, no build turns it off. */
#define PROMISE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *promise);

/* The files that the input stands for. What is not text is left out. */
Sources fuzz_sources(Arena *arena, Bytes input, const char *suffix);

/* Prints the diagnostics in every form, to nowhere, and checks that each is fit to be read. */
void fuzz_print(const Diagnostics *diagnostics);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
