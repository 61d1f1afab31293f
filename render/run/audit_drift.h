/* Session drift: whether two fresh sessions give the same outputs and end in the same state. */
#ifndef RUN_AUDIT_DRIFT_H
#define RUN_AUDIT_DRIFT_H

#include "run/audit_findings.h"

/* After the commands' own checks, so that no fault of theirs is counted a second time. */
void audit_drift(const AuditContext *context, AuditFindings *findings);

#endif
