#include "run/verifier.h"

#include "base/file_name.h"
#include "run/json_values.h"
#include "run/workspace.h"

typedef struct {
    Arena *arena;
    const char *name;
    Reply reply;
    const char *last_line;
    const json_t *statement; /* that line, if it is JSON */
} VerifierRun;

static Judgement judge(const VerifierRun *run, Status status, const char *reason)
{
    return judgement_of(status, arena_printf(run->arena, "verify %s: %s", run->name, reason));
}

static const char *reason_of(const VerifierRun *run)
{
    const char *message = json_member_text(run->statement, "message");
    if (message) {
        return message;
    }
    return *run->last_line && run->reply.errors.size == 0
               ? arena_printf(run->arena, "%s: %s", run->reply.account, run->last_line)
               : reply_explain(run->arena, &run->reply);
}

/* A score can take from what the exit status grants, or give part of what it denies. */
static Judgement judge_score(const VerifierRun *run, const json_t *stated)
{
    const double score = json_number_value(stated);
    if (!json_is_number(stated) || score < 0 || score > JUDGEMENT_FULL_SCORE) {
        return judge(run, STATUS_FAIL,
                     arena_printf(run->arena, "the score is %s, expected a number from 0 to 100",
                                  json_shown(run->arena, stated)));
    }
    if (score == JUDGEMENT_FULL_SCORE) {
        return run->reply.kind == REPLY_ANSWERED ? judgement_of(STATUS_PASS, NULL)
                                                 : judge(run, STATUS_FAIL, reason_of(run));
    }
    const char *message = json_member_text(run->statement, "message");
    Judgement judgement = judge(run, score > 0 ? STATUS_PARTIAL : STATUS_FAIL,
                                message ? message : arena_printf(run->arena, "score %g", score));
    judgement.score = score;
    return judgement;
}

/* A verifier often runs the subject's answer, so its hang or its crash counts against that. */
static Judgement judge_run(const VerifierRun *run)
{
    const Reply *reply = &run->reply;
    const json_t *score = json_object_get(run->statement, "score");
    switch (reply->kind) {
    case REPLY_NOT_STARTED:
        return judge(run, STATUS_BLOCKED, reply->account);
    case REPLY_TIMEOUT:
        return judge(run, STATUS_TIMEOUT, reply->account);
    case REPLY_ANSWERED:
    case REPLY_REFUSED:
        break;
    default:
        return judge(run, STATUS_FAIL, reply_explain(run->arena, reply));
    }
    if (reply->dropped) {
        return judge(run, STATUS_FAIL, "its output was cut, and any score with it");
    }
    if (score) {
        return judge_score(run, score);
    }
    return reply->kind == REPLY_ANSWERED ? judgement_of(STATUS_PASS, NULL)
                                         : judge(run, STATUS_FAIL, reason_of(run));
}

Judgement verifier_apply(const CheckContext *context, const TaskCheck *check)
{
    Placeholders *placeholders = context->placeholders;
    Arena *arena = placeholders->arena;
    placeholders->was_used[PLACEHOLDER_OUTPUT] = false;
    const CommandLine command = placeholders_command(placeholders, &check->words);
    VerifierRun run = {arena, .name = file_name_last(command.words.items[0])};
    if (placeholders->fault) {
        return judge(&run, STATUS_FAIL, placeholders->fault);
    }
    if (placeholders->was_used[PLACEHOLDER_OUTPUT]) {
        if (context->reply->dropped) {
            return judge(&run, STATUS_FAIL, "it needs the whole output");
        }
        const int error =
            workspace_write(placeholders->values[PLACEHOLDER_OUTPUT], context->reply->text);
        if (error) {
            return judge(&run, STATUS_BLOCKED,
                         arena_printf(arena, "cannot write {output}: %s", g_strerror(error)));
        }
    }

    const ProcessLimits limits = {check->seconds.present ? check->seconds.value : context->seconds,
                                  PROCESS_DEFAULT_OUTPUT};
    run.reply = process_run(arena, context->launcher, &command, (ProcessInput){0}, limits);
    run.last_line = last_line_of(arena, run.reply.text);
    run.statement = json_from_output(arena, bytes_of_text(run.last_line));
    Judgement judgement = judge_run(&run);
    judgement.detail = arena_printf(arena, "%s%s", run.reply.text.data, run.reply.errors.data);
    return judgement;
}
