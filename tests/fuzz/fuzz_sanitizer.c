/* The sanitizer keeps a valid file valid, leaves no leak, and changes nothing the second time. */
#include "fuzz.h"

#include "sanitize/sanitize.h"

static const char *roots[] = {"/work/bench", "D:\\My Work"};
static const char *redactions[] = {"Acme Corp", "sam"};
static const char *kept[] = {"jo"};
static const char *hosts[] = {"zeus-1.example"};

static const SanitizeOptions option_sets[] = {
    {.roots = {0}},
    {{roots, G_N_ELEMENTS(roots), 0},
     {redactions, G_N_ELEMENTS(redactions), 0},
     .hosts = {hosts, G_N_ELEMENTS(hosts), 0},
     .kept = {kept, G_N_ELEMENTS(kept), 0}},
};

static const Source *clean_copy(Arena *arena, const Sanitizer *sanitizer, const Source *source)
{
    Diagnostics *diagnostics = diagnostics_new(arena);
    const Bytes clean = sanitize_source(sanitizer, source);
    const bool was_clean = sanitize_check(sanitizer, source, diagnostics);
    PROMISE(was_clean == bytes_equal(clean, source->raw));
    PROMISE(was_clean == (diagnostics_errors(diagnostics) == 0));
    sanitize_warn(sanitizer, source, diagnostics);
    fuzz_print(diagnostics);

    const Bytes raw = {arena_strndup(arena, clean.data, clean.size), clean.size};
    const Source *copy = source_decode(arena, source->name, raw, diagnostics);
    PROMISE(copy != NULL);
    return copy;
}

static void check_files(Arena *arena, const SanitizeOptions *options, const Sources *sources)
{
    Diagnostics *diagnostics = diagnostics_new(arena);
    const Sanitizer *first = sanitizer_new(arena, options, sources, diagnostics);
    PROMISE((first == NULL) == (diagnostics_errors(diagnostics) > 0));
    if (!first) {
        fuzz_print(diagnostics);
        return;
    }
    Sources copies = {0};
    LIST_EACH (source, *sources) {
        LIST_PUSH(arena, copies, clean_copy(arena, first, *source));
    }
    const Sanitizer *second = sanitizer_new(arena, options, &copies, diagnostics);
    PROMISE(second != NULL);
    LIST_EACH (copy, copies) {
        PROMISE(bytes_equal(sanitize_source(second, *copy), (*copy)->raw));
    }
}

static void check_text(Arena *arena, const SanitizeOptions *options, const char *text)
{
    const Sanitizer *sanitizer =
        sanitizer_new(arena, options, &(Sources){0}, diagnostics_new(arena));
    const char *clean = sanitize_text(sanitizer, text);
    PROMISE(g_utf8_validate(clean, -1, NULL));
    PROMISE(text_equal(sanitize_text(sanitizer, clean), clean));
}

void fuzz(Arena *arena, Bytes input)
{
    const Sources sources = fuzz_sources(arena, input, "");
    for (size_t i = 0; i < G_N_ELEMENTS(option_sets); i++) {
        check_files(arena, &option_sets[i], &sources);
    }
    check_text(arena, &option_sets[1], input.data);
}
