/* Runs an audit, and writes it in the format of a cleanroom audit. */
#ifndef RUN_AUDIT_AUDITOR_H
#define RUN_AUDIT_AUDITOR_H

#include "base/progress.h"
#include "run/audit/audit_findings.h"

enum {
    AUDITOR_LAUNCHERS = 2
};

typedef struct {
    const AuditFile *audit;
    const char *output;
    Strings redactions;
    Launchers launchers; /* AUDITOR_LAUNCHERS of them */
    Progress *progress;
} AuditRequest;

/*
 * What did not pass goes to the manifest's diagnostics too. NULL if nothing was written, as after
 * an interrupt: half an audit has no verdict.
 */
const AuditFindings *auditor_run(Arena *arena, const AuditRequest *request);

#endif
