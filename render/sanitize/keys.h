/* What the name of a key, property or variable says that its value is. */
#ifndef SANITIZE_KEYS_H
#define SANITIZE_KEYS_H

#include "base/text.h"

enum {
    LONGEST_KEY = 100 /* a longer one is a sentence or an id, and means nothing */
};

typedef enum {
    KEY_OTHER,
    KEY_HOST,
    KEY_USER,
    KEY_FOLDER,
    KEY_HOME, /* a folder that is named after its user */
    KEY_SECRET,
    KEY_TOKEN, /* a secret, or what a lexer or a language model cuts text into */
} KeyMeaning;

KeyMeaning key_kind(Bytes key);

/* The same for what is surely a setting, so that any word counts: DB_PASSWORD_PROD, API_KEY_2. */
KeyMeaning key_kind_of_setting(Bytes key);

/* "id" for id, task_id, task.id and testId. */
Bytes key_last_word(Bytes key);

/* A key and its value in running text: USER=jo, --password=x, 'token': 'x' or Cookie: x. */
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
