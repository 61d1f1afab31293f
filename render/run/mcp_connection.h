/* JSON-RPC with a server's process, one request at a time. Replies are in the arena. */
#ifndef RUN_MCP_CONNECTION_H
#define RUN_MCP_CONNECTION_H

#include "run/mcp_message.h"
#include "run/process.h"

typedef struct {
    Arena *arena;
    Process *process;
    McpReader reader;
    json_int_t last_id;
    bool has_ended;
    size_t progress_count; /* notifications of progress */
    size_t stray_count;    /* lines that were no message, or answered nothing that was asked */
    const char *first_stray;
} McpConnection;

McpConnection mcp_connection_new(Arena *arena, Process *process, size_t longest_line);

/* Both take over `params`, which may be NULL. A request's id is `last_id` afterwards. */
void mcp_send_request(McpConnection *connection, const char *method, json_t *params);
void mcp_send_notification(McpConnection *connection, const char *method, json_t *params);

/* The answer to the last request. Until it comes, the server's own requests are answered. */
Reply mcp_await(McpConnection *connection, Deadline deadline);

#endif
