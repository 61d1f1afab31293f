#include "sanitize/word_matcher.h"

#include "sanitize/prose.h"

typedef struct Letter Letter;

/* A node of a trie. Siblings form a binary tree by their bits, for an alphabet may be huge. */
struct Letter {
    gunichar character;
    Letter *siblings[2];
    Letter *child;
    const Term *term; /* of the word that ends here */
};

struct WordMatcher {
    Arena *arena;
    Letter *root;
};

WordMatcher *word_matcher_new(Arena *arena)
{
    WordMatcher *matcher = ARENA_NEW(arena, WordMatcher);
    *matcher = (WordMatcher){arena, ARENA_NEW(arena, Letter)};
    return matcher;
}

static gunichar fold(const char *at)
{
    return g_unichar_tolower(g_utf8_get_char(at));
}

/* Where the child is, or would be. */
static Letter **find_child(Letter *parent, gunichar character)
{
    Letter **child = &parent->child;
    for (gunichar bits = character; *child && (*child)->character != character; bits >>= 1) {
        child = &(*child)->siblings[bits & 1];
    }
    return child;
}

void word_matcher_add(WordMatcher *matcher, const char *word, Term term)
{
    Letter *letter = matcher->root;
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        Letter **child = find_child(letter, fold(at));
        if (!*child) {
            *child = ARENA_NEW(matcher->arena, Letter);
            (*child)->character = fold(at);
        }
        letter = *child;
    }
    if (!letter->term) {
        Term *kept = ARENA_NEW(matcher->arena, Term);
        *kept = term;
        letter->term = kept;
    }
}

static bool stands_alone(const Term *term, const char *text, const char *start, const char *end)
{
    if (term->is_common && (*end == '_' || (start > text && start[-1] == '_'))) {
        return false;
    }
    return !prose_is_word_character(end) || !prose_is_word_character(g_utf8_prev_char(end));
}

const Term *word_matcher_match(const WordMatcher *matcher, const char *text, const char *at,
                               const char **end)
{
    if (prose_is_word_character(at) && !prose_starts_word(text, at)) {
        return NULL;
    }
    const Term *longest = NULL;
    Letter *letter = matcher->root;
    for (const char *next = at; (letter = *find_child(letter, fold(next)));) {
        next = g_utf8_next_char(next);
        if (letter->term && stands_alone(letter->term, text, at, next)) {
            longest = letter->term;
            *end = next;
        }
    }
    return longest;
}
