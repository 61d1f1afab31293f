/* What the sanitizer knows of report formats: the part that a string plays, told by its key. */
#ifndef SANITIZE_FIELDS_H
#define SANITIZE_FIELDS_H

#include "sanitize/json_walk.h"
#include "sanitize/local_path.h"

typedef enum {
    ROLE_TEXT,
    ROLE_NAME,          /* a key or an id: it must stay apart from all others */
    ROLE_CONFIGURATION, /* a name that a ratios_to_ key may spell */
    ROLE_URL,
    ROLE_FILE_NAME, /* two of these may be the same */
    ROLE_ARTIFACT_PATH,
    ROLE_HASH,
    ROLE_VERSION,
} FieldRole;

typedef struct {
    FieldRole role;
    Setting setting;
} FieldClass;

/* Of the key or string at hand. */
FieldClass field_classify(const JsonWalk *walk);

/* Of a value that stands under this key, attribute or heading. */
FieldClass field_of_key(const char *key);

/* A key, status or other fixed word of a format that we read. */
bool field_is_format_word(const char *text);

/* Whether the text is a format's word, a date, a hash or a schema version, and so must stay. */
bool field_is_fixed(FieldRole role, const char *text);

#endif
