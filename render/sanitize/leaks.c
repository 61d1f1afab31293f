#include "sanitize/leaks.h"

#include "base/path.h"
#include "sanitize/recognise.h"

#include <string.h>

/* Names to look for as whole words, in any case. Looking takes no longer for many than for one. */

typedef struct {
    Rule rule;
    const char *what;
    const char *placeholder; /* NULL for a word that is to be left alone */
    bool is_common;       /* it may be an ordinary word, so snake_case that holds it is another */
    bool may_be_numbered; /* digits after it are a part of it */
} WordRule;

typedef struct TrieNode TrieNode;

/* A node of a trie. Siblings form a binary tree by their bits, for an alphabet may be huge. */
struct TrieNode {
    gunichar character;
    TrieNode *siblings[2];
    TrieNode *child;
    const WordRule *rule; /* of the word that ends here */
};

static gunichar fold(const char *at)
{
    return g_unichar_tolower(g_utf8_get_char(at));
}

/* Where the child is, or would be. */
static TrieNode **find_child(TrieNode *parent, gunichar character)
{
    TrieNode **child = &parent->child;
    for (gunichar bits = character; *child && (*child)->character != character; bits >>= 1) {
        child = &(*child)->siblings[bits & 1];
    }
    return child;
}

/* A word that is there already keeps its first rule. */
static void trie_add(Arena *arena, TrieNode *node, const char *word, WordRule rule)
{
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        TrieNode **child = find_child(node, fold(at));
        if (!*child) {
            *child = ARENA_NEW(arena, TrieNode);
            (*child)->character = fold(at);
        }
        node = *child;
    }
    if (!node->rule) {
        node->rule = ARENA_COPY(arena, WordRule, rule);
    }
}

static bool stands_alone(bool is_common, const char *text, const char *start, const char *end)
{
    if (is_common && (*end == '_' || (start > text && start[-1] == '_'))) {
        return false;
    }
    return !prose_is_word_character(end) || !prose_is_word_character(g_utf8_prev_char(end));
}

/*
 * The longest word that starts at `at` in `text`, and its `end`; or NULL. In a file's name, an
 * underscore parts even common words.
 */
static const WordRule *trie_match(TrieNode *node, const char *text, const char *at,
                                  bool is_file_name, const char **end)
{
    if (prose_is_word_character(at) && !prose_starts_word(text, at)) {
        return NULL;
    }
    const WordRule *longest = NULL;
    for (const char *next = at; (node = *find_child(node, fold(next)));) {
        next = g_utf8_next_char(next);
        const WordRule *rule = node->rule;
        const char *word_end =
            rule && rule->may_be_numbered ? next + strspn(next, G_CSET_DIGITS) : next;
        if (rule && stands_alone(rule->is_common && !is_file_name, text, at, word_end)) {
            longest = rule;
            *end = word_end;
        }
    }
    return longest;
}

static bool trie_holds(TrieNode *trie, const char *word)
{
    const char *end = NULL;
    const WordRule *rule = trie_match(trie, word, word, false, &end);
    return rule && !*end && !rule->may_be_numbered;
}

enum {
    /* One for paths, one for a host in what is left of them, and plenty to spare. */
    MOST_ROUNDS = 8,
    SHORTEST_NUMBERED = 5, /* jodoe2 is jodoe's, but sam2 is a model */
};

struct LeakFinder {
    Strings roots;
    GHashTable *folders;
    TrieNode *words;
    Edition edition;
    bool has_only_paths;
};

static const WordRule kept_word = {.placeholder = NULL};
static const WordRule redacted_word = {RULE_REDACTED_TEXT, "redacted text",
                                       .placeholder = PLACEHOLDER};
static const WordRule secret_word = {RULE_SECRET, "a password or token",
                                     .placeholder = PLACEHOLDER};
static const WordRule host_word = {RULE_HOST_NAME, "a host name", .placeholder = PLACEHOLDER_HOST};
static const WordRule user_word = {RULE_USER_NAME, "a user's name",
                                   .placeholder = PLACEHOLDER_USER};
static const WordRule email_word = {RULE_EMAIL_ADDRESS, "an e-mail address",
                                    .placeholder = PLACEHOLDER_EMAIL};
static const WordRule address_word = {RULE_PRIVATE_ADDRESS, "a private IP address",
                                      .placeholder = PLACEHOLDER_ADDRESS};
