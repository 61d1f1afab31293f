/* The required tests of the JSON Schema Test Suite, read in place from the sample data. */
#include "support.h"

#include "base/files.h"
#include "validate/schema.h"

#include <stdio.h>

static const struct {
    const char *folder;
    SchemaDraft draft;
    size_t count;
} suites[] = {
    {"draft2020-12", DRAFT_2020_12, 1299},
    {"draft7", DRAFT_7, 927},
};

static const char *suite_path(const char *relative)
{
    return arena_take(test_arena,
                      sample_path(arena_printf(test_arena, "json-schema/%s", relative)));
}

static SchemaOptions suite_options(SchemaDraft draft)
{
    SchemaOptions options = {.draft = draft, .max_input = SOURCE_DEFAULT_LIMIT};
    const UriMapping mappings[] = {
        {"http://localhost:1234/", suite_path("remotes")},
        {"http://json-schema.org/", suite_path("meta")},
        {"https://json-schema.org/", suite_path("meta")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(mappings); i++) {
        LIST_PUSH(test_arena, options.mappings, mappings[i]);
    }
    return options;
}

/* A member as a document of its own. It is cut from the text, so every number stays as written. */
static const Document *cut_out(const Document *file, const json_t *object, const char *key)
{
    const Bytes text = file->source->text;
    Scanner scanner;
    scanner_start(&scanner, text.data, location_span(file, location_member(object, key)).start,
                  text.size);
    const Token span = scanner_skip(&scanner, scanner_next(&scanner));
    return parse_json(arena_strndup(test_arena, text.data + span.start, span.end - span.start));
}

static const char *description(const json_t *object)
{
    return json_string_value(json_object_get(object, "description"));
}

static void run_case(const Document *file, const Schema *schema, const json_t *test)
{
    test_diagnostics = diagnostics_new(test_arena);
    const bool expected = json_is_true(json_object_get(test, "valid"));
    const bool valid = schema_validate(schema, cut_out(file, test, "data"));
    ck_assert_msg(valid == expected, "%s: %s: %s", file->source->name, description(test),
                  valid ? "accepted" : printed_diagnostics());

    /* A refusal must be explained, and by the value rather than by giving up. */
    ck_assert_int_eq(diagnostics_errors(test_diagnostics) == 0, valid);
    LIST_EACH (diagnostic, test_diagnostics->kept) {
        ck_assert(diagnostic->rule != RULE_SCHEMA_LOOP && diagnostic->rule != RULE_SCHEMA_RUNAWAY);
    }
}

/* Returns how many tests passed. */
static size_t run_file(const char *path, const SchemaOptions *options)
{
    const Document *file = document_read(test_arena, path, SOURCE_DEFAULT_LIMIT, test_diagnostics);
    ck_assert_msg(file, "%s", printed_diagnostics());
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(file->root); i++) {
        const json_t *group = json_array_get(file->root, i);
        test_diagnostics = diagnostics_new(test_arena);
        const Schema *schema = schema_compile(test_arena, cut_out(file, group, "schema"), options);
        ck_assert_msg(schema, "%s: %s: %s", path, description(group), printed_diagnostics());

        const json_t *tests = json_object_get(group, "tests");
        for (size_t j = 0; j < json_array_size(tests); j++, count++) {
            run_case(file, schema, json_array_get(tests, j));
        }
    }
    return count;
}

START_TEST(every_required_test_passes)
{
    const SchemaOptions options = suite_options(suites[_i].draft);
    const char *folder = suite_path(arena_printf(test_arena, "tests/%s", suites[_i].folder));
    Strings names;
    ck_assert(files_list(test_arena, folder, &names, test_diagnostics));

    size_t count = 0;
    LIST_EACH (name, names) {
        count += run_file(arena_printf(test_arena, "%s/%s", folder, *name), &options);
    }
    ck_assert_uint_eq(count, suites[_i].count);
    printf("# %s: %zu of %zu required tests pass\n", suites[_i].folder, count, suites[_i].count);
    fflush(stdout);
}
END_TEST

bool add_tests(TCase *tests)
{
    g_autofree char *folder = sample_path("json-schema");
    tcase_add_loop_test(tests, every_required_test_passes, 0, G_N_ELEMENTS(suites));
    return folder != NULL;
}
