/* A key and its value in running text: USER=jo, --password=x, 'token': 'x' or Cookie: x. */
#ifndef SANITIZE_ASSIGNMENT_H
#define SANITIZE_ASSIGNMENT_H

#include "sanitize/keys.h"

typedef struct {
    Bytes key;
    KeyMeaning kind;
    Bytes value;      /* without its quotes; empty if the kind is KEY_OTHER */
    bool is_certain;  /* unlike "wrong password: try again", it cannot be a sentence */
    bool is_variable; /* of the environment or the JVM */
    bool is_option;   /* of a command: --token or -Dtoken */
} Assignment;

/* `sign` is an "=" or a ":" in `text`, or the space after an option. */
Assignment assignment_read(const char *text, const char *sign);

#endif
