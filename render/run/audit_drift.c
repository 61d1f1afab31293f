#include "run/audit_drift.h"

#include "run/difference.h"

typedef struct {
    const AuditCommand *command;
    bool only_reads;
    bool is_unstable; /* it varies within one session, so its output is not compared */
    bool is_broken;   /* it is not called */
} DriftStep;

typedef LIST(DriftStep) DriftSteps;

typedef struct {
    AuditSession *session;
    Observation *outputs; /* one for each step */
    Observation state;
} DriftRecord;

static DriftStep step_of(const AuditFindings *findings, const AuditCommand *command)
{
    DriftStep step = {.command = command};
    LIST_EACH (finding, findings->list) {
        if (finding->command == command && finding->check != AUDIT_SCHEMA) {
            step.only_reads |= finding->check == AUDIT_PURITY;
            step.is_unstable |=
                finding->check == AUDIT_DETERMINISM && finding->status == STATUS_FAIL;
            step.is_broken |= finding->status == STATUS_ERROR;
        }
    }
    return step;
}

/* Those that read come before the others can take away what they read, and again after them. */
static DriftSteps plan_steps(Arena *arena, const AuditFindings *findings, Strings *left_out)
{
    DriftSteps steps = {0};
    DriftSteps writers = {0};
    LIST_EACH (command, findings->audit->commands) {
        const DriftStep step = step_of(findings, command);
        if (step.is_unstable || step.is_broken) {
            LIST_PUSH(arena, *left_out, command->label);
        }
        if (!step.is_broken) {
            DriftSteps *list = step.only_reads ? &steps : &writers;
            LIST_PUSH(arena, *list, step);
        }
    }
    const DriftSteps readers = steps;
    LIST_EACH (step, writers) {
        LIST_PUSH(arena, steps, *step);
    }
    for (size_t i = 0; i < readers.count && writers.count > 0; i++) {
        LIST_PUSH(arena, steps, readers.items[i]);
    }
    return steps;
}

static DriftRecord record_session(Arena *arena, const AuditContext *context,
                                  const DriftSteps *steps, AuditFindings *findings)
{
    AuditSession *session = audit_session_open(arena, context);
    DriftRecord record = {session, .outputs = ARENA_ARRAY(arena, Observation, steps->count)};
    if (steps->count == 0) {
        audit_session_block(session, "no command is left to compare the sessions by");
    }
    for (size_t i = 0; i < steps->count && !session->obstacle; i++) {
        const AuditCommand *command = steps->items[i].command;
        record.outputs[i] = audit_session_call(session, command).output;
        if (session->obstacle) {
            session->obstacle = arena_printf(arena, "%s: %s", command->label, session->obstacle);
        }
    }
    record.state = audit_session_steady_state(session);
    audit_findings_doubt(findings, session, NULL, audit_session_close(session));
    return record;
}

static const char *find_drift(Arena *arena, const DriftSteps *steps, const DriftRecord *first,
                              const DriftRecord *second)
{
    const Masks *masks = &second->session->masks;
    for (size_t i = 0; i < steps->count; i++) {
        const Observation *before = &first->outputs[i];
        const Observation *after = &second->outputs[i];
        if (!steps->items[i].is_unstable && !observations_agree(before, after)) {
            return arena_printf(arena, "%s differs in a second session: %s",
                                steps->items[i].command->label,
                                difference_describe(arena, masks, before, after));
        }
    }
    return observations_agree(&first->state, &second->state)
               ? NULL
               : arena_printf(arena, "the final state differs in a second session: %s",
                              difference_describe(arena, masks, &first->state, &second->state));
}

static const char *describe_agreement(Arena *arena, const Strings *left_out)
{
    const char *agreement = "two fresh sessions gave the same outputs and final state";
    return left_out->count == 0 ? agreement
                                : arena_printf(arena, "%s; not compared: %s", agreement,
                                               strings_join(arena, left_out, ", "));
}

void audit_drift(const AuditContext *context, AuditFindings *findings)
{
    Arena *arena = arena_new();
    Strings left_out = {0};
    const DriftSteps steps = plan_steps(arena, findings, &left_out);
    const DriftRecord first = record_session(arena, context, &steps, findings);
    audit_session_pause(first.session);
    const DriftRecord second =
        first.session->obstacle ? first : record_session(arena, context, &steps, findings);
    const AuditSession *session = second.session;
    const char *drift = session->obstacle ? NULL : find_drift(arena, &steps, &first, &second);
    audit_findings_add(
        findings, session,
        (AuditFinding){NULL, AUDIT_DRIFT, drift ? STATUS_FAIL : STATUS_PASS,
                       .detail = drift ? drift : describe_agreement(arena, &left_out)});
    LIST_EACH (path, session->absent_paths) {
        audit_findings_doubt(
            findings, session, NULL,
            arena_printf(arena, "the state's path %s leads nowhere after all the calls", *path));
    }
    arena_drop(arena);
}
