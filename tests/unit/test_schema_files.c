/* Schemas that span several files. */
#include "test_schema.h"

#include "base/resource.h"

#include <glib/gstdio.h>

static void remove_path(void *path)
{
    g_remove(path);
}

static char *make_folder(char *path)
{
    ck_assert_int_eq(g_mkdir(path, 0700), 0);
    return arena_adopt(test_arena, path, remove_path);
}

/* Moves into an empty folder that holds only "défs 1/". All of it goes with the arena. */
static void enter_scratch_folder(void)
{
    char *folder = arena_take(test_arena, g_dir_make_tmp(NULL, NULL));
    ck_assert_int_eq(g_chdir(arena_adopt(test_arena, folder, remove_path)), 0);
    make_folder(arena_strdup(test_arena, "défs 1"));
}

static void write_file(const char *path, const char *text)
{
    ck_assert(g_file_set_contents(path, requoted(text), -1, NULL));
    arena_adopt(test_arena, arena_strdup(test_arena, path), remove_path);
}

/* With https://example.com/defs/ mapped to "défs 1". */
static const Schema *compile_path(const char *path)
{
    SchemaOptions options = {.max_input = SOURCE_DEFAULT_LIMIT};
    LIST_PUSH(test_arena, options.mappings, (UriMapping){"https://example.com/defs/", "défs 1"});
    const Document *document = document_read(test_arena, path, options.max_input, test_diagnostics);
    return schema_compile(test_arena, document, &options);
}

static const struct {
    const char *path;
    const char *text;
} referrers[] = {
    {"a.json", "{'$ref': 'défs 1/größe.json'}"},
    {"a.json", "{'$ref': 'd%C3%A9fs%201/gr%C3%B6%C3%9Fe.json#'}"},
    {"a.json", "{'$ref': 'https://example.com/defs/größe.json'}"},
    {"défs 1/a #%.json", "{'$ref': '../défs 1/größe.json'}"},
    {"défs 1/a.json", "{'$id': 'https://example.org/v1/a.json', '$ref': 'größe.json'}"},
    {"a.json", "{'$id': 'https://example.org/a', '$ref': 'défs 1/größe.json'}"},
    {"a.json", "{'allOf': [{'$ref': 'urn:size'}, {'$ref': 'défs 1/größe.json'}]}"},
};

START_TEST(a_reference_finds_its_file)
{
    enter_scratch_folder();
    write_file("défs 1/größe.json", "{'$id': 'urn:size', 'type': 'integer'}");
    write_file(referrers[_i].path, referrers[_i].text);
    const Schema *schema = compile_path(referrers[_i].path);
    ck_assert(accepts(schema, "1"));
    ck_assert(!accepts(schema, "null"));
}
END_TEST

START_TEST(files_may_refer_to_each_other_across_drafts)
{
    enter_scratch_folder();
    write_file("new.json", "{'type': 'array', 'prefixItems': [{'$ref': 'old.json'}]}");
    write_file("old.json", "{'$schema': 'http://json-schema.org/draft-07/schema#',"
                           "'items': [{'$ref': 'new.json', 'type': 'null'}]}");
    const Schema *schema = compile_path("new.json");
    ck_assert(accepts(schema, "[[[], 1]]"));
    ck_assert(!accepts(schema, "[[1]]"));
}
END_TEST

static const char *const climbs[] = {"../b.json", "%2e%2e/b.json", "..%2Fb.json"};

START_TEST(a_mapped_reference_stays_in_its_folder)
{
    enter_scratch_folder();
    write_file("b.json", "true");
    write_file("a.json",
               arena_printf(test_arena, "{'$ref': 'https://example.com/defs/%s'}", climbs[_i]));
    ck_assert_ptr_null(compile_path("a.json"));
    ck_assert_int_eq(test_diagnostics->kept.items[0].rule, RULE_SCHEMA_REFERENCE);
}
END_TEST

START_TEST(a_fault_is_reported_once_in_its_own_file)
{
    enter_scratch_folder();
    write_file("a.json", "{'anyOf': [{'$ref': 'b.json'}, {'$ref': 'c.json'}, {'$ref': 'c.json'}]}");
    write_file("b.json", "{'title': 1}");
    write_file("c.json", "[1,]");
    ck_assert_ptr_null(compile_path("a.json"));
    assert_printed("b.json:1:11: error: /title: is 1, expected a string [schema-invalid]\n"
                   "c.json:1:3: error: JSON allows no trailing comma; remove this one "
                   "[json-trailing-comma]");
}
END_TEST

START_TEST(an_unknown_required_vocabulary_is_refused)
{
    enter_scratch_folder();
    write_file("défs 1/meta", "{'$vocabulary': {'urn:magic': true}}");
    write_file("a.json", "{'$schema': 'https://example.com/defs/meta'}");
    ck_assert_ptr_null(compile_path("a.json"));
    assert_printed("a.json:1:13: error: /$schema: the meta-schema requires the vocabulary "
                   "urn:magic, which is not supported [schema-invalid]");
}
END_TEST

START_TEST(a_meta_schema_can_ask_for_formats_to_be_asserted)
{
    enter_scratch_folder();
    write_file(
        "défs 1/meta",
        "{'$vocabulary': {'https://json-schema.org/draft/2020-12/vocab/format-assertion': true}}");
    write_file("a.json", "{'$schema': 'https://example.com/defs/meta', 'format': 'date'}");
    write_file("b.json", "{'format': 'date'}");
    ck_assert(!accepts(compile_path("a.json"), "'today'"));
    ck_assert(accepts(compile_path("b.json"), "'today'"));
}
END_TEST

START_TEST(every_builtin_schema_is_valid)
{
    for (const Resource *resource = resource_table; resource->path; resource++) {
        if (g_str_has_suffix(resource->path, ".schema.json")) {
            const char *file = resource->path + strlen("schema/");
            const char *name =
                arena_strndup(test_arena, file, strlen(file) - strlen(".schema.json"));
            ck_assert_msg(schema_builtin(test_arena, name, test_diagnostics), "%s",
                          printed_diagnostics());
        }
    }
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_reference_finds_its_file, 0, G_N_ELEMENTS(referrers));
    tcase_add_test(tests, files_may_refer_to_each_other_across_drafts);
    tcase_add_loop_test(tests, a_mapped_reference_stays_in_its_folder, 0, G_N_ELEMENTS(climbs));
    tcase_add_test(tests, a_fault_is_reported_once_in_its_own_file);
    tcase_add_test(tests, an_unknown_required_vocabulary_is_refused);
    tcase_add_test(tests, a_meta_schema_can_ask_for_formats_to_be_asserted);
    tcase_add_test(tests, every_builtin_schema_is_valid);
    return true;
}
