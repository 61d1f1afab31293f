#include "run/audit_session.h"

#include "base/number.h"
#include "base/path.h"
#include "run/difference.h"
#include "run/file_state.h"
#include "run/interrupt.h"

#include <errno.h>
#include <sys/stat.h>

void audit_session_block(AuditSession *session, const char *format, ...)
{
    if (!session->obstacle) {
        va_list arguments;
        va_start(arguments, format);
        session->obstacle = arena_vprintf(session->arena, format, arguments);
        va_end(arguments);
    }
}

static CommandLine subject_command(AuditSession *session)
{
    return placeholders_program(&session->placeholders, &session->context->audit->program,
                                &(Strings){0});
}

/* Not before it is needed, so that setup's separate programs can prepare its files. */
static void start_server(AuditSession *session)
{
    const AuditContext *context = session->context;
    if (session->obstacle || session->client || !context->audit->program.is_server) {
        return;
    }
    const CommandLine command = subject_command(session);
    session->client = mcp_client_new(session->arena, context->for_subject, &command,
                                     context->audit->file->limits);
    Reply reply = mcp_connect(session->client);
    if (reply.kind == REPLY_ANSWERED) {
        reply = mcp_list_tools(session->client, &session->tools);
    }
    if (reply.kind != REPLY_ANSWERED) {
        audit_session_block(session, "%s", reply_explain(session->arena, &reply));
    }
}

static Reply perform(AuditSession *session, const AuditCall *call)
{
    const AuditContext *context = session->context;
    Placeholders *placeholders = &session->placeholders;
    const CommandLine command =
        call->is_separate
            ? placeholders_command(placeholders, &call->words)
            : placeholders_program(placeholders, &context->audit->program, &call->words);
    const ProcessInput input = {.text =
                                    placeholders_fill_input(placeholders, &command, call->input)};
    const json_t *arguments = placeholders_fill_json(placeholders, call->arguments);
    if (placeholders->fault) {
        return reply_without_output(REPLY_NOT_STARTED, placeholders->fault);
    }
    if (call->is_separate || !session->client) {
        return process_run(session->arena, context->for_others, &command, input,
                           context->audit->file->limits);
    }
    mcp_renew_time(session->client);
    return mcp_call(session->client, call->name, arguments);
}

/* `role` starts the obstacle's text. */
static Reply make_call(AuditSession *session, const AuditCall *call, const char *role)
{
    if (!call->is_separate) {
        start_server(session);
    }
    if (session->obstacle) {
        return reply_without_output(REPLY_NOT_STARTED, session->obstacle);
    }
    const Reply reply = perform(session, call);
    if (!reply_is_complete(&reply)) {
        audit_session_block(session, "%s%s", role, reply_explain(session->arena, &reply));
    } else if (reply.dropped) {
        audit_session_block(session, "%sthe output was cut after %s bytes; raise max_output", role,
                            number_count(session->arena, reply.text.size));
    }
    return reply;
}

static Reply make_needed_call(AuditSession *session, const AuditCall *call, const char *role)
{
    const Reply reply = make_call(session, call, role);
    if (reply.kind == REPLY_REFUSED) {
        audit_session_block(session, "%s%s", role, reply_explain(session->arena, &reply));
    }
    return reply;
}

AuditSession *audit_session_open(Arena *arena, const AuditContext *context)
{
    /* Its last name is the same in every session, as a subject may well print that. */
    const char *parent = workspace_folder(context->workspace, arena);
    const char *folder = parent ? path_join(arena, parent, "session") : "{dir}";
    const int error = parent && mkdir(folder, 0777) == 0 ? 0 : errno;

    AuditSession *session = ARENA_NEW(arena, AuditSession);
    *session = (AuditSession){
        arena, context,
        .placeholders = {
            arena,
            .values = {
                [PLACEHOLDER_DIR] = folder, [PLACEHOLDER_SUITE] = context->audit->file->folder}}};
    const CommandLine command = subject_command(session);
    session->masks = masks_of(&session->placeholders, &command.env);
    if (error) {
        audit_session_block(session, "cannot make a folder: %s", g_strerror(error));
    }
    Replies *replies = &session->placeholders.calls;
    LIST_EACH (call, context->audit->setup) {
        const char *role = arena_printf(arena, "setup step %zu: ", replies->count + 1);
        const Reply reply = make_needed_call(session, call, role);
        LIST_PUSH(arena, *replies, reply);
    }
    start_server(session);
    return session;
}

static ObservationRules rules_of(const AuditSession *session, const Strings *ignored)
{
    return (ObservationRules){session->arena, session->placeholders.values[PLACEHOLDER_DIR],
                              ignored};
}

AuditAnswer audit_session_call(AuditSession *session, const AuditCommand *command)
{
    const ObservationRules rules = rules_of(session, &command->ignored);
    const Reply reply = make_call(session, &command->call, "");
    return (AuditAnswer){reply, session->obstacle ? (Observation){0}
                                                  : observation_of_reply(&rules, &reply)};
}

Observation audit_session_state(AuditSession *session)
{
    const StateSource *source = &session->context->audit->state;
    const ObservationRules rules = rules_of(session, &source->ignored);
    if (session->obstacle) {
        return (Observation){0};
    }
    if (source->paths.count == 0) {
        const Reply reply = make_needed_call(session, &source->call, "state: ");
        return session->obstacle ? (Observation){0} : observation_of_reply(&rules, &reply);
    }
    Strings paths = {0};
    placeholders_fill_each(&session->placeholders, &source->paths, &paths);
    const FileState files = file_state_read(&rules, &paths);
    const char *failure = session->placeholders.fault ? session->placeholders.fault : files.failure;
    if (failure) {
        audit_session_block(session, "state: %s", failure);
        return (Observation){0};
    }
    session->absent_paths = files.absent;
    return observation_of_value(&rules, files.tree);
}

Observation audit_session_steady_state(AuditSession *session)
{
    const Observation first = audit_session_state(session);
    const Observation second = audit_session_state(session);
    if (!session->obstacle && !observations_agree(&first, &second)) {
        audit_session_block(session, "the state changes with no call, or by being read: %s",
                            difference_describe(session->arena, &session->masks, &first, &second));
    }
    return second;
}

void audit_session_pause(AuditSession *session)
{
    if (!session->obstacle) {
        interrupt_sleep(session->context->audit->pause);
    }
}

const char *audit_session_close(AuditSession *session)
{
    if (!session->client) {
        return NULL;
    }
    const McpSummary summary = mcp_close(session->client);
    return summary.end.kind == REPLY_CRASHED && !session->obstacle
               ? arena_printf(session->arena, "the server was %s after it had answered",
                              summary.end.account)
               : summary.strays;
}
