/*
 * JSON as a stream of tokens with byte spans. jansson keeps no positions, refuses NaN and huge
 * integers, and cannot say that a fault is a comment or a trailing comma; this does. It checks
 * the grammar as it goes, allocates nothing, and borrows the text.
 */
#ifndef SYNTAX_SCANNER_H
#define SYNTAX_SCANNER_H

#include "base/rule.h"
#include "base/text.h"

enum {
    SCANNER_MAX_DEPTH = 512
};

typedef enum {
    TOKEN_OBJECT, /* { */
    TOKEN_ARRAY,  /* [ */
    TOKEN_CLOSE,  /* } or ] */
    TOKEN_KEY,
    TOKEN_STRING,
    TOKEN_NUMBER,
    TOKEN_NON_FINITE, /* NaN and Infinity, as Python or C writes them */
    TOKEN_TRUE,
    TOKEN_FALSE,
    TOKEN_NULL,
    TOKEN_END,
    TOKEN_FAULT, /* the scanner says why; do not scan on */
} TokenKind;

/* The span of a key or string includes its quotes. */
typedef struct {
    TokenKind kind;
    size_t start;
    size_t end;
    bool has_escapes;
} Token;

typedef enum {
    EXPECT_VALUE,
    EXPECT_FIRST, /* just after a bracket opened */
    EXPECT_COLON,
    EXPECT_COMMA,
} Expectation;

typedef struct {
    const char *text;
    size_t offset;
    size_t end;
    Expectation expectation;
    size_t depth;
    char closers[SCANNER_MAX_DEPTH];
    Rule fault_rule;
    const char *fault;
} Scanner;

/* Scans the one value in text[start, end). The text must end in a NUL, at `end` or later. */
void scanner_start(Scanner *scanner, const char *text, size_t start, size_t end);
Token scanner_next(Scanner *scanner);

/* Moves past the value that `first` starts, and returns the span of all of it. */
Token scanner_skip(Scanner *scanner, Token first);

/*
 * Decodes the escape that `at` points to, within a string that was scanned, and moves past it.
 * Half a surrogate pair is U+FFFD.
 */
gunichar scanner_read_escape(const char **at);

/* Sets `decoded` to the content of a key or string. */
void scanner_decode(const char *text, Token token, GString *decoded);

#endif
