/* libyaml's events as a tree with byte spans, in which an alias is its anchor's own node. */
#ifndef SYNTAX_YAML_TREE_H
#define SYNTAX_YAML_TREE_H

#include "syntax/scanner.h"
#include "syntax/source.h"

typedef struct YamlNode YamlNode;

struct YamlNode {
    Token token;                     /* an object, an array, or the type of a scalar */
    Bytes text;                      /* of a scalar, with a NUL after it */
    bool is_plain;                   /* a scalar with no quotes and no tag */
    LIST(const YamlNode *) children; /* of a mapping, each key and then its value */
    size_t height;                   /* levels of containers, with aliases expanded */
};

/* NULL, with a diagnostic, unless it is one document that is safe to expand. */
const YamlNode *yaml_tree_read(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* A source that is a list, one item at a time. */
typedef struct YamlReader YamlReader;

/* Whether it starts as a list of mappings does, with "- key:". */
bool yaml_is_list(const char *text);

YamlReader *yaml_list_open(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* The item lasts until the next call. NULL at the end and, with a diagnostic, at a fault. */
const YamlNode *yaml_list_next(YamlReader *reader);

#endif
