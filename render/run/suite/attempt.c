#include "run/suite/attempt.h"

#include "base/number.h"
#include "base/path.h"
#include "run/masks.h"
#include "run/mcp/mcp_client.h"

#include <errno.h>

enum {
    LONGEST_MESSAGE = 500,
    LONGEST_EXCERPT = 2000
};

typedef struct {
    Arena *arena;
    const TaskAssignment *assignment;
    Launcher *launcher;
    Placeholders placeholders;
    const char *feedback; /* NULL once it is in its file */
    CommandLine command;
    Reply reply;     /* the one that the task's checks are for */
    Strings remarks; /* that follow the message */
    Bytes errors;    /* the end of the subject's standard error */
    TaskAttempt attempt;
} AttemptState;

Placeholders assignment_placeholders(Arena *arena, const TaskAssignment *assignment)
{
    return (Placeholders){arena, .values = {[PLACEHOLDER_SUITE] = assignment->suite->file->folder,
                                            [PLACEHOLDER_CHECKOUT] = assignment->checkout,
                                            [PLACEHOLDER_SUBJECT] = assignment->subject->name,
                                            [PLACEHOLDER_TASK] = assignment->task->id}};
}

CommandLine assignment_command(const TaskAssignment *assignment, Placeholders *placeholders)
{
    return placeholders_program(placeholders, &assignment->subject->program,
                                &assignment->plan->arguments);
}

static ProcessLimits subject_limits(const AttemptState *state)
{
    const TaskAssignment *assignment = state->assignment;
    return (ProcessLimits){assignment->plan->seconds, assignment->suite->file->limits.output};
}

/* A short time is meant for the subject, not for those who prepare and judge its work. */
static double helper_seconds(const AttemptState *state)
{
    return MAX(state->assignment->plan->seconds, state->assignment->suite->file->limits.seconds);
}

static Judgement judge(AttemptState *state, const TaskChecks *checks)
{
    const CheckContext context = {&state->reply, &state->placeholders, state->launcher,
                                  helper_seconds(state)};
    return checks_apply(&context, checks);
}

static bool block(AttemptState *state, const char *what, const char *why)
{
    state->reply =
        reply_without_output(REPLY_NOT_STARTED, arena_printf(state->arena, "%s: %s", what, why));
    return false;
}

/* Call it between filling in and starting: few tasks ask for the file. */
static bool provide_feedback(AttemptState *state)
{
    if (!state->feedback || !state->placeholders.was_used[PLACEHOLDER_FEEDBACK]) {
        return true;
    }
    const int error = workspace_write(state->placeholders.values[PLACEHOLDER_FEEDBACK],
                                      bytes_of_text(state->feedback));
    state->feedback = NULL;
    return !error || block(state, "cannot write {feedback}", g_strerror(error));
}

static bool set_up(AttemptState *state)
{
    const ProcessLimits limits = {helper_seconds(state), 0};
    LIST_EACH (words, state->assignment->plan->setup) {
        const CommandLine command = placeholders_command(&state->placeholders, words);
        if (!provide_feedback(state)) {
            return false;
        }
        const Reply reply =
            process_run(state->arena, state->launcher, &command, (ProcessInput){0}, limits);
        if (reply.kind != REPLY_ANSWERED) {
            return block(state, "setup", reply_explain(state->arena, &reply));
        }
    }
    return true;
}

static void run_command(AttemptState *state)
{
    Placeholders *placeholders = &state->placeholders;
    const ProcessInput *template = &state->assignment->plan->input;
    ProcessInput input = {placeholders_fill_input(placeholders, &state->command, template->text),
                          placeholders_fill(placeholders, template->file)};
    if (input.file && !g_path_is_absolute(input.file)) {
        input.file = path_join(state->arena, state->command.folder, input.file);
    }
    if (provide_feedback(state)) {
        state->reply = process_run(state->arena, state->launcher, &state->command, input,
                                   subject_limits(state));
        state->errors = state->reply.errors;
    }
}

static void make_call(AttemptState *state, McpClient *client, const ToolCall *call)
{
    Placeholders *placeholders = &state->placeholders;
    const json_t *arguments = placeholders_fill_json(placeholders, call->arguments);
    if (placeholders->fault) {
        state->reply = reply_without_output(REPLY_BROKEN, placeholders->fault);
    } else if (provide_feedback(state)) {
        state->reply = mcp_call(client, call->tool, arguments);
        LIST_PUSH(state->arena, placeholders->calls, state->reply);
    }
}

/* The last call is left for the task's checks, which run once the server has gone. */
static void make_calls(AttemptState *state, McpClient *client)
{
    const TaskPlan *plan = state->assignment->plan;
    for (size_t i = 0; i + 1 < plan->calls.count; i++) {
        const ToolCall *call = &plan->calls.items[i];
        make_call(state, client, call);
        Judgement judgement = judge(state, &call->checks);
        if (judgement.status != STATUS_PASS) {
            judgement.message = arena_printf(state->arena, "call %zu (%s): %s", i + 1, call->tool,
                                             judgement.message);
            state->attempt.judgement = judgement;
            return;
        }
    }
    make_call(state, client, &LIST_LAST(plan->calls));
}

