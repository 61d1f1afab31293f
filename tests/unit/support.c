#include "support.h"

#include "cli/messages.h"

#include <stdlib.h>
#include <string.h>

enum {
    EXIT_SKIPPED = 77
};

Arena *test_arena;
Diagnostics *test_diagnostics;

char *sample_path(const char *relative)
{
    const char *folder = g_getenv("SAMPLES");
    return text_is_empty(folder) ? NULL : g_build_filename(folder, relative, NULL);
}

const Document *parse_json(const char *json)
{
    const Bytes bytes = {json, strlen(json)};
    const Source *source = source_decode(test_arena, "test.json", bytes, test_diagnostics);
    return document_parse(test_arena, source, test_diagnostics);
}

const char *printed_diagnostics(void)
{
    return messages_as_text(test_arena, test_diagnostics, &(TextForm){.program = "test"}).data;
}

static void set_up(void)
{
    test_arena = arena_new();
    test_diagnostics = diagnostics_new(test_arena);
}

static void tear_down(void)
{
    arena_drop(test_arena);
}

int main(int argc, char **argv)
{
    const char *name = argc > 0 ? argv[0] : "test";
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create("all");
    SRunner *runner = srunner_create(suite);
    suite_add_tcase(suite, tests);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 300); /* against hangs; speed is the benchmark's business */

    int status = EXIT_SKIPPED;
    if (add_tests(tests)) {
        srunner_run_all(runner, CK_NORMAL);
        status = srunner_ntests_failed(runner) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    srunner_free(runner);
    return status;
}
