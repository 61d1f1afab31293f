#include "sanitize/word_matcher.h"

#include "sanitize/prose.h"

#include <string.h>

typedef struct TrieNode TrieNode;

/* A node of a trie. Siblings form a binary tree by their bits, for an alphabet may be huge. */
struct TrieNode {
    gunichar character;
    TrieNode *siblings[2];
    TrieNode *child;
    const WordRule *rule; /* of the word that ends here */
};

struct WordMatcher {
    Arena *arena;
    TrieNode *root;
};

WordMatcher *word_matcher_new(Arena *arena)
{
    WordMatcher *matcher = ARENA_NEW(arena, WordMatcher);
    *matcher = (WordMatcher){arena, ARENA_NEW(arena, TrieNode)};
    return matcher;
}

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

void word_matcher_add(WordMatcher *matcher, const char *word, WordRule rule)
{
    TrieNode *node = matcher->root;
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        TrieNode **child = find_child(node, fold(at));
        if (!*child) {
            *child = ARENA_NEW(matcher->arena, TrieNode);
            (*child)->character = fold(at);
        }
        node = *child;
    }
    if (!node->rule) {
        WordRule *kept = ARENA_NEW(matcher->arena, WordRule);
        *kept = rule;
        node->rule = kept;
    }
}

bool word_matcher_holds(const WordMatcher *matcher, const char *word)
{
    const char *end = NULL;
    const WordRule *rule = word_matcher_match(matcher, word, word, false, &end);
    return rule && !*end && !rule->may_be_numbered;
}

static bool stands_alone(bool is_common, const char *text, const char *start, const char *end)
{
    if (is_common && (*end == '_' || (start > text && start[-1] == '_'))) {
        return false;
    }
    return !prose_is_word_character(end) || !prose_is_word_character(g_utf8_prev_char(end));
}

const WordRule *word_matcher_match(const WordMatcher *matcher, const char *text, const char *at,
                                   bool is_file_name, const char **end)
{
    if (prose_is_word_character(at) && !prose_starts_word(text, at)) {
        return NULL;
    }
    const WordRule *longest = NULL;
    TrieNode *node = matcher->root;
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