static void take_summary(AttemptState *state, const McpSummary *summary)
{
    Arena *arena = state->arena;
    Reply *reply = &state->reply;
    if (reply_is_complete(reply) && summary->end.kind == REPLY_CRASHED) {
        reply->kind = REPLY_CRASHED;
        reply->account =
            arena_printf(arena, "the server was %s after it had answered", summary->end.account);
    }
    reply->usage = summary->end.usage;
    reply->usage.wall_seconds = 0;
    LIST_EACH (call, state->placeholders.calls) {
        reply->usage.wall_seconds += call->usage.wall_seconds;
    }
    if (reply->kind == REPLY_TIMEOUT && summary->progress_count > 0) {
        LIST_PUSH(arena, state->remarks, "the server was reporting progress");
    }
    if (summary->stop_signal) {
        LIST_PUSH(arena, state->remarks,
                  arena_printf(arena, "it took %s to stop the server",
                               signal_name(arena, summary->stop_signal)));
    }
    LIST_PUSH(arena, state->remarks, summary->strays);
    state->errors = summary->end.errors;
    state->attempt.revision = summary->revision;
}

static void run_server(AttemptState *state)
{
    McpClient *client =
        mcp_client_new(state->arena, state->launcher, &state->command, subject_limits(state));
    state->reply = mcp_connect(client);
    if (state->reply.kind == REPLY_ANSWERED) {
        make_calls(state, client);
    }
    const McpSummary summary = mcp_close(client);
    take_summary(state, &summary);
}

static const char *write_feedback(const AttemptState *state, const Judgement *judgement)
{
    const struct {
        const char *heading;
        const char *text;
    } parts[] = {
        {"The last output was:", state->reply.text.data},
        {"On standard error:", state->errors.data},
        {"It failed:", judgement->message},
        {"The verifier said:", judgement->detail},
    };
    GString *feedback = arena_string(state->arena);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!text_is_empty(parts[i].text)) {
            g_string_append_printf(feedback, "%s%s\n%s%s", feedback->len ? "\n" : "",
                                   parts[i].heading, parts[i].text,
                                   g_str_has_suffix(parts[i].text, "\n") ? "" : "\n");
        }
    }
    return feedback->str;
}

static void describe(AttemptState *state, TaskAttempt *attempt)
{
    Arena *arena = state->arena;
    const Reply *reply = &state->reply;
    if (reply->dropped) {
        LIST_PUSH(arena, state->remarks,
                  arena_printf(arena, "the output was cut after %s of %s bytes",
                               number_count(arena, reply->text.size),
                               number_count(arena, reply->text.size + reply->dropped)));
    }
    if (attempt->judgement.status != STATUS_PASS) {
        attempt->feedback = write_feedback(state, &attempt->judgement);
    }
    const Masks masks = masks_of(&state->placeholders, &state->command.env);
    Strings parts = {0};
    LIST_PUSH(arena, parts, attempt->judgement.message);
    LIST_EXTEND(arena, parts, state->remarks);
    LIST_EACH (part, parts) {
        *part = *part ? masked_start(arena, &masks, bytes_of_text(*part), LONGEST_MESSAGE) : NULL;
    }
    attempt->judgement.message = strings_join(arena, &parts, "; ");
    attempt->output =
        g_utf8_validate_len(reply->text.data, reply->text.size, NULL) || reply->dropped
            ? masked_start(arena, &masks, reply->text, LONGEST_EXCERPT)
            : arena_printf(arena, "(%s bytes that are not text)",
                           number_count(arena, reply->text.size));
    attempt->errors = masked_end(arena, &masks, state->errors, LONGEST_EXCERPT);
    attempt->dropped = reply->dropped;
    attempt->usage = reply->usage;
}

/* Before any verifier runs, as that may change them. */
static void keep_artifacts(AttemptState *state)
{
    KeptFiles *kept = &state->attempt.artifacts;
    const TaskAssignment *assignment = state->assignment;
    if (assignment->plan->artifacts.count == 0) {
        return;
    }
    kept->folder = workspace_path(assignment->copies, state->arena);
    const char *trouble = kept_files_copy(&state->placeholders, &assignment->plan->artifacts,
                                          state->reply.text, &state->command.env, kept);
    if (trouble && reply_is_complete(&state->reply)) {
        block(state, "artifacts", trouble);
    }
}

TaskAttempt attempt_run(Arena *arena, const TaskAssignment *assignment, Launcher *launcher,
                        const char *feedback)
{
    const char *folder = workspace_folder(assignment->workspace, arena);
    if (!folder) {
        const char *message = arena_printf(arena, "cannot make a folder: %s", g_strerror(errno));
        return (TaskAttempt){.judgement = judgement_of(STATUS_BLOCKED, message)};
    }
    AttemptState state = {arena,
                          assignment,
                          launcher,
                          assignment_placeholders(arena, assignment),
                          .feedback = feedback,
                          .errors = {"", 0},
                          .attempt.judgement = judgement_of(STATUS_PASS, NULL)};
    state.placeholders.values[PLACEHOLDER_DIR] = folder;
    state.placeholders.values[PLACEHOLDER_FEEDBACK] = workspace_path(assignment->workspace, arena);
    state.placeholders.values[PLACEHOLDER_OUTPUT] = workspace_path(assignment->workspace, arena);
    state.command = assignment_command(assignment, &state.placeholders);

    if (provide_feedback(&state) && set_up(&state)) {
        (assignment->subject->program.is_server ? run_server : run_command)(&state);
    }
    if (state.reply.kind != REPLY_NOT_STARTED) {
        keep_artifacts(&state);
    }
    if (state.attempt.judgement.status == STATUS_PASS) {
        state.attempt.judgement = judge(&state, &assignment->plan->checks);
    }
    describe(&state, &state.attempt);
    return state.attempt;
}
