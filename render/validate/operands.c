/* Reading what each keyword holds into a check. The keyword table has vouched for its type. */
#include "validate/compiler.h"
#include "validate/describe.h"

#include <string.h>

static Types read_type_name(const Operand *operand)
{
    const Types types = types_named(json_string_value(operand->json));
    if (types == TYPE_NONE) {
        Arena *arena = operand->compiler->arena;
        const Strings names = types_names(arena);
        const char *hint = describe_suggestion(arena, json_string_value(operand->json), &names);
        operand_reject(operand,
                       arena_printf(arena, "%s%s", describe_choice_of_keys(arena, &names), hint));
    }
    return types;
}

static bool expect_items(const Operand *array)
{
    return json_array_size(array->json) > 0 || operand_reject(array, "at least one item");
}

static Strings read_distinct_strings(const Operand *array)
{
    Strings strings = {0};
    g_autoptr(GHashTable) seen = value_table_new();
    for (size_t i = 0; i < json_array_size(array->json); i++) {
        const Operand element = operand_element(array, i);
        if (!operand_expect(&element, TYPE_STRING)) {
            continue;
        }
        const Bytes text = value_bytes(element.json);
        if (strlen(text.data) < text.size) {
            operand_reject(&element, "a name without \\u0000");
        } else if (!g_hash_table_add(seen, (json_t *)element.json)) {
            operand_reject(&element, "each name only once");
        }
        LIST_PUSH(array->compiler->arena, strings, text.data);
    }
    return strings;
}

bool read_types(const Operand *operand, KeywordCheck *check)
{
    if (json_is_string(operand->json)) {
        check->types = read_type_name(operand);
        return true;
    }
    read_distinct_strings(operand);
    for (size_t i = 0; i < json_array_size(operand->json); i++) {
        const Operand element = operand_element(operand, i);
        check->types |= json_is_string(element.json) ? read_type_name(&element) : TYPE_NONE;
    }
    return expect_items(operand);
}

bool read_const(const Operand *operand, KeywordCheck *check)
{
    check->values = (JsonValues){0};
    LIST_PUSH(operand->compiler->arena, check->values, operand->json);
    return true;
}

bool read_enum(const Operand *operand, KeywordCheck *check)
{
    check->values = (JsonValues){0};
    for (size_t i = 0; i < json_array_size(operand->json); i++) {
        LIST_PUSH(operand->compiler->arena, check->values, json_array_get(operand->json, i));
    }
    return true;
}

bool read_number(const Operand *operand, KeywordCheck *check)
{
    check->number = operand->json;
    return true;
}

bool read_unit(const Operand *operand, KeywordCheck *check)
{
    check->number = operand->json;
    return json_number_value(operand->json) > 0 || operand_reject(operand, "more than 0");
}

bool read_count(const Operand *operand, KeywordCheck *check)
{
    const double count = json_number_value(operand->json);
    if (count < 0) {
        return operand_reject(operand, "at least 0");
    }
    check->count = count < (double)SIZE_MAX ? (size_t)count : SIZE_MAX;
    return true;
}

bool read_flag(const Operand *operand, G_GNUC_UNUSED KeywordCheck *check)
{
    return json_is_true(operand->json);
}

static const Pattern *compile_pattern(const Operand *operand, Location place, Bytes source)
{
    const char *fault;
    const Pattern *pattern = pattern_compile(operand->compiler->arena, source, &fault);
    if (!pattern) {
        location_report(operand->resource->document, place, RULE_SCHEMA_INVALID,
                        "is not a sound pattern: %s", fault);
    }
    return pattern;
}

bool read_pattern(const Operand *operand, KeywordCheck *check)
{
    check->pattern = compile_pattern(operand, operand->place, value_bytes(operand->json));
    return true;
}

bool read_format(const Operand *operand, KeywordCheck *check)
{
    check->format = string_format_lookup(json_string_value(operand->json));
    if (operand->resource->dialect & VOCABULARY_FORMAT_ASSERTION) {
        return check->format || operand_reject(operand, "a format that can be asserted");
    }
    return check->format && operand->compiler->options->assert_format;
}

bool read_required(const Operand *operand, KeywordCheck *check)
{
    check->keys = read_distinct_strings(operand);
    return true;
}

bool read_schema(const Operand *operand, KeywordCheck *check)
{
    check->node = compile_node(operand);
    return true;
}

bool read_schemas(const Operand *operand, KeywordCheck *check)
{
    check->nodes = (SchemaNodes){0};
    for (size_t i = 0; i < json_array_size(operand->json); i++) {
        const Operand element = operand_element(operand, i);
        const SchemaNode *node = compile_node(&element);
        LIST_PUSH(operand->compiler->arena, check->nodes, node);
    }
    return expect_items(operand);
}

/* Draft 2020-12 split this keyword in two. */
bool read_draft_7_items(const Operand *operand, KeywordCheck *check)
{
    if (json_is_array(operand->json)) {
        check->keyword = KEYWORD_PREFIX_ITEMS;
        return read_schemas(operand, check);
    }
    check->keyword = KEYWORD_ITEMS;
    return read_schema(operand, check);
}

/* Each member is a schema or a list of keys, as far as `types` allows. */
static bool read_entries(const Operand *operand, Types types, KeywordCheck *check)
{
    check->entries = (SchemaEntries){0};
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)operand->json, key, value) {
        const Operand member = operand_member(operand, key);
        SchemaEntry entry = {.key = key};
        if (!operand_expect(&member, types)) {
            continue;
        }
        if (json_is_array(value)) {
            entry.required = read_distinct_strings(&member);
        } else {
            entry.node = compile_node(&member);
        }
        LIST_PUSH(operand->compiler->arena, check->entries.list, entry);
    }
    return true;
}

bool read_key_lists(const Operand *operand, KeywordCheck *check)
{
    return read_entries(operand, TYPE_ARRAY, check);
}

bool read_schema_map(const Operand *operand, KeywordCheck *check)
{
    return read_entries(operand, TYPE_SCHEMA, check);
}

bool read_dependencies(const Operand *operand, KeywordCheck *check)
{
    return read_entries(operand, TYPE_SCHEMA | TYPE_ARRAY, check);
}

bool read_properties(const Operand *operand, KeywordCheck *check)
{
    read_schema_map(operand, check);
    check->entries.nodes = arena_table(operand->compiler->arena);
    LIST_EACH (entry, check->entries.list) {
        g_hash_table_insert(check->entries.nodes, (char *)entry->key, (SchemaNode *)entry->node);
    }
    return true;
}

bool read_pattern_map(const Operand *operand, KeywordCheck *check)
{
    read_schema_map(operand, check);
    LIST_EACH (entry, check->entries.list) {
        entry->pattern = compile_pattern(operand, location_key(operand->json, entry->key),
                                         bytes_of_text(entry->key));
    }
    return true;
}
