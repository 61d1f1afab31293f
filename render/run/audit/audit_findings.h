/* What an audit has found so far. Text is masked and sanitized as it is added. */
#ifndef RUN_AUDIT_AUDIT_FINDINGS_H
#define RUN_AUDIT_AUDIT_FINDINGS_H

#include "model/dataset.h"
#include "run/audit/audit_session.h"

typedef enum {
    AUDIT_DETERMINISM,
    AUDIT_PURITY,
    AUDIT_IDEMPOTENCE,
    AUDIT_SCHEMA,
    AUDIT_DRIFT,
} AuditCheck;

typedef struct {
    const AuditCommand *command; /* NULL for the drift */
    AuditCheck check;
    Status status; /* pass, fail or error */
    const char *detail;
    Strings hashes;
} AuditFinding;

typedef struct {
    Arena *arena;
    const AuditFile *audit;
    const Sanitizer *sanitizer;
    LIST(AuditFinding) list;
    Strings doubts; /* each has been a warning */
} AuditFindings;

/* Copies it or, if the session has met an obstacle, an error that names that. */
void audit_findings_add(AuditFindings *findings, const AuditSession *session, AuditFinding finding);

/* Warns that a PASS may mean less than it seems to. `command` and `text` may be NULL. */
void audit_findings_doubt(AuditFindings *findings, const AuditSession *session,
                          const AuditCommand *command, const char *text);

/* Reports each that did not pass, at its command's line, but no error that only follows another. */
void audit_findings_complain(const AuditFindings *findings);

/* An error outweighs a failure. */
Verdict audit_findings_verdict(const AuditFindings *findings);

/* As in a cleanroom audit. */
const char *audit_check_id(AuditCheck check);
const char *audit_status_id(Status status);

#endif
