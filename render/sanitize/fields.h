/* What the sanitizer knows of report formats: the part that a string plays, told by its key. */
#ifndef SANITIZE_FIELDS_H
#define SANITIZE_FIELDS_H

#include "sanitize/keys.h"
#include "sanitize/local_path.h"

typedef enum {
    FIELD_TEXT,
    FIELD_NAME,  /* it must stay apart from all other names */
    FIELD_LABEL, /* a name that a subject, task or metric may go by: a user's stays in it */
    FIELD_URL,
    FIELD_FILE_NAME, /* two of these may be the same */
    FIELD_ARTIFACT_PATH,
    FIELD_HASH,
    FIELD_VERSION,
    FIELD_STATUS,
} FieldRole;

typedef struct {
    FieldRole role;
    PathHint hint;
    KeyMeaning kind;
    bool names_task;       /* and no subject */
    bool holds_properties; /* no result goes by a name in an object under this key */
    bool holds_secrets;
    bool holds_version; /* so 10.3.9.90 is no address */
} SpanField;

/* Of a value that stands under this key, attribute or heading. */
SpanField field_of_key(const char *key);

/* Of the value of a named property, which no result goes by. */
SpanField field_of_property(const char *name);

bool field_is_name(FieldRole role);
bool field_is_file_name(FieldRole role);

/* A key, status or other fixed word. The first call reads the schemas, so ask it last. */
bool format_words_contain(const char *text);

/* Whether the text is a format's word, number, unit, date, hash or version, and must stay. */
bool field_is_fixed(FieldRole role, const char *text);

#endif
