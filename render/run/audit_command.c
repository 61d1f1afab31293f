#include "run/audit_command.h"

#include "run/difference.h"
#include "run/json_values.h"
#include "run/output_schema.h"
#include "validate/describe.h"

typedef struct {
    Arena *arena;
    AuditSession *session;
    const AuditCommand *command;
    AuditFindings *findings;
    const json_t *tool; /* as a server lists it, or NULL */
    Observation before; /* the state */
    AuditAnswer first;
    Observation after;
} CommandAudit;

static void add(const CommandAudit *audit, AuditCheck check, Status status, const char *detail)
{
    audit_findings_add(audit->findings, audit->session,
                       (AuditFinding){audit->command, check, status, .detail = detail});
}

static void doubt(const CommandAudit *audit, const char *text)
{
    if (!audit->session->obstacle) {
        audit_findings_doubt(audit->findings, audit->session, audit->command, text);
    }
}

/* NULL if they agree, or if an obstacle left nothing to compare. */
static const char *find_change(const CommandAudit *audit, const char *what,
                               const Observation *before, const Observation *after)
{
    if (audit->session->obstacle || observations_agree(before, after)) {
        return NULL;
    }
    return arena_printf(audit->arena, "%s: %s", what,
                        difference_describe(audit->arena, &audit->session->masks, before, after));
}

/* A tool that is not listed may still be there, but nothing says whether it writes. */
static const json_t *find_tool(const CommandAudit *audit, const char **complaint)
{
    const char *name = audit->command->call.name;
    Strings names = {0};
    LIST_EACH (tool, audit->session->tools) {
        if (text_equal(json_member_text(*tool, "name"), name)) {
            return *tool;
        }
        LIST_PUSH(audit->arena, names, json_member_text(*tool, "name"));
    }
    if (audit->session->client) {
        *complaint = arena_printf(audit->arena, "the server lists no such tool%s",
                                  describe_suggestion(audit->arena, name, &names));
    }
    return NULL;
}

static bool is_read_only(const CommandAudit *audit)
{
    if (audit->command->purity != PURITY_UNSTATED) {
        return audit->command->purity == PURITY_READ_ONLY;
    }
    const json_t *hint =
        json_object_get(json_object_get(audit->tool, "annotations"), "readOnlyHint");
    if (!json_is_boolean(hint)) {
        doubt(audit, "it has no readOnlyHint, so it is taken to be mutating; state its \"purity\"");
    }
    return json_is_true(hint);
}

static void make_first_call(CommandAudit *audit, const char *complaint)
{
    AuditSession *session = audit->session;
    audit->before = audit_session_steady_state(session);
    audit->first = audit_session_call(session, audit->command);
    if (audit->first.reply.kind == REPLY_REFUSED) {
        audit_session_block(session, "the first call failed: %s",
                            complaint ? complaint
                                      : reply_explain(audit->arena, &audit->first.reply));
    }
    audit->after = audit_session_state(session);
}

static void check_purity(const CommandAudit *audit)
{
    const char *change =
        find_change(audit, "the first call changed the state", &audit->before, &audit->after);
    add(audit, AUDIT_PURITY, change ? STATUS_FAIL : STATUS_PASS,
        change ? change : "the first call left the state as it was");
}

static void check_determinism(const CommandAudit *audit)
{
    AuditSession *session = audit->session;
    const size_t runs = session->context->audit->runs;
    AuditFinding finding = {audit->command, AUDIT_DETERMINISM, STATUS_PASS,
                            .detail = arena_printf(audit->arena, "%zu runs gave one output", runs)};
    LIST_PUSH(audit->arena, finding.hashes, audit->first.output.sha256);
    for (size_t run = 2; run <= runs; run++) {
        audit_session_pause(session);
        const Observation output = audit_session_call(session, audit->command).output;
        LIST_PUSH(audit->arena, finding.hashes, output.sha256);
        const char *what = arena_printf(audit->arena, "run %zu differs from the first", run);
        const char *change = find_change(audit, what, &audit->first.output, &output);
        if (change && finding.status == STATUS_PASS) {
            finding.status = STATUS_FAIL;
            finding.detail = change;
        }
    }
    audit_findings_add(audit->findings, session, finding);
    if (observations_agree(&audit->before, &audit->after)) {
        const Observation last = audit_session_state(session);
        doubt(audit, find_change(audit, "purity is about the first call, but a later one wrote",
                                 &audit->after, &last));
    }
}

static void check_idempotence(const CommandAudit *audit)
{
    AuditSession *session = audit->session;
    audit_session_pause(session);
    const bool is_refused = audit_session_call(session, audit->command).reply.kind == REPLY_REFUSED;
    const Observation last = audit_session_state(session);
    const char *change =
        find_change(audit, "a second call changed the state", &audit->after, &last);
    add(audit, AUDIT_IDEMPOTENCE, change ? STATUS_FAIL : STATUS_PASS,
        change       ? change
        : is_refused ? "a second call was refused, and left the state as it was"
                     : "a second call left the state as it was");
    if (!change && observations_agree(&audit->before, &audit->after)) {
        doubt(audit, "the first call changed nothing either, so \"state\" may miss what it writes");
    }
}

static AuditFinding judge_schemas(const CommandAudit *audit, const json_t *declared)
{
    Arena *arena = audit->arena;
    const Reply *reply = &audit->first.reply;
    AuditFinding finding = {audit->command, AUDIT_SCHEMA, .status = STATUS_FAIL};
    if (audit->command->schema) {
        const json_t *data = reply_data(arena, reply);
        finding.detail = data ? output_schema_find_fault(arena, audit->command->schema, data)
                              : "the output is not JSON";
    }
    if (declared && !finding.detail) {
        const char *fault = NULL;
        const Schema *schema = output_schema_compile(arena, declared, &fault);
        const json_t *data = json_object_get(reply->result, "structuredContent");
        if (schema) {
            fault = data ? output_schema_find_fault(arena, schema, data)
                         : "the result has no structuredContent";
        }
        finding.status = schema ? STATUS_FAIL : STATUS_ERROR;
        finding.detail = fault ? arena_printf(arena, "outputSchema%s: %s",
                                              schema ? "" : " cannot be used", fault)
                               : NULL;
    }
    if (!finding.detail) {
        finding.status = STATUS_PASS;
        finding.detail = "the output fits";
    }
    return finding;
}

static void check_schema(const CommandAudit *audit)
{
    const json_t *declared = json_object_get(audit->tool, "outputSchema");
    declared = json_is_null(declared) ? NULL : declared;
    if (audit->command->schema || declared) {
        audit_findings_add(audit->findings, audit->session, judge_schemas(audit, declared));
    }
}

void audit_command(const AuditContext *context, const AuditCommand *command,
                   AuditFindings *findings)
{
    Arena *arena = arena_new();
    AuditSession *session = audit_session_open(arena, context);
    CommandAudit audit = {arena, session, command, .findings = findings};
    const char *complaint = NULL;
    audit.tool = find_tool(&audit, &complaint);
    if (complaint && command->purity == PURITY_UNSTATED) {
        audit_session_block(session, "%s", complaint);
    }
    const bool only_reads = is_read_only(&audit);
    make_first_call(&audit, complaint);
    check_schema(&audit);
    if (only_reads) {
        check_purity(&audit);
        check_determinism(&audit);
    } else {
        check_idempotence(&audit);
    }
    audit_findings_doubt(findings, session, NULL, audit_session_close(session));
    arena_drop(arena);
}