static const WordRule home_word = {RULE_LOCAL_PATH, "a home folder",
                                   .placeholder = PLACEHOLDER_USER};

static const char *valid(Arena *arena, const char *text)
{
    return arena_take(arena, g_utf8_make_valid(text, -1));
}

static void add_words(Arena *arena, TrieNode *trie, const Strings *words, WordRule rule)
{
    LIST_EACH (word, *words) {
        trie_add(arena, trie, valid(arena, *word), rule);
    }
}

static void add_host(Arena *arena, TrieNode *trie, const char *name, WordRule rule, Edition edition)
{
    rule.is_common = edition >= EDITION_ADDRESSES
                         ? host_name_is_common_word(name)
                         : prose_consists_of(bytes_of_text(name), G_CSET_a_2_z G_CSET_A_2_Z);
    trie_add(arena, trie, name, rule);
}

/* Different machines stay different, since that may be why their timings are. So do users. */
static void add_numbered(Arena *arena, TrieNode *trie, const Strings *given, WordRule rule,
                         const LeakTargets *targets)
{
    const char *stem = rule.placeholder;
    GHashTable *seen = arena_table(arena);
    Strings names = {0};
    LIST_EACH (each, *given) {
        const char *name = valid(arena, *each);
        char *folded = arena_take(arena, g_utf8_strdown(name, -1));
        if (*name && g_hash_table_add(seen, folded) && !g_str_has_prefix(folded, stem) &&
            !trie_holds(trie, name)) {
            LIST_PUSH(arena, names, name);
        }
    }
    strings_sort(&names);

    size_t number = 0;
    LIST_EACH (name, names) {
        do {
            rule.placeholder = ++number == 1 ? stem : arena_printf(arena, "%s-%zu", stem, number);
        } while (!targets->reuses_placeholders && g_hash_table_contains(seen, rule.placeholder));
        if (rule.rule == RULE_USER_NAME) {
            rule.may_be_numbered =
                targets->edition >= EDITION_ADDRESSES && strlen(*name) >= SHORTEST_NUMBERED;
            trie_add(arena, trie, *name, rule);
            continue;
        }
        add_host(arena, trie, *name, rule, targets->edition);
        const char *short_name = host_name_short(arena, *name);
        if (short_name) {
            add_host(arena, trie, short_name, rule, targets->edition);
        }
    }
}

const LeakFinder *leaks_finder_new(Arena *arena, const LeakTargets *targets)
{
    TrieNode *words = ARENA_NEW(arena, TrieNode);
    LeakFinder *finder =
        ARENA_COPY(arena, LeakFinder, {.folders = targets->folders, words, targets->edition});
    LIST_EACH (root, targets->roots) {
        const char *absolute = local_path_is_absolute(*root) ? *root : path_absolute(arena, *root);
        LIST_PUSH(arena, finder->roots, valid(arena, absolute));
    }
    /* Or a second pass with --redact host would go to work on the first one's placeholders. */
    const char *placeholders[] = {PLACEHOLDER, PLACEHOLDER_HOST, PLACEHOLDER_USER,
                                  PLACEHOLDER_EMAIL, PLACEHOLDER_ADDRESS};
    add_words(arena, words, &STRINGS_OF(placeholders), kept_word);
    add_words(arena, words, &targets->redactions, redacted_word);
    add_words(arena, words, &targets->kept, kept_word);
    add_numbered(arena, words, &targets->hosts, host_word, targets);
    add_words(arena, words, &targets->secrets, secret_word);
    add_numbered(arena, words, &targets->users, user_word, targets);
    return finder;
}

const LeakFinder *leaks_finder_of_paths(Arena *arena, const LeakFinder *finder)
{
    return ARENA_COPY(arena, LeakFinder,
                      {finder->roots, finder->folders, ARENA_NEW(arena, TrieNode), finder->edition,
                       .has_only_paths = true});
}

LeakSearch leaks_search(const LeakFinder *finder, const char *text, SpanField field)
{
    const PathSearch paths = {text, field.hint, &finder->roots, finder->folders, finder->edition};
    return (LeakSearch){.finder = finder,
                        .field = field,
                        .paths = paths,
                        .at = text,
                        .non_path_end = text,
                        .web_address_end = text,
                        .is_plain = prose_is_plain(text)};
}

