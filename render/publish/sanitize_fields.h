/* What the sanitizer knows of report formats: the part that a string plays, told by its key. */
#ifndef PUBLISH_SANITIZE_FIELDS_H
#define PUBLISH_SANITIZE_FIELDS_H

#include "publish/local_path.h"
#include "publish/sanitize_walk.h"

typedef enum {
    ROLE_TEXT,
    ROLE_NAME,          /* a key or an id: it must stay apart from all others */
    ROLE_CONFIGURATION, /* a name that a ratios_to_ key may spell */
    ROLE_URL,
    ROLE_FILE_NAME, /* two of these may be the same */
    ROLE_ARTIFACT_PATH,
    ROLE_HASH,
    ROLE_VERSION,
} Role;

typedef struct {
    Role role;
    Setting setting;
} Field;

/* Of the key or string at hand. */
Field field_classify(const Walk *walk);

/* Of a value that stands under this key, attribute or heading. */
Field field_of_key(const char *key);

/* A key, status or other fixed word of a format that we read. */
bool field_is_format_word(const char *text);

/* Whether the text is a format's word, a date, a hash or a schema version, and so must stay. */
bool field_is_fixed(Role role, const char *text);

#endif
