/* What the sanitizer knows of report formats: the part that a string plays, told by its key. */
#ifndef SANITIZE_FIELDS_H
#define SANITIZE_FIELDS_H

#include "sanitize/local_path.h"

typedef enum {
    FIELD_TEXT,
    FIELD_NAME,          /* a key or an id: it must stay apart from all others */
    FIELD_CONFIGURATION, /* a name that a ratios_to_ key may spell */
    FIELD_URL,
    FIELD_FILE_NAME, /* two of these may be the same */
    FIELD_ARTIFACT_PATH,
    FIELD_HASH,
    FIELD_VERSION,
} FieldRole;

typedef struct {
    FieldRole role;
    PathHint hint;
} SpanField;

/* Of a value that stands under this key, attribute or heading. */
SpanField field_of_key(const char *key);

/* Whether the text is a format's word, a date, a hash or a schema version, and so must stay. */
bool field_is_fixed(FieldRole role, const char *text);

#endif
