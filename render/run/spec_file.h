/*
 * What suites and audit manifests have in common: how they are read, and how they state programs
 * and text with placeholders. Faults go to the document's diagnostics, at their lines.
 */
#ifndef RUN_SPEC_FILE_H
#define RUN_SPEC_FILE_H

#include "run/placeholders.h"
#include "run/process/process.h"
#include "syntax/document.h"

typedef struct {
    Arena *arena;
    const Document *document;
    const char *folder; /* absolute */
    const char *sha256;
    ProcessLimits limits;
} SpecFile;

/* YAML or JSON that holds to the built-in schema of that name. Else NULL, as for no source. */
const SpecFile *spec_read(Arena *arena, const Source *source, const char *schema,
                          Diagnostics *diagnostics);

/*
 * A member as text, or NULL without it. A number or a boolean is taken as it was typed, so that
 * 1.10 stays 1.10. With a NULL scope, braces have no meaning in it.
 */
const char *spec_word(const SpecFile *file, const json_t *object, const char *key,
                      const PlaceholderScope *scope);

/* The same for each element. `array` may be NULL. */
Strings spec_words(const SpecFile *file, const json_t *array, const PlaceholderScope *scope);

/* A member of any type, whose strings may hold placeholders. NULL without it. */
const json_t *spec_json(const SpecFile *file, const json_t *object, const char *key,
                        const PlaceholderScope *scope);

/* From the object's "command" or "mcp", and its "env". */
Program spec_program(const SpecFile *file, const json_t *object, const PlaceholderScope *scope);

/* Which of the keys, a list that ends with NULL, the object has. NULL unless it is just one. */
const char *spec_one_key(const SpecFile *file, const json_t *object, const char *const *keys);

#endif