static Leak leak_of(const WordRule *rule, Bytes found)
{
    return (Leak){rule->rule, rule->what, found, rule->placeholder,
                  .kept = {found.data + found.size, 0}};
}

static bool is_kept(const LeakFinder *finder, Bytes text)
{
    const char *end = NULL;
    const WordRule *rule = trie_match(finder->words, text.data, text.data, false, &end);
    return rule && !rule->placeholder && end == text.data + text.size;
}

static bool find_secret(LeakSearch *search, Leak *leak)
{
    const char *text = search->paths.text;
    const bool is_value = search->at == text && search->field.kind >= KEY_SECRET &&
                          secret_is_value(search->field.kind, bytes_of_text(text));
    const Bytes secret = is_value
                             ? bytes_of_text(text)
                             : secret_read(text, search->at, search->field.role == FIELD_LABEL);
    if (secret.size == 0 || is_kept(search->finder, secret)) {
        return false;
    }
    *leak = leak_of(&secret_word, secret);
    search->at = secret.data + secret.size;
    return true;
}

static bool find_pattern(LeakSearch *search, Leak *leak)
{
    const PatternMatch match = patterns_read(search->paths.text, search->at);
    if (match.found.size == 0 || is_kept(search->finder, match.found)) {
        return false;
    }
    *leak = leak_of(match.is_home ? &home_word : &secret_word, match.found);
    leak->user = match.is_home ? match.found : leak->user;
    search->at = match.found.data + match.found.size;
    return true;
}

static bool find_address(LeakSearch *search, Leak *leak)
{
    const char *text = search->paths.text;
    const char *at = search->at;
    if (!search->next_at_sign || search->next_at_sign < at) {
        search->next_at_sign = at + strcspn(at, "@");
    }
    const Bytes email = address_read_email(text, at, search->next_at_sign);
    const Bytes address =
        search->field.holds_version ? (Bytes){at, 0} : address_read_private_ip(text, at);
    *leak = email.size > 0 ? leak_of(&email_word, email) : leak_of(&address_word, address);
    return leak->found.size > 0;
}

/* Its owner may well be the public one: jo/fastlib on a leaderboard, or in a link. */
static bool may_be_public(const LeakSearch *search, Bytes user)
{
    const bool is_login = user.data[user.size] == '@';
    return search->field.role == FIELD_LABEL || (user.data < search->web_address_end && !is_login);
}

/* Moves on by a secret, a path, a known word or one character. True if that was a leak. */
static bool step(LeakSearch *search, Leak *leak)
{
    const char *at = search->at;
    const Edition edition =
        search->finder->has_only_paths ? EDITION_PATHS_AND_HOSTS : search->finder->edition;
    /* With other punctuation, only a known word can start. */
    const bool is_inert = at > search->paths.text && (*at == ' ' || g_ascii_ispunct(*at)) &&
                          !prose_is_any(*at, "/\\:=-_");
    const bool has_syntax = !is_inert && !search->is_plain;
    if (edition >= EDITION_USERS_AND_SECRETS && !is_inert && find_secret(search, leak)) {
        return true;
    }
    if (edition >= EDITION_ADDRESSES && has_syntax && find_pattern(search, leak)) {
        return true;
    }
    LocalPath path = {0};
    if (at >= search->non_path_end && has_syntax) {
        path = local_path_read(&search->paths, at);
        search->non_path_end = path.end;
    }
    if (at >= search->web_address_end && has_syntax) {
        search->web_address_end = at + address_read_web(at).size;
    }
    const bool is_file_name = edition >= EDITION_USERS_AND_SECRETS
                                  ? field_is_file_name(search->field.role)
                                  : search->field.hint == HINT_FILE_NAME;
    const char *word_end = NULL;
    const WordRule *known =
        trie_match(search->finder->words, search->paths.text, at, is_file_name, &word_end);

    if (path.is_local && !(known && word_end >= path.end)) {
        *leak = (Leak){RULE_LOCAL_PATH,  "a local path", prose_between(path.start, path.end),
                       path.placeholder, path.kept,      path.user};
        search->at = path.end;
        return true;
    }
    if (edition >= EDITION_ADDRESSES && has_syntax && find_address(search, leak) &&
        !(known && word_end >= leak->found.data + leak->found.size)) {
        search->at = leak->found.data + leak->found.size;
        return true;
    }
    if (!known) {
        search->at = g_utf8_next_char(at);
        return false;
    }
    *leak = leak_of(known, prose_between(at, word_end));
    search->at = word_end;
    if (known->rule == RULE_USER_NAME && may_be_public(search, leak->found)) {
        /* A host or a secret may start within it. */
        search->at = g_utf8_next_char(at);
        *leak = (Leak){RULE_USER_NAME_KEPT, "a user's name stays in a result's name or a link",
                       .found = leak->found};
    }
    return known->placeholder != NULL;
}

