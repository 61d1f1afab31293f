#include "sanitize/format_words.h"

#include "base/resource.h"
#include "formats/formats.h"

#include <string.h>

static void add_schema_file(GHashTable *words, const char *name, size_t length);

/* A string, or those in an array. */
static void add_strings(GHashTable *words, const json_t *value)
{
    if (json_is_string(value)) {
        g_hash_table_add(words, g_strdup(json_string_value(value)));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        add_strings(words, json_array_get(value, i));
    }
}

static void add_schema(GHashTable *words, json_t *schema)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (json_object_get(schema, "properties"), key, value) {
        g_hash_table_add(words, g_strdup(key));
    }
    json_object_foreach (schema, key, value) {
        const char *text = json_string_value(value);
        if (text_equal(key, "enum") || text_equal(key, "const") || text_equal(key, "examples")) {
            add_strings(words, value);
        } else if (text_equal(key, "$ref") && text) {
            add_schema_file(words, text, strcspn(text, "#"));
        }
        add_schema(words, value);
    }
    for (size_t i = 0; i < json_array_size(schema); i++) {
        add_schema(words, json_array_get(schema, i));
    }
}

/* The file's own path goes into the set, to say that it has been read. */
static void add_schema_file(GHashTable *words, const char *name, size_t length)
{
    g_autofree char *path = g_strdup_printf("schema/%.*s", (int)length, name);
    const char *text = resource_lookup(path);
    if (text && g_hash_table_add(words, g_strdup(path))) {
        json_t *schema = json_loads(text, 0, NULL);
        add_schema(words, schema);
        json_decref(schema);
    }
}

static void add_list(GHashTable *words, const char *const *list)
{
    for (; *list; list++) {
        g_hash_table_add(words, g_strdup(*list));
    }
}

static void add_format(GHashTable *words, const Format *format)
{
    g_autofree char *schema = g_strconcat(format->id, ".schema.json", NULL);
    add_schema_file(words, schema, strlen(schema));
    for (size_t i = 0; i < MOST_SIGNATURE_KEYS && format->signature_keys[i]; i++) {
        g_auto(GStrv) keys = g_strsplit(format->signature_keys[i], ".", 0);
        add_list(words, (const char *const *)keys);
    }
    for (const char *const *const *list = format->keywords; list && *list; list++) {
        add_list(words, *list);
    }
}

bool format_words_contain(const char *text)
{
    static GHashTable *words;
    if (!words) {
        words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (const Format *const *format = formats; *format; format++) {
            /* Themes, configs and the like hold no results. */
            if ((*format)->read) {
                add_format(words, *format);
            }
        }
    }
    return g_hash_table_contains(words, text);
}
