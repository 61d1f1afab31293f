/* What the files that validate a document share. A visit applies one node to one value. */
#ifndef VALIDATE_VISIT_H
#define VALIDATE_VISIT_H

#include "validate/node.h"

typedef enum {
    MODE_REPORT, /* go on after a fault, and report each */
    MODE_TEST,   /* stop at the first fault, and say nothing */
    MODE_REASON, /* stop at the first fault, and leave it in the run's `reason` */
} Mode;

/* Items by index, or members by their order in the object: from `first` up to `end`. */
typedef struct {
    size_t first;
    size_t end;
} Stretch;

typedef struct {
    Location place;
    const char *message;
} Reason;

/* The validation of one document. */
typedef struct {
    Arena *arena;
    const Schema *schema;
    const Document *document;
    Matcher *matcher;

    /* What the open visits have evaluated, for unevaluated*. A stack: forgetting is popping. */
    LIST(Stretch) evaluated;

    uint64_t work;
    uint64_t work_limit;
    bool limit_is_final;
    bool halted; /* by a loop or a runaway; no verdict counts after that */

    GHashTable *said;     /* each message with its place, so that none is given twice */
    GHashTable *misspelt; /* the keys, by address, that were taken for a missing one */
    size_t repeats;
    Reason reason;
} Validation;

struct Visit {
    Validation *run;
    const Visit *outer;
    const SchemaNode *node;
    json_t *value;
    const Location *place; /* shared by all the nested visits to one value */
    size_t first_evaluated;
    unsigned depth;
    Mode mode;
    bool tracking; /* an unevaluated* keyword waits to hear what this visit evaluates */
};

/* Whether to look at more, given the verdict so far. */
static inline bool visit_goes_on(const Visit *visit, bool valid)
{
    return (valid || visit->mode == MODE_REPORT) && !visit->run->halted;
}

/* Applies another node to the same value. */
bool visit_also(const Visit *visit, const SchemaNode *node);

/* The same in a mode of its own; what it evaluated counts only if it passes. */
bool visit_trial(const Visit *visit, const SchemaNode *node, Mode mode);

/* Applies a node to an item, a member or a key of the value. */
bool visit_child(const Visit *visit, const SchemaNode *node, json_t *child, const Location *place,
                 Mode mode);

void visit_mark(const Visit *visit, size_t first, size_t end);

/* Finds, in rising order, which children the visit has not evaluated. */
typedef struct {
    const Validation *run;
    size_t next;
    size_t end;
    size_t covered;
} Evaluated;

Evaluated coverage_start(const Visit *visit);
bool coverage_has(Evaluated *coverage, size_t index);

/* Charges for reading the whole value, however deep. False if that halts the run. */
bool visit_charge_in_full(const Visit *visit);

/* Charges for looking through so many open visits. The next visit pays, or halts the run. */
void visit_charge_levels(const Visit *visit, size_t levels);

bool visit_matches(const Visit *visit, const Pattern *pattern, Bytes subject);

/* Ends the run with an error, whatever the mode. Returns false. */
bool visit_halt(const Visit *visit, Rule rule, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Whether a message is wanted. A fault past the cap is counted here. */
bool faults_are_heard(const Visit *visit, Rule rule);

/* For a fault that is heard. `expected` is for programs, and may be NULL. */
bool fault_at(const Visit *visit, Location place, Rule rule, const char *expected,
              const char *format, ...) G_GNUC_PRINTF(5, 6);

/* The same for "is VALUE, expected ...", with `advice` after it. */
bool fault_mismatch(const Visit *visit, Rule rule, const char *expected, const char *advice);

/* The visited value and what a schema stands for, each in a few words. */
const char *visit_stated(const Visit *visit);
const char *node_describe(Arena *arena, const SchemaNode *node);

/* The node and those that it always applies too, through $ref and allOf; the nearest few. */
SchemaNodes node_parts(Arena *arena, const SchemaNode *node);

bool fault_type(const Visit *visit, Types types);
bool fault_enum(const Visit *visit, const JsonValues *values, Types other_types);
bool fault_size(const Visit *visit, const char *relation, size_t bound);
bool fault_forbidden(const Visit *visit);

#endif
