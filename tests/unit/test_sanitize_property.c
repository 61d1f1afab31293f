/*
 * Writes each generated report twice over: with paths planted in it, and as it must come out.
 * The loop index is the seed, so a failure can be repeated.
 */
#include "support.h"

#include "sanitize/sanitize.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = OR_UNDER_ASAN(300, 60),
    ROWS = 12,
    SCRAMBLES = 200,
};

typedef struct {
    GRand *random;
    GString *raw;
    GString *clean;
} Twins;

static const struct {
    const char *start;
    const char *separator;
    bool is_home;
} roots[] = {
    {"/home/alice", "/", true},
    {"/Users/zoë", "/", true},
    {"/root", "/", true},
    {"/mnt/c/Users/Sam Ple", "/", true},
    {"/opt/vendor", "/", false},
    {"/data/run", "/", false},
    {"C:\\Users\\Sam Ple", "\\", true},
    {"c:/Users/john.doe", "/", true},
    {"D:\\\\Projects", "\\\\", false},
    {"C:\\Program Files (x86)", "\\", false},
    {"\\\\fileserver\\team", "\\", false},
    {"\\\\?\\E:\\long", "\\", false},
    {"\\\\?\\UNC\\fileserver\\team", "\\", false},
    {"\\\\wsl$\\Ubuntu\\home\\alice", "\\", true},
    {"file:///C:/Users/Sam%20Ple", "/", true},
    {"file:///home/alice", "/", true},
};

static const char *const folders[] = {"work",   ".venv", "My Documents", "old stuff", "Données",
                                      "v1.2.3", "图纸",  "App 2026",     "a(1)",      "O'Neil"};
static const char *const files[] = {"a.dxf", "run.py", "plan é.pdf", "x.tar.gz", "😀.png"};
static const char *const fillers[] = {
    "cannot open",      "5/10 pass",  "see https://example.com/home/sam/a.txt",
    "GET /users/42",    "/MediaBox",  "and/or I/O",
    "/results/0/score", "2026/12/25", "from src/main.c",
    "is not in out\\é", "at 3 MB/s",  "/api/v1/users",
};
static const char *const frames[][2] = {
    {" ", " in\t"},    {" '", "' "},     {"\n  File \"", "\", line 3\n"},
    {" (", ":12:5) "}, {" --in=", "; "}, {": ", "\n"},
};
static const char *const numbers[] = {"205.92", "0.10", "1E+3", "NaN", "12345678901234567890"};
static const char *const gaps[] = {"", " ", "\n  ", "\r\n\t"};

#define PICK(twins, array) (array)[g_rand_int_range((twins)->random, 0, G_N_ELEMENTS(array))]

static bool one_in(const Twins *twins, int count)
{
    return g_rand_int_range(twins->random, 0, count) == 0;
}

static void put(const Twins *twins, const char *json)
{
    g_string_append(twins->raw, json);
    g_string_append(twins->clean, json);
}

/* Spells each character in one of the ways that JSON allows. */
static const char *escape(const Twins *twins, const char *text)
{
    GString *json = arena_string(test_arena);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        if (c < ' ' || (c < 0x10000 && one_in(twins, 8))) {
            g_string_append_printf(json, "\\u%04x", c);
        } else if (c == '"' || c == '\\' || (c == '/' && one_in(twins, 4))) {
            g_string_append_printf(json, "\\%c", *at);
        } else {
            g_string_append_unichar(json, c);
        }
    }
    return json->str;
}

static void plant(const Twins *twins, const char *leak, const char *replacement)
{
    g_string_append(twins->raw, escape(twins, leak));
    g_string_append(twins->clean, replacement);
}

static void plant_path(const Twins *twins, const char *file)
{
    const __typeof__(*roots) root = PICK(twins, roots);
    if (!file && root.is_home && one_in(twins, 5)) {
        plant(twins, root.start, "~");
        return;
    }
    plant(twins, root.start, "");
    while (!one_in(twins, 3)) {
        plant(twins, root.separator, "");
        plant(twins, PICK(twins, folders), "");
    }
    plant(twins, root.separator, "");
    put(twins, escape(twins, file ? file : PICK(twins, files)));
}

static void put_message(const Twins *twins)
{
    do {
        const char *const *frame = PICK(twins, frames);
        put(twins, escape(twins, PICK(twins, fillers)));
        put(twins, escape(twins, frame[0]));
        if (one_in(twins, 6)) {
            plant(twins, "lab-pc-7", "redacted-host");
        } else {
            plant_path(twins, NULL);
        }
        put(twins, escape(twins, frame[1]));
    } while (!one_in(twins, 3));
}

static void put_row(const Twins *twins, int row)
{
    put(twins, "{\"task_id\": \"");
    plant_path(twins, arena_printf(test_arena, "task%d.py", row));
    put(twins, arena_printf(test_arena, "\",%s\"message\":\"", PICK(twins, gaps)));
    put_message(twins);
    put(twins, "\", \"metrics\": {\"");
    plant_path(twins, arena_printf(test_arena, "in%d.dxf", row));
    put(twins, arena_printf(test_arena, "\": %s}, \"artifacts\": [{\"", PICK(twins, numbers)));
    plant(twins, "path", "filename");
    put(twins, "\": \"");
    plant_path(twins, PICK(twins, files));
    put(twins, "\", \"sha256\": \"dc919c8f\"}]}");
}

