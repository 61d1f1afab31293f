/* Finding all the text that a report holds. */
#ifndef LOAD_REPORT_TEXTS_H
#define LOAD_REPORT_TEXTS_H

#include "model/dataset.h"

typedef enum {
    TEXT_FIXED, /* a date, a hash, or a word of ours */
    TEXT_PROSE,
    TEXT_PROPERTY,
    TEXT_FILE_NAME,
    TEXT_NAME,      /* of a subject or a metric */
    TEXT_TASK_NAME, /* tasks that differ in it are different tasks */
} TextRole;

typedef struct {
    const char **text; /* never points to NULL */
    TextRole role;
    const char *property; /* whose value a TEXT_PROPERTY is */
} TextSlot;

/* The first member of a struct that holds whatever `visit` needs. */
typedef struct TextVisitor {
    void (*visit)(struct TextVisitor *visitor, const TextSlot *slot);
} TextVisitor;

/* All but its runs' files. */
void report_visit_texts(Report *report, TextVisitor *visitor);

#endif
