/* What a tool says of itself, in --help and in its manual page. */
#ifndef CLI_ABOUT_H
#define CLI_ABOUT_H

#include <stdbool.h>

#define EXIT_STATUS_MEANINGS                                                                       \
    "0 fine, 1 the input or the check failed, 2 wrong usage or an I/O failure."

/* A word after `proofsheet`. */
typedef struct {
    const char *job; /* the heading that it is listed under */
    const char *name;
    const char *tool; /* NULL for the demo */
    const char *summary;
} Subcommand;

typedef struct {
    const char *name;
    const char *usage; /* what follows the name; a further line starts "   or: NAME" */
    const char *purpose;
    const char *examples;
    bool inputs_are_optional;
    const Subcommand *subcommands; /* up to one with no name; a tool that has them has no inputs */
    bool starts_programs; /* then it forks, so can have no thread, and shows its own progress */
} About;

#endif