/* Nothing starts within a word, except a path after an option's letter: -IC:\include. */
static const char *skip_rest_of_word(const LeakSearch *search)
{
    const char *text = search->paths.text;
    const char *at = search->at;
    while (search->is_plain ? at > text && g_ascii_isalnum(*at) && g_ascii_isalnum(at[-1])
                            : at - text >= 2 && g_ascii_isalnum(*at) && at[-2] != '-' &&
                                  ((g_ascii_isalpha(at[-2]) && g_ascii_isalnum(at[-1])) ||
                                   !prose_starts_word(text, at))) {
        at++;
    }
    return at;
}

bool leaks_next(LeakSearch *search, Leak *leak)
{
    while (*(search->at = skip_rest_of_word(search))) {
        if (step(search, leak)) {
            return true;
        }
    }
    return false;
}

static bool next_to_remove(LeakSearch *search, Leak *leak)
{
    while (leaks_next(search, leak)) {
        if (leak->placeholder) {
            return true;
        }
    }
    return false;
}

bool leaks_exist(const LeakFinder *finder, const char *text, SpanField field)
{
    LeakSearch search = leaks_search(finder, text, field);
    Leak leak;
    return next_to_remove(&search, &leak);
}

static void copy_to(EscapeCursor *cursor, const char *decoded, GString *out)
{
    const char *start = cursor->escaped;
    g_string_append_len(out, start, escaping_advance(cursor, decoded) - start);
}

static void append_replacement(const LeakFinder *finder, const Removal *removal, const Leak *leak,
                               EscapeCursor *cursor, GString *out)
{
    g_autofree char *found = g_strndup(leak->found.data, leak->found.size);
    const char *suffix = removal->suffixes ? g_hash_table_lookup(removal->suffixes, found) : NULL;
    const bool is_numbered = leak->rule == RULE_LOCAL_PATH && removal->path_numbers && !suffix;
    const char *number =
        is_numbered ? g_hash_table_lookup(removal->path_numbers, local_path_key(found)) : NULL;

    g_autoptr(GString) kept = g_string_new(NULL);
    escaping_advance(cursor, leak->kept.data);
    copy_to(cursor, leak->kept.data + leak->kept.size, kept);
    escaping_advance(cursor, leak->found.data + leak->found.size);
    if (removal->field.role == FIELD_LABEL) {
        /* What is left of a path is a file's name, in which no user's may stay. */
        leaks_remove(finder, &(Removal){.escaping = removal->escaping}, kept);
    }
    g_string_append_printf(out, "%s%s%s", number ? number : leak->placeholder, kept->str,
                           suffix ? suffix : "");
}

/* False if there was nothing to remove. */
static bool remove_once(const LeakFinder *finder, const Removal *removal, GString *escaped)
{
    g_autoptr(GString) decoded = g_string_sized_new(escaped->len);
    escaping_decode(removal->escaping, bytes_of(escaped), decoded);
    g_autoptr(GString) out = g_string_sized_new(escaped->len);
    EscapeCursor cursor = {removal->escaping, escaped->str, decoded->str};
    LeakSearch search = leaks_search(finder, decoded->str, removal->field);
    for (Leak leak; next_to_remove(&search, &leak);) {
        copy_to(&cursor, leak.found.data, out);
        append_replacement(finder, removal, &leak, &cursor, out);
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
    g_string_assign(escaped, PLACEHOLDER);
}

char *leaks_removed(Arena *arena, const LeakFinder *finder, const char *text, SpanField field)
{
    g_autoptr(GString) result = g_string_new(text);
    leaks_remove(finder, &(Removal){.field = field}, result);
    return arena_strdup(arena, result->str);
}
