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

#endif
