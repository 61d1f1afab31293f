#include "run/audit/audit_findings.h"

enum {
    LONGEST_DETAIL = 1000
};

const char *audit_check_id(AuditCheck check)
{
    static const char *const ids[] = {
        [AUDIT_DETERMINISM] = "determinism",
        [AUDIT_PURITY] = "purity",
        [AUDIT_IDEMPOTENCE] = "idempotence",
        [AUDIT_SCHEMA] = "schema",
        [AUDIT_DRIFT] = "drift",
    };
    return ids[check];
}

const char *audit_status_id(Status status)
{
    return status == STATUS_PASS ? "PASS" : status == STATUS_FAIL ? "FAIL" : "ERROR";
}

static const char *publishable(const AuditFindings *findings, const AuditSession *session,
                               const char *text)
{
    return sanitize_text(findings->sanitizer, masked_start(findings->arena, &session->masks,
                                                           bytes_of_text(text), LONGEST_DETAIL));
}

void audit_findings_add(AuditFindings *findings, const AuditSession *session, AuditFinding finding)
{
    const Strings hashes = finding.hashes;
    LIST_CLEAR(finding.hashes);
    if (session->obstacle) {
        finding.status = STATUS_ERROR;
        finding.detail = session->obstacle;
    } else {
        LIST_EACH (hash, hashes) {
            LIST_PUSH(findings->arena, finding.hashes, arena_strdup(findings->arena, *hash));
        }
    }
    finding.detail = publishable(findings, session, finding.detail);
    LIST_PUSH(findings->arena, findings->list, finding);
}

static Location place_of(const AuditFindings *findings, const AuditCommand *command)
{
    return command ? command->place
                   : location_key(findings->audit->file->document->root, "subject");
}

void audit_findings_doubt(AuditFindings *findings, const AuditSession *session,
                          const AuditCommand *command, const char *text)
{
    if (!text) {
        return;
    }
    text = publishable(findings, session, text);
    text = command ? arena_printf(findings->arena, "%s: %s", command->label, text) : text;
    if (!strings_contain(&findings->doubts, text)) {
        LIST_PUSH(findings->arena, findings->doubts, text);
        location_report(findings->audit->file->document, place_of(findings, command),
                        RULE_AUDIT_DOUBT, "%s", text);
    }
}

void audit_findings_complain(const AuditFindings *findings)
{
    const Document *document = findings->audit->file->document;
    const char *last_error = NULL;
    LIST_EACH (finding, findings->list) {
        const Location place = place_of(findings, finding->command);
        const char *label = finding->command ? finding->command->label : "session";
        const bool is_notable =
            finding->command ? !text_equal(finding->detail, last_error) : last_error == NULL;
        if (finding->status == STATUS_FAIL) {
            location_report(document, place, RULE_AUDIT_REJECTED, "%s: %s: %s", label,
                            audit_check_id(finding->check), finding->detail);
        } else if (finding->status == STATUS_ERROR && is_notable) {
            location_report(document, place, RULE_AUDIT_UNFINISHED, "%s: %s", label,
                            finding->detail);
            last_error = finding->detail;
        }
    }
}

Verdict audit_findings_verdict(const AuditFindings *findings)
{
    Verdict verdict = VERDICT_PASS;
    LIST_EACH (finding, findings->list) {
        if (finding->status == STATUS_ERROR) {
            return VERDICT_ERROR;
        }
        verdict = finding->status == STATUS_FAIL ? VERDICT_REJECT : verdict;
    }
    return verdict;
}
