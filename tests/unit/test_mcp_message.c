/* Lines from an MCP server, as messages and as replies. */
#include "support.h"

#include "run/mcp/mcp_message.h"

static McpMessage read_line(const char *line)
{
    McpReader reader = mcp_reader_new(test_arena, 200);
    mcp_reader_feed(&reader, bytes_of_text(g_strdelimit(arena_strdup(test_arena, line), "'", '"')));
    McpMessage message;
    ck_assert(!mcp_reader_next(&reader, test_arena, &message));
    mcp_reader_feed(&reader, bytes_of_text("\r\n"));
    ck_assert(mcp_reader_next(&reader, test_arena, &message));
    return message;
}

static const struct {
    const char *line;
    McpMessageKind kind;
} lines[] = {
    {"{'id': 1, 'result': {}, 'error': null}", MCP_RESULT},
    {"{'id': 1, 'result': {}, 'error': {}}", MCP_ERROR},
    {"{'id': 'a', 'method': 'ping'}", MCP_REQUEST},
    {"{'method': 'notifications/progress'}", MCP_NOTIFICATION},
    {"{'id': 1}", MCP_STRAY},
    {"{'id': 1, 'result': {}} and more", MCP_STRAY},
    {"{'id': 1, 'result': {'isError': true, 'isError': false}}", MCP_STRAY},
    {"{'id': 1, 'result': {'text': '\xff'}}", MCP_STRAY},
    {"[{'id': 1, 'result': {}}]", MCP_STRAY},
};

START_TEST(a_line_is_one_kind_of_message)
{
    ck_assert_int_eq(read_line(lines[_i].line).kind, lines[_i].kind);
}
END_TEST

static const struct {
    const char *member;
    ReplyKind kind;
    const char *text;
} replies[] = {
    {"'result': {'content': [{'text': 'a'}, {'data': 'x'}, {'resource': {'text': 'b'}}]}",
     REPLY_ANSWERED, "a\nb"},
    {"'result': {'resultType': 'complete', 'structuredContent': [1]}", REPLY_ANSWERED, "[1]"},
    {"'result': {'isError': true, 'content': [{'text': 'no'}]}", REPLY_REFUSED, "no"},
    {"'error': {'code': -32602, 'message': 'no'}", REPLY_REFUSED, "no"},
    {"'result': {'isError': 'true'}", REPLY_BROKEN, ""},
    {"'result': {'resultType': 'input_required'}", REPLY_BROKEN, ""},
    {"'result': null", REPLY_BROKEN, ""},
    {"'error': 'no'", REPLY_BROKEN, ""},
};

START_TEST(only_a_valid_result_is_an_answer)
{
    const McpMessage message =
        read_line(arena_printf(test_arena, "{'id': 1, %s}", replies[_i].member));
    const Reply reply = mcp_message_reply(test_arena, &message);
    ck_assert_int_eq(reply.kind, replies[_i].kind);
    ck_assert_str_eq(reply.text.data, replies[_i].text);
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_line_is_one_kind_of_message, 0, G_N_ELEMENTS(lines));
    tcase_add_loop_test(tests, only_a_valid_result_is_an_answer, 0, G_N_ELEMENTS(replies));
    return true;
}
