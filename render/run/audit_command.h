/* The checks of one command: purity and determinism, or else idempotence, and its schema. */
#ifndef RUN_AUDIT_COMMAND_H
#define RUN_AUDIT_COMMAND_H

#include "run/audit_findings.h"

/* In a session of its own. */
void audit_command(const AuditContext *context, const AuditCommand *command,
                   AuditFindings *findings);

#endif
