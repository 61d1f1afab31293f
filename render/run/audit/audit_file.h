/* An audit's manifest, read and checked. Text still has its placeholders. */
#ifndef RUN_AUDIT_AUDIT_FILE_H
#define RUN_AUDIT_AUDIT_FILE_H

#include "run/spec_file.h"
#include "validate/schema.h"

typedef struct {
    const char *name;        /* a server's tool, or else only a label; may be NULL for a command */
    const json_t *arguments; /* for a server; may be NULL */
    Strings words;           /* for a command */
    const char *input;       /* for a command; may be NULL */
    bool is_separate;        /* the words are a program of their own, not the subject's arguments */
} AuditCall;

typedef enum {
    PURITY_UNSTATED,
    PURITY_READ_ONLY,
    PURITY_MUTATING,
} Purity;

typedef struct {
    AuditCall call;
    const char *label; /* the name, made unique */
    Location place;
    Purity purity;
    const Schema *schema; /* may be NULL */
    Strings ignored;      /* pointers */
} AuditCommand;

typedef struct {
    Strings paths;
    AuditCall call; /* if there are no paths */
    Strings ignored;
} StateSource;

typedef struct {
    const SpecFile *file;
    const char *subject; /* may be NULL */
    Program program;
    size_t runs;
    double pause;
    StateSource state;
    LIST(AuditCall) setup;
    LIST(AuditCommand) commands;
    Strings skipped; /* the labels of those that are not among them */
} AuditFile;

/* NULL, with diagnostics, unless all of it is valid. A NULL source passes through. */
const AuditFile *audit_file_read(Arena *arena, const Source *source, Diagnostics *diagnostics);

#endif
