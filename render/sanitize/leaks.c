#include "sanitize/leaks.h"

#include "base/path.h"
#include "sanitize/host_name.h"
#include "sanitize/prose.h"
#include "sanitize/word_matcher.h"

#include <string.h>

enum {
    /* One for paths, one for a host in what is left of them, and plenty to spare. */
    MOST_ROUNDS = 8
};

struct LeakFinder {
    Strings roots;
    WordMatcher *words;
};

static const char *valid(Arena *arena, const char *text)
{
    return arena_take(arena, g_utf8_make_valid(text, -1));
}

static void add_host(WordMatcher *words, const char *name, const char *placeholder)
{
    const bool is_common = prose_consists_of(prose_whole(name), G_CSET_a_2_z G_CSET_A_2_Z);
    word_matcher_add(words, name,
                     (WordRule){RULE_HOST_NAME, "a host name", placeholder, is_common});
}

/* Different machines stay different: that may be why their timings are. */
static void add_hosts(Arena *arena, WordMatcher *words, const Strings *hosts)
{
    GHashTable *seen = arena_table(arena);
    Strings names = {0};
    LIST_EACH (host, *hosts) {
        char *name = arena_take(arena, g_utf8_strdown(valid(arena, *host), -1));
        if (*name && g_hash_table_add(seen, name) && !host_name_is_placeholder(name)) {
            LIST_PUSH(arena, names, valid(arena, *host));
        }
    }
    strings_sort(&names);

    size_t number = 0;
    LIST_EACH (name, names) {
        const char *placeholder = NULL;
        do {
            placeholder = host_name_placeholder(arena, ++number);
        } while (g_hash_table_contains(seen, placeholder));
        add_host(words, *name, placeholder);
        const char *short_name = host_name_short(arena, *name);
        if (short_name) {
            add_host(words, short_name, placeholder);
        }
    }
}

LeakFinder *leaks_finder_new(Arena *arena, const Strings *roots, const Strings *hosts,
                             const Strings *redactions)
{
    LeakFinder *finder = ARENA_NEW(arena, LeakFinder);
    LIST_EACH (root, *roots) {
        const char *absolute = local_path_is_absolute(*root) ? *root : path_absolute(arena, *root);
        LIST_PUSH(arena, finder->roots, valid(arena, absolute));
    }
    finder->words = word_matcher_new(arena);
    /* Or a second pass with --redact host would go to work on the first one's placeholders. */
    word_matcher_add(finder->words, LEAKS_PLACEHOLDER, (WordRule){.placeholder = NULL});
    word_matcher_add(finder->words, HOST_NAME_PLACEHOLDER, (WordRule){.placeholder = NULL});
    LIST_EACH (text, *redactions) {
        word_matcher_add(
            finder->words, valid(arena, *text),
            (WordRule){RULE_REDACTED_TEXT, "redacted text", .placeholder = LEAKS_PLACEHOLDER});
    }
    add_hosts(arena, finder->words, hosts);
    return finder;
}

LeakSearch leaks_search(const LeakFinder *finder, const char *text, PathHint hint)
{
    return (LeakSearch){finder, {text, hint, &finder->roots}, text, text};
}

/* Moves on by a path, a known word or one character. True if that was a leak. */
static bool step(LeakSearch *search, Leak *leak)
{
    const char *at = search->at;
    LocalPath path = {0};
    if (at >= search->non_path_end) {
        path = local_path_read(&search->paths, at);
        search->non_path_end = path.end;
    }
    const char *word_end = NULL;
    const WordRule *known =
        word_matcher_match(search->finder->words, search->paths.text, at, &word_end);

    if (path.is_local && !(known && word_end >= path.end)) {
        *leak = (Leak){RULE_LOCAL_PATH, "a local path", prose_between(at, path.end),
                       path.placeholder, path.kept};
        search->at = path.end;
        return true;
    }
    if (known) {
        *leak = (Leak){known->rule,
                       known->what,
                       prose_between(at, word_end),
                       known->placeholder,
                       {word_end, 0}};
        search->at = word_end;
        return known->placeholder != NULL;
    }
    search->at = g_utf8_next_char(at);
    return false;
}

bool leaks_next(LeakSearch *search, Leak *leak)
{
    while (*search->at) {
        if (step(search, leak)) {
            return true;
        }
    }
    return false;
}

bool leaks_exist(const LeakFinder *finder, const char *text, PathHint hint)
{
    LeakSearch search = leaks_search(finder, text, hint);
    Leak leak;
    return leaks_next(&search, &leak);
}

static void copy_to(EscapeCursor *cursor, const char *decoded, GString *out)
{
    const char *start = cursor->escaped;
    g_string_append_len(out, start, escaping_advance(cursor, decoded) - start);
}

static void append_suffix(GHashTable *suffixes, Bytes found, GString *out)
{
    g_autofree char *text = g_strndup(found.data, found.size);
    const char *suffix = g_hash_table_lookup(suffixes, text);
    g_string_append(out, suffix ? suffix : "");
}

/* False if there was nothing to remove. */
static bool remove_once(const LeakFinder *finder, const Removal *removal, GString *escaped)
{
    g_autoptr(GString) decoded = g_string_sized_new(escaped->len);
    escaping_decode(removal->escaping, bytes_of(escaped), decoded);
    g_autoptr(GString) out = g_string_sized_new(escaped->len);
    EscapeCursor cursor = {removal->escaping, escaped->str, decoded->str};
    LeakSearch search = leaks_search(finder, decoded->str, removal->hint);
    for (Leak leak; leaks_next(&search, &leak);) {
        copy_to(&cursor, leak.found.data, out);
        g_string_append(out, leak.placeholder);
        escaping_advance(&cursor, leak.kept.data);
        copy_to(&cursor, leak.kept.data + leak.kept.size, out);
        escaping_advance(&cursor, leak.found.data + leak.found.size);
        if (removal->suffixes) {
            append_suffix(removal->suffixes, leak.found, out);
        }
    }
    const bool changed = cursor.escaped > escaped->str;
    g_string_append(out, cursor.escaped);
    g_string_assign(escaped, out->str);
    return changed;
}

void leaks_remove(const LeakFinder *finder, const Removal *removal, GString *escaped)
{
    /* Taking one leak out can expose another. Only a text that has none is safe from a rerun. */
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (!remove_once(finder, removal, escaped)) {
            return;
        }
    }
    g_string_assign(escaped, LEAKS_PLACEHOLDER);
}
