#include "base/syntax.h"

#include "base/scanner.h"

#include <string.h>

static const char blanks[] = " \t\r\n";

bool syntax_is_json(Syntax syntax)
{
    return syntax == SYNTAX_JSON || syntax == SYNTAX_JSON_LINES;
}

bool syntax_is_named(const char *name, const char *suffix)
{
    const size_t length = strlen(name);
    return length >= strlen(suffix) &&
           g_ascii_strcasecmp(name + length - strlen(suffix), suffix) == 0;
}

const char *syntax_next_line(const char *at)
{
    at += strcspn(at, "\r\n");
    at += *at == '\r';
    return at + (*at == '\n');
}

/* Unlike g_str_has_prefix, it does not measure all the rest of the file. */
static bool starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool any_line(const char *text, bool (*matches)(const char *line))
{
    for (const char *line = text; *line; line = syntax_next_line(line)) {
        if (matches(line + strspn(line, " \t"))) {
            return true;
        }
    }
    return false;
}

/* "BenchmarkSort-8  5000  325 ns/op", but not a table's "BenchmarkSort  5000  325". */
static bool is_go_result(const char *line)
{
    if (!starts(line, "Benchmark")) {
        return false;
    }
    const char *at = line + strcspn(line, blanks);
    for (int field = 0; field < 2; field++) {
        at += strspn(at, " \t");
        if (!g_ascii_isdigit(*at)) {
            return false;
        }
        at += strspn(at, G_CSET_DIGITS ".e+-");
    }
    return *at == ' ' && g_ascii_isalpha(at[strspn(at, " ")]);
}

static bool is_go_line(const char *line)
{
    return starts(line, "goos: ") || starts(line, "--- FAIL: Benchmark") ||
           starts(line, "--- SKIP: Benchmark") || is_go_result(line);
}

static bool is_xml_line(const char *line)
{
    return starts(line, "<?xml") || starts(line, "<testsuite");
}

/* An object's opening or one of its members. */
static bool is_json_line(const char *line)
{
    if (*line == '{') {
        return strchr("\"\r\n", line[1]) != NULL;
    }
    return *line == '"' && starts(line + 1 + strcspn(line + 1, "\"\r\n"), "\":");
}

static bool is_one_value(const char *text, size_t size)
{
    Scanner scanner;
    scanner_start(&scanner, text, 0, size);
    return scanner_skip(&scanner, scanner_next(&scanner)).kind != TOKEN_FAULT &&
           scanner_next(&scanner).kind == TOKEN_END;
}

static bool is_no_value(const char *line)
{
    const size_t size = strcspn(line, "\r\n");
    return size > 0 && !is_one_value(line, size);
}

/* "[id],score" and "[INFO] ready" do not. */
static bool opens_as_json(const char *start)
{
    return *start == '{' || (*start == '[' && !g_ascii_isalpha(start[1]));
}

Syntax syntax_of(const char *name, const char *text)
{
    const char *start = text + strspn(text, blanks);
    const bool named_table = syntax_is_named(name, ".csv") || syntax_is_named(name, ".tsv");
    const bool opens_as_xml = *start == '<' && (g_ascii_isalpha(start[1]) || start[1] == '!');
    if (is_xml_line(start) || (opens_as_xml && !named_table)) {
        return SYNTAX_XML;
    }
    if (any_line(start, is_go_line)) {
        return SYNTAX_GO_BENCH;
    }
    const size_t first_line = strcspn(start, "\r\n");
    const bool has_more = start[first_line + strspn(start + first_line, blanks)] != '\0';
    const bool has_delimiter = strpbrk(start, SYNTAX_DELIMITERS) != NULL;
    /* A table's title or a log's first line may be a quoted string or a year, which is JSON too. */
    if (opens_as_json(start) ? is_one_value(start, first_line)
                             : (!has_more || !has_delimiter) && !any_line(start, is_no_value)) {
        return has_more ? SYNTAX_JSON_LINES : SYNTAX_JSON;
    }
    if (named_table && !is_json_line(start)) {
        return SYNTAX_TABLE;
    }
    if (opens_as_json(start) || any_line(start, is_json_line) ||
        (syntax_is_named(name, ".json") && (*start == '[' || !has_more || !has_delimiter))) {
        return SYNTAX_JSON;
    }
    if (any_line(start, is_xml_line)) {
        return SYNTAX_XML;
    }
    return has_delimiter ? SYNTAX_TABLE : SYNTAX_PROSE;
}
