/* Which options would read a document that is in no known format. */
#include "formats/tables/records_advice.h"
#include "formats/tables/csv_headings.h"

#include "syntax/json_pointer.h"

#include <string.h>

enum {
    MOST_DEPTH = 4,
    MOST_KEYS_TRIED = 200,
    LONGEST_KEY_SHOWN = 60,
};

typedef struct {
    const char *pointer;
    size_t count;     /* of records */
    size_t wildcards; /* that stand for names */
    const char *name;
    const char *status;
    const char *value;
} RecordSite;

static bool is_listed(Arena *arena, const char *const *keys, const char *key)
{
    return g_strv_contains(keys, csv_heading_key(arena, key));
}

static RecordSite describe(Arena *arena, RecordSite site, const json_t *record)
{
    const char *key = NULL;
    json_t *value = NULL;
    site.value = json_is_number(record) ? "value" : NULL;
    json_object_foreach ((json_t *)record, key, value) {
        if (json_is_number(value)) {
            site.value = !site.value || is_listed(arena, csv_value_keys, key) ? key : site.value;
        } else if (is_listed(arena, csv_success_keys, key) &&
                   (json_is_boolean(value) || json_is_string(value))) {
            site.status = site.status ? site.status : key;
        } else if (json_is_string(value)) {
            site.name =
                !site.name || csv_key_is_name(csv_heading_key(arena, key)) ? key : site.name;
        }
    }
    return site;
}

static void keep_better(RecordSite *best, RecordSite site)
{
    const bool has_results = (site.status || site.value) && (site.name || site.wildcards > 0);
    const int by_status = COMPARE(site.status && site.count > 1, best->status && best->count > 1);
    if (has_results && (by_status ? by_status > 0 : site.count > best->count)) {
        *best = site;
    }
}

/* An object whose members look alike is keyed by names. `first` is one of them. */
static bool is_keyed_by_names(const json_t *object, const json_t *first, size_t depth)
{
    const char *key = NULL;
    json_t *member = NULL;
    const char *usual = json_object_iter_key(json_object_iter((json_t *)first));
    json_object_foreach ((json_t *)object, key, member) {
        const bool is_alike = json_is_object(first) ? usual && json_object_get(member, usual)
                                                    : json_is_number(member) && depth <= 1;
        if (!is_alike) {
            return false;
        }
    }
    return json_object_size(object) > 1;
}

static void search(Arena *arena, const json_t *value, RecordSite site, size_t depth,
                   RecordSite *best)
{
    const json_t *first = json_is_array(value)
                              ? json_array_get(value, 0)
                              : json_object_iter_value(json_object_iter((json_t *)value));
    if (!first || depth > MOST_DEPTH) {
        return;
    }
    if (json_is_array(value) || is_keyed_by_names(value, first, depth)) {
        RecordSite inner = {arena_printf(arena, "%s/*", site.pointer),
                            site.count * (json_array_size(value) + json_object_size(value)),
                            .wildcards = site.wildcards + json_is_object(value)};
        RecordSite here = describe(arena, inner, first);
        here.pointer = json_is_array(value) ? site.pointer : inner.pointer;
        keep_better(best, here);
        /* Below a list, the keys would be numbered after its indexes. */
        if (json_is_object(value)) {
            search(arena, first, inner, depth + 1, best);
        }
        return;
    }
    const char *key = NULL;
    json_t *member = NULL;
    size_t tried = 0;
    json_object_foreach ((json_t *)value, key, member) {
        if (tried++ < MOST_KEYS_TRIED && strlen(key) <= LONGEST_KEY_SHOWN) {
            GString *pointer = g_string_append(arena_string(arena), site.pointer);
            pointer_append(pointer, key);
            search(arena, member,
                   (RecordSite){pointer->str, site.count, .wildcards = site.wildcards}, depth + 1,
                   best);
        }
    }
}

static void add_option(GString *options, const char *flag, const char *value)
{
    const char *plain = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./";
    g_autofree char *quoted = g_shell_quote(value);
    g_string_append_printf(options, " --%s %s", flag, value[strspn(value, plain)] ? quoted : value);
}

const char *records_advise(Arena *arena, const Document *document)
{
    RecordSite site = {0};
    search(arena, document->root, (RecordSite){"", .count = 1}, 0, &site);
    if (!site.pointer) {
        return NULL;
    }
    GString *options = arena_string(arena);
    add_option(options, "records", *site.pointer ? site.pointer : "/");
    const char *inner = site.wildcards == 2 ? "key2" : site.name;
    if (site.wildcards > 0 && inner &&
        (site.wildcards == 2 || !g_str_has_suffix(site.pointer, "*"))) {
        add_option(options, "name", "key1");
        add_option(options, "task", inner);
    } else {
        add_option(options, site.status ? "task" : "name", site.wildcards > 0 ? "key1" : site.name);
    }
    add_option(options, site.status ? "status" : "value",
               text_excerpt(arena, site.status ? site.status : site.value, LONGEST_KEY_SHOWN));
    return arena_printf(arena, "to read it as a table, try%s", options->str);
}
