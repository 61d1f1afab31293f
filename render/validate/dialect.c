/* Which keywords a schema has: the two drafts by their URIs, others by their meta-schemas. */
#include "validate/compiler.h"

#define VOCABULARY_PREFIX "https://json-schema.org/draft/2020-12/vocab/"
#define DIALECT_2020_12                                                                            \
    (VOCABULARY_CORE | VOCABULARY_APPLICATOR | VOCABULARY_UNEVALUATED | VOCABULARY_VALIDATION |    \
     VOCABULARY_META_DATA | VOCABULARY_CONTENT | VOCABULARY_FORMAT_ANNOTATION)

enum {
    LONGEST_META_CHAIN = 8
};

static const struct {
    const char *uri;
    Dialect dialect;
} drafts[] = {
    {"https://json-schema.org/draft/2020-12/schema", DIALECT_2020_12},
    {"http://json-schema.org/draft/2020-12/schema", DIALECT_2020_12},
    {"http://json-schema.org/draft-07/schema", VOCABULARY_DRAFT_7},
    {"https://json-schema.org/draft-07/schema", VOCABULARY_DRAFT_7},
};

static const struct {
    const char *uri;
    Dialect vocabulary;
} vocabularies[] = {
    {VOCABULARY_PREFIX "core", VOCABULARY_CORE},
    {VOCABULARY_PREFIX "applicator", VOCABULARY_APPLICATOR},
    {VOCABULARY_PREFIX "unevaluated", VOCABULARY_UNEVALUATED},
    {VOCABULARY_PREFIX "validation", VOCABULARY_VALIDATION},
    {VOCABULARY_PREFIX "meta-data", VOCABULARY_META_DATA},
    {VOCABULARY_PREFIX "content", VOCABULARY_CONTENT},
    {VOCABULARY_PREFIX "format-annotation", VOCABULARY_FORMAT_ANNOTATION},
    {VOCABULARY_PREFIX "format-assertion", VOCABULARY_FORMAT_ASSERTION},
};

Dialect dialect_of_draft(SchemaDraft draft)
{
    return draft == DRAFT_7 ? VOCABULARY_DRAFT_7 : DIALECT_2020_12;
}

static Dialect draft_at(const char *uri)
{
    for (size_t i = 0; i < G_N_ELEMENTS(drafts); i++) {
        if (text_equal(drafts[i].uri, uri)) {
            return drafts[i].dialect;
        }
    }
    return VOCABULARY_NONE;
}

static Dialect vocabulary_at(const char *uri)
{
    for (size_t i = 0; i < G_N_ELEMENTS(vocabularies); i++) {
        if (text_equal(vocabularies[i].uri, uri)) {
            return vocabularies[i].vocabulary;
        }
    }
    return VOCABULARY_NONE;
}

static Dialect read_vocabularies(const Operand *operand, json_t *listed)
{
    Dialect dialect = VOCABULARY_CORE;
    const char *uri;
    const json_t *required;
    json_object_foreach (listed, uri, required) {
        const Dialect vocabulary = vocabulary_at(uri);
        if (vocabulary == VOCABULARY_NONE && !json_is_false(required)) {
            location_report(operand->resource->document, operand->place, RULE_SCHEMA_INVALID,
                            "the meta-schema requires the vocabulary %s, which is not supported",
                            uri);
            return VOCABULARY_NONE;
        }
        dialect |= vocabulary;
    }
    return dialect;
}

static bool is_official(const char *uri)
{
    return g_str_has_prefix(uri, "http://json-schema.org/") ||
           g_str_has_prefix(uri, "https://json-schema.org/");
}

static Dialect reject(const Operand *operand, const char *obstacle)
{
    operand_reject(operand,
                   arena_printf(operand->compiler->arena, "%s or %s%s%s", drafts[0].uri,
                                drafts[2].uri, obstacle ? ", or a meta-schema at hand: " : "",
                                obstacle ? obstacle : ""));
    return VOCABULARY_NONE;
}

Dialect dialect_read(const Operand *operand)
{
    const char *uri = operand->resource->uri;
    const char *name = json_string_value(operand->json);
    /* A meta-schema that lists no vocabularies has those of its own meta-schema. */
    for (int i = 0; name && i < LONGEST_META_CHAIN; i++) {
        uri = uri_resolve(operand->compiler->arena, uri, name).base;
        if (!uri || is_official(uri)) {
            return draft_at(uri) ? draft_at(uri) : reject(operand, NULL);
        }
        const Located meta = locate(operand->compiler, operand->resource, uri);
        if (!meta.document) {
            return reject(operand, meta.obstacle);
        }
        json_t *listed = json_object_get(meta.document->root, "$vocabulary");
        if (json_is_object(listed)) {
            return read_vocabularies(operand, listed);
        }
        name = json_string_value(json_object_get(meta.document->root, "$schema"));
    }
    return name ? reject(operand, NULL) : operand->resource->dialect;
}
