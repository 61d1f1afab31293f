/*
 * {dir}, {call1:/id} and their like. Only a single word in braces is one, so JSON, ${HOME} and most
 * programs can be written as they are; {{word}} stands for the text {word}.
 */
#ifndef RUN_PLACEHOLDERS_H
#define RUN_PLACEHOLDERS_H

#include "run/reply.h"

typedef enum {
    PLACEHOLDER_DIR,
    PLACEHOLDER_SUITE,
    PLACEHOLDER_CHECKOUT,
    PLACEHOLDER_SUBJECT,
    PLACEHOLDER_TASK,
    PLACEHOLDER_FEEDBACK,
    PLACEHOLDER_OUTPUT,
    PLACEHOLDER_COUNT,
} Placeholder;

/* Which have a value at some place in a file. */
typedef struct {
    bool has[PLACEHOLDER_COUNT];
    size_t calls; /* made before it */
} PlaceholderScope;

bool placeholder_is_name(const char *word);

/* NULL, or what is wrong with the first placeholder that the scope lacks. */
const char *placeholders_find_fault(Arena *arena, const PlaceholderScope *scope, const char *text);

/* One without a value is left as it is. Results are in the arena. */
typedef struct {
    Arena *arena;
    const char *values[PLACEHOLDER_COUNT];
    Replies calls;
    bool was_used[PLACEHOLDER_COUNT];
    const char *fault; /* set when a call's result lacks the part that is asked for */
} Placeholders;

/* NULL stays NULL in these two. In JSON, a string that is just {callN:...} takes the part's type.
 */
const char *placeholders_fill(Placeholders *placeholders, const char *text);
const json_t *placeholders_fill_json(Placeholders *placeholders, const json_t *value);

/* Appends to `filled`. */
void placeholders_fill_each(Placeholders *placeholders, const Strings *texts, Strings *filled);

/* To be run in {dir}. In a shell's script, each value is quoted for where it stands. */
CommandLine placeholders_command(Placeholders *placeholders, const Strings *words);

/* A command, or an MCP server. Its texts still have their placeholders. */
typedef struct {
    bool is_server;
    Strings words;
    Strings env; /* NAME=VALUE */
} Program;

CommandLine placeholders_program(Placeholders *placeholders, const Program *program,
                                 const Strings *arguments);

/* As placeholders_fill, for a command's standard input, which may be a shell's script too. */
const char *placeholders_fill_input(Placeholders *placeholders, const CommandLine *command,
                                    const char *text);

#endif
