/* The shape that an audited command's output must have. Results are in the arena. */
#ifndef RUN_MCP_OUTPUT_SCHEMA_H
#define RUN_MCP_OUTPUT_SCHEMA_H

#include "run/spec_file.h"
#include "validate/schema.h"

/* A manifest's keys and types, or its JSON Schema. NULL if `json` is, or with a diagnostic. */
const Schema *output_schema_read(const SpecFile *file, const json_t *json);

/* A tool's outputSchema, which may refer to no file. If it is not valid, `fault` says why. */
const Schema *output_schema_compile(Arena *arena, const json_t *json, const char **fault);

/* NULL, or the first way in which the data does not fit. */
const char *output_schema_find_fault(Arena *arena, const Schema *schema, const json_t *data);

#endif
