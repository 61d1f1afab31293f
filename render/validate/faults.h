/*
 * Putting a failed check into words. Each fault_ function returns false, the verdict, so that a
 * check reads `passes || fault_...()`, and does no work unless somebody will hear the message.
 */
#ifndef VALIDATE_FAULTS_H
#define VALIDATE_FAULTS_H

#include "validate/visit.h"

/* Whether a message is wanted. A fault past the cap is counted here. */
bool faults_are_heard(const Visit *visit, Rule rule);

/* For a fault that is heard. `expected` is for programs, and may be NULL. */
bool fault_at(const Visit *visit, Location place, Rule rule, const char *expected,
              const char *format, ...) G_GNUC_PRINTF(5, 6);

/* The node and those that it always applies too, through $ref and allOf; the nearest few. */
SchemaNodes node_parts(Arena *arena, const SchemaNode *node);

bool fault_type(const Visit *visit, Types types);
bool fault_enum(const Visit *visit, const JsonValues *values, Types other_types);
bool fault_range(const Visit *visit, const char *relation, const json_t *bound);
bool fault_size(const Visit *visit, const char *relation, size_t bound);
bool fault_pattern(const Visit *visit, const Pattern *pattern);
bool fault_format(const Visit *visit, const StringFormat *format);
bool fault_repeated(const Visit *visit, size_t index, size_t first_index);
bool fault_contains(const Visit *visit, const SchemaNode *wanted, size_t found,
                    const char *relation, size_t bound);
bool fault_forbidden(const Visit *visit);
bool fault_excluded(const Visit *visit, const SchemaNode *excluded);

/* `key` is one of `required`. `cause` is the key whose presence requires them, or NULL. */
bool fault_missing_key(const Visit *visit, const char *key, const Strings *required,
                       const char *cause);
bool fault_unexpected_key(const Visit *visit, const char *key);

bool fault_no_alternative(const Visit *visit, const SchemaNodes *branches);
bool fault_two_alternatives(const Visit *visit, size_t first, size_t second);

/* These halt the run. */
bool fault_loop(const Visit *visit, const Reference *reference);
bool fault_blow_up(const Visit *visit);
bool fault_runaway_pattern(const Visit *visit, const Pattern *pattern);

#endif
