/* What came of running a command or of calling a tool, in the terms that both have. */
#ifndef RUN_REPLY_H
#define RUN_REPLY_H

#include "base/measure.h"
#include "base/text.h"
#include "run/process/launcher.h"

#include <jansson.h>

typedef enum {
    REPLY_NOT_STARTED,
    REPLY_ANSWERED, /* exit status 0, or a result */
    REPLY_REFUSED,  /* another exit status, `isError` or a JSON-RPC error */
    REPLY_CRASHED,  /* a signal, or a server that ended before it answered */
    REPLY_BROKEN,   /* against the protocol */
    REPLY_TIMEOUT,
    REPLY_INTERRUPTED,
} ReplyKind;

typedef struct {
    ReplyKind kind;
    const char *account;  /* what happened: "exit status 3", "killed by SIGSEGV" */
    Measure code;         /* the exit status, or the code of a JSON-RPC error */
    Bytes text;           /* standard output or a result's text, with a NUL after it */
    size_t dropped;       /* how many more bytes of it there were */
    Bytes errors;         /* the end of standard error */
    const json_t *result; /* of a call: the whole result, or the error */
    ProcessUsage usage;
} Reply;

typedef LIST(Reply) Replies;

/* A reply with no output. */
Reply reply_without_output(ReplyKind kind, const char *account);

/* Whether the subject said its piece, be it yes or no. */
bool reply_is_complete(const Reply *reply);

/* The account, and the last line of standard error, which mostly gives the cause. */
const char *reply_explain(Arena *arena, const Reply *reply);

/* The structured content, or else the text as JSON. NULL if there is neither. */
const json_t *reply_data(Arena *arena, const Reply *reply);

/* In the data or, failing that, in a call's whole result. NULL if it is in neither. */
const json_t *reply_find(Arena *arena, const Reply *reply, const char *pointer);

/* The last line that is not blank, or "". */
const char *last_line_of(Arena *arena, Bytes text);

#endif
