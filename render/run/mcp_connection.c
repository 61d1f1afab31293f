#include "run/mcp_connection.h"

#include "base/number.h"
#include "run/json_values.h"

#include <stdlib.h>

enum {
    METHOD_NOT_FOUND = -32601,
    MOST_QUEUED = 64 << 20
};

McpConnection mcp_connection_new(Arena *arena, Process *process, size_t longest_line)
{
    return (McpConnection){arena, process, .reader = mcp_reader_new(arena, longest_line)};
}

/* Takes over the message. */
static void send_message(McpConnection *connection, json_t *message)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *text = json_dumps(message, JSON_COMPACT);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    process_send(connection->process, bytes_of_text(line));
    free(text);
    json_decref(message);
}

void mcp_send_request(McpConnection *connection, const char *method, json_t *params)
{
    send_message(connection, json_pack("{sI ss so*}", "id", ++connection->last_id, "method", method,
                                       "params", params));
}

void mcp_send_notification(McpConnection *connection, const char *method, json_t *params)
{
    send_message(connection, json_pack("{ss so*}", "method", method, "params", params));
}

/* We declare no capabilities, so a ping is all that a server may ask. */
static void answer(McpConnection *connection, const McpMessage *request)
{
    if (process_queued(connection->process) > MOST_QUEUED) {
        return; /* It asks and never listens. */
    }
    send_message(connection, text_equal(request->method, "ping")
                                 ? json_pack("{sO s{}}", "id", request->id, "result")
                                 : json_pack("{sO s{si ss}}", "id", request->id, "error", "code",
                                             METHOD_NOT_FOUND, "message", "Method not found"));
}

static void note_stray(McpConnection *connection, const McpMessage *message)
{
    if (connection->stray_count++ == 0) {
        connection->first_stray = arena_strdup(connection->arena, message->line.data);
    }
}

/* True if the message settles the last request. */
static bool handle(McpConnection *connection, const McpMessage *message, Reply *reply)
{
    Arena *arena = connection->arena;
    const double id = json_number_value(message->id);
    switch (message->kind) {
    case MCP_RESULT:
    case MCP_ERROR:
        if (id == (double)connection->last_id) {
            document_adopt(arena, json_incref(message->body));
            *reply = mcp_message_reply(arena, message);
            return true;
        }
        /* A late answer to what we gave up on is in order. */
        if (id < 1 || id > (double)connection->last_id) {
            note_stray(connection, message);
        }
        break;
    case MCP_TOO_LONG:
        *reply = reply_without_output(
            REPLY_BROKEN, arena_printf(arena, "the output was cut: a line has over %s bytes",
                                       number_count(arena, connection->reader.limit)));
        return true;
    case MCP_REQUEST:
        answer(connection, message);
        break;
    case MCP_NOTIFICATION:
        connection->progress_count += text_equal(message->method, "notifications/progress");
        break;
    case MCP_STRAY:
        note_stray(connection, message);
        break;
    }
    return false;
}

/* Each message has an arena of its own, so a flood of them costs no memory. */
static bool handle_buffered(McpConnection *connection, Reply *reply)
{
    bool is_settled = false;
    for (bool has_more = true; has_more && !is_settled;) {
        Arena *scratch = arena_new();
        McpMessage message;
        has_more = mcp_reader_next(&connection->reader, scratch, &message);
        is_settled = has_more && handle(connection, &message, reply);
        arena_drop(scratch);
    }
    return is_settled;
}

static Reply explain_end(const McpConnection *connection)
{
    const Reply end = process_reply(connection->process);
    Reply reply = reply_without_output(
        REPLY_CRASHED,
        arena_printf(connection->arena, "the server ended before it answered (%s)", end.account));
    reply.code = end.code;
    reply.errors = end.errors;
    return reply;
}

Reply mcp_await(McpConnection *connection, Deadline deadline)
{
    Reply reply;
    for (bool is_late = false; !handle_buffered(connection, &reply);) {
        if (connection->has_ended) {
            return explain_end(connection);
        }
        if (is_late) {
            return reply_without_output(REPLY_TIMEOUT, "timed out");
        }
        const ProcessEvent event = process_wait(connection->process, deadline);
        if (event == PROCESS_INTERRUPTED) {
            return reply_without_output(REPLY_INTERRUPTED, "interrupted");
        }
        is_late = event == PROCESS_LATE;
        mcp_reader_feed(&connection->reader, process_take_output(connection->process));
        if (event == PROCESS_ENDED) {
            connection->has_ended = true;
            mcp_reader_feed(&connection->reader, (Bytes){"\n", 1});
        }
    }
    return reply;
}
