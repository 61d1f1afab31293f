#include "run/auditor.h"

#include "run/audit_command.h"
#include "run/audit_drift.h"
#include "run/interrupt.h"
#include "run/json_values.h"
#include "run/report_files.h"

static json_t *finding_json(const AuditFinding *finding)
{
    const AuditCommand *command = finding->command;
    return json_pack("{ss* ss* ss ss ss* so*}",                                         //
                     "command", command ? command->label : NULL,                        //
                     "check", command ? audit_check_id(finding->check) : NULL,          //
                     "status", audit_status_id(finding->status),                        //
                     "detail", finding->detail,                                         //
                     "error", finding->status == STATUS_ERROR ? finding->detail : NULL, //
                     "hashes", finding->hashes.count ? json_of_strings(&finding->hashes) : NULL);
}

static json_t *totals_json(const AuditFindings *findings)
{
    size_t counts[STATUS_COUNT] = {0};
    size_t checks = 0;
    LIST_EACH (finding, findings->list) {
        counts[finding->status] += finding->command != NULL;
        checks += finding->command != NULL;
    }
    return json_pack("{so so so so}", "checks", json_of_count(checks), "pass",
                     json_of_count(counts[STATUS_PASS]), "fail", json_of_count(counts[STATUS_FAIL]),
                     "error", json_of_count(counts[STATUS_ERROR]));
}

static json_t *audit_json(const AuditFindings *findings)
{
    const AuditFile *audit = findings->audit;
    json_t *rows = json_array();
    json_t *drift = NULL;
    LIST_EACH (finding, findings->list) {
        if (finding->command) {
            json_array_append_new(rows, finding_json(finding));
        } else {
            drift = finding_json(finding);
        }
    }
    return json_pack("{ss ss* ss ss so ss so so so so so}",                   //
                     "tool", "report-audit",                                  //
                     "subject", audit->subject,                               //
                     "generated_at", report_time(findings->arena),            //
                     "manifest_sha256", audit->file->sha256,                  //
                     "environment", report_environment(findings->arena),      //
                     "verdict", verdict_id(audit_findings_verdict(findings)), //
                     "totals", totals_json(findings),                         //
                     "results", rows,                                         //
                     "drift", drift,                                          //
                     "skipped", json_of_strings(&audit->skipped),             //
                     "doubts", json_of_strings(&findings->doubts));
}

static void warn_of_skipped(Arena *arena, const AuditFile *audit)
{
    const Document *document = audit->file->document;
    if (audit->skipped.count > 0) {
        location_report(document, location_key(document->root, "commands"), RULE_AUDIT_DOUBT,
                        "the verdict leaves out what has \"skip\": %s",
                        strings_join(arena, &audit->skipped, ", "));
    }
}

const AuditFindings *auditor_run(Arena *arena, const AuditRequest *request)
{
    const AuditFile *audit = request->audit;
    Diagnostics *diagnostics = audit->file->document->diagnostics;
    const AuditContext context = {audit, request->launchers.items[0], request->launchers.items[1],
                                  workspace_new(arena, diagnostics)};
    if (!context.workspace) {
        return NULL;
    }
    AuditFindings *findings = ARENA_NEW(arena, AuditFindings);
    *findings = (AuditFindings){
        arena, audit,
        .sanitizer = masks_sanitizer(arena, audit->file->folder, &request->redactions)};
    const size_t count = audit->commands.count;
    for (size_t i = 0; i <= count && !interrupt_is_pending(); i++) {
        request->progress("Auditing", i, count + 1);
        if (i < count) {
            audit_command(&context, &audit->commands.items[i], findings);
        } else {
            audit_drift(&context, findings);
        }
    }
    request->progress(NULL, 0, 0);
    if (interrupt_is_pending()) {
        return NULL;
    }
    warn_of_skipped(arena, audit);
    audit_findings_complain(findings);
    ReportFile file = {request->output, document_adopt(arena, audit_json(findings))};
    return report_files_write(arena, &(ReportFiles){&file, .count = 1}, diagnostics) ? findings
                                                                                     : NULL;
}