static Twins twins_new(int seed)
{
    GRand *random = g_rand_new_with_seed((guint32)seed);
    return (Twins){arena_adopt(test_arena, random, (GDestroyNotify)g_rand_free),
                   arena_string(test_arena), arena_string(test_arena)};
}

static const char *sanitized(const char *json)
{
    const Source *source =
        source_decode(test_arena, "test.json", (Bytes){json, strlen(json)}, test_diagnostics);
    const Sanitizer *sanitizer = sanitizer_new(test_arena, &(SanitizeOptions){0},
                                               &(Sources){&source, 1, 1}, test_diagnostics);
    ck_assert_msg(sanitizer, "%s", printed_diagnostics());
    return sanitize_source(sanitizer, source).data;
}

/* Check cannot carry two whole reports in a message. */
static void expect_same(const char *actual, const char *expected)
{
    size_t same = 0;
    while (actual[same] && actual[same] == expected[same]) {
        same++;
    }
    const size_t from = same - MIN(same, 80);
    ck_assert_msg(actual[same] == expected[same], "got\n%.200s\nexpected\n%.200s", actual + from,
                  expected + from);
}

/* "~2/a" and "~2" become "a" and "~". Which path gets which number is tested apart. */
static const char *without_path_numbers(const char *json)
{
    g_autoptr(GRegex) number = g_regex_new("~[0-9]+/|(?<=~)[0-9]+", 0, 0, NULL);
    return arena_take(test_arena, g_regex_replace_literal(number, json, -1, 0, "", 0, NULL));
}

START_TEST(planted_paths_go_and_nothing_else_changes)
{
    const Twins twins = twins_new(_i);
    put(&twins, "{\"results\": [");
    for (int row = 0; row < ROWS; row++) {
        put(&twins, row > 0 ? "," : "");
        put(&twins, PICK(&twins, gaps));
        put_row(&twins, row);
    }
    put(&twins, "], \"hostname\": \"");
    plant(&twins, "lab-pc-7", "redacted-host");
    put(&twins, "\"}\n");

    expect_same(without_path_numbers(sanitized(twins.raw->str)), twins.clean->str);
    expect_same(sanitized(twins.clean->str), twins.clean->str);
}
END_TEST

START_TEST(paths_are_equal_afterwards_only_if_they_were_before)
{
    const Twins twins = twins_new(_i);
    Strings paths = {0};
    json_t *list = json_array();
    for (int row = 0; row < ROWS; row++) {
        const char *path =
            arena_printf(test_arena, "/opt/%c/%s", 'a' + g_rand_int_range(twins.random, 0, 3),
                         PICK(&twins, files));
        LIST_PUSH(test_arena, paths, path);
        json_array_append_new(list, json_string(path));
    }
    json_t *clean =
        json_loads(sanitized(arena_adopt(test_arena, json_dumps(list, 0), free)), 0, NULL);
    for (size_t i = 0; i < paths.count; i++) {
        for (size_t j = 0; j < i; j++) {
            ck_assert_int_eq(json_equal(json_array_get(clean, i), json_array_get(clean, j)),
                             text_equal(paths.items[i], paths.items[j]));
        }
    }
    json_decref(clean);
    json_decref(list);
}
END_TEST

static const char *scramble(const Twins *twins)
{
    static const char *const fragments[] = {
        "/",     "/",   "\\",  "\\\\",  " ",      ":", "C:",        "file:", "home",
        "Users", "tmp", "Sam", "é",     "a.txt",  ".", "..",        "'",     "\"",
        "(",     ")",   "?",   "-",     ",",      "~", "zeus",      "GET ",  "://",
        "%20",   "\n",  "2",   "USER=", "token=", "@", "pytest-of-"};
    GString *text = arena_string(test_arena);
    while (!one_in(twins, 12)) {
        g_string_append(text, PICK(twins, fragments));
    }
    return escape(twins, text->str);
}

START_TEST(any_text_is_valid_and_settled_after_one_pass)
{
    const Twins twins = twins_new(_i);
    for (int i = 0; i < SCRAMBLES; i++) {
        const char *text = scramble(&twins);
        const char *once = sanitized(
            arena_printf(test_arena,
                         "{\"node\": \"zeus\", \"url\": \"%s\", \"cwd\": \"%s\", \"m\": \"%s\", "
                         "\"x\": {\"%s\": 1}, \"artifacts\": [{\"path\": \"%s\"}]}",
                         scramble(&twins), one_in(&twins, 2) ? text : scramble(&twins),
                         scramble(&twins), text, scramble(&twins)));
        expect_same(sanitized(once), once);
    }
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, planted_paths_go_and_nothing_else_changes, 0, SEEDS);
    tcase_add_loop_test(tests, any_text_is_valid_and_settled_after_one_pass, 0, SEEDS / 10);
    tcase_add_loop_test(tests, paths_are_equal_afterwards_only_if_they_were_before, 0, SEEDS / 10);
    return true;
}
