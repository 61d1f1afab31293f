/*
 * YAML as a Document, whose locations are lines of the YAML file. Scalars follow the core schema
 * of YAML 1.2, so `no` and `2026-01-31` are strings. Keys are always strings. Aliases and `<<` are
 * expanded, up to a bound in proportion to the file; what they copy is located at the anchor.
 */
#ifndef SYNTAX_YAML_H
#define SYNTAX_YAML_H

#include "syntax/document.h"
#include "syntax/yaml_tree.h"

/* NULL, with a diagnostic, unless the source is one valid document. A NULL source passes through.
 */
const Document *yaml_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* For files that may be either. The name decides, and failing that an opening brace means JSON. */
const Document *yaml_or_json_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* Of one node of the source. NULL, with a diagnostic, if it has a key that JSON could not. */
const Document *yaml_document(Arena *arena, const Source *source, const YamlNode *root,
                              Diagnostics *diagnostics);

#endif
