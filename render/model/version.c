#include "model/version.h"

#include "base/text.h"

#include <string.h>

static const char *numbers_of(const char *name)
{
    return name + strcspn(name, G_CSET_DIGITS);
}

/* Of what stands before the numbers, without a "v". */
static size_t prefix_length(const char *name)
{
    const size_t length = strcspn(name, G_CSET_DIGITS);
    const bool has_v = length > 0 && g_ascii_tolower(name[length - 1]) == 'v' &&
                       (length == 1 || !g_ascii_isalpha(name[length - 2]));
    return length - has_v;
}

/* 26.03.2026 is a date, and 2026.3.1 has the same order either way. */
static bool is_version(const char *name)
{
    const char *numbers = numbers_of(name);
    const char *rest = numbers + strspn(numbers, G_CSET_DIGITS);
    const bool has_parts = *rest == '.' && g_ascii_isdigit(rest[1]);
    const bool is_number = numbers == name && !*rest;
    return *numbers && (has_parts || is_number || name + prefix_length(name) < numbers) &&
           !g_pattern_match_simple("\?\?.\?\?.20\?\?", numbers);
}

bool versions_are_of_one_series(const Strings *names)
{
    LIST_EACH (name, *names) {
        const size_t length = prefix_length(names->items[0]);
        if (!is_version(*name) || prefix_length(*name) != length ||
            strncmp(*name, names->items[0], length) != 0) {
            return false;
        }
    }
    return true;
}

/* Takes the next number off "2.10-rc1". One that is missing is 0. */
static guint64 next_number(const char **at)
{
    if (!g_ascii_isdigit(**at)) {
        return 0;
    }
    char *end = NULL;
    const guint64 number = g_ascii_strtoull(*at, &end, 10);
    *at = end + (*end == '.' && g_ascii_isdigit(end[1]));
    return number;
}

/* Below 0 for a pre-release, 0 for none, and 1 for what comes after the release. */
static int stage_of(const char *suffix)
{
    static const char *const stages[][4] = {{"rc", "pre", "preview", "c"},
                                            {"beta", "b", "m", "next"},
                                            {"alpha", "a", "ea", "canary"},
                                            {"dev", "snapshot", "nightly", "wip"}};
    const char *word = suffix + strspn(suffix, "-._~");
    const size_t length = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z);
    /* OpenSSL's 1.1.1a is a later release, and Python's 3.13a1 an earlier one. */
    const bool is_letter = length == 1 && word == suffix && !g_ascii_isdigit(word[1]);
    for (size_t stage = 0; !is_letter && stage < G_N_ELEMENTS(stages); stage++) {
        for (size_t i = 0; i < G_N_ELEMENTS(*stages); i++) {
            if (strlen(stages[stage][i]) == length &&
                g_ascii_strncasecmp(word, stages[stage][i], length) == 0) {
                return -1 - (int)stage;
            }
        }
    }
    return *suffix != '\0';
}

int version_compare(const char *left, const char *right)
{
    left = numbers_of(left);
    right = numbers_of(right);
    while (g_ascii_isdigit(*left) || g_ascii_isdigit(*right)) {
        const guint64 first = next_number(&left);
        const guint64 second = next_number(&right);
        if (first != second) {
            return COMPARE(first, second);
        }
    }
    return stage_of(left) != stage_of(right) ? COMPARE(stage_of(left), stage_of(right))
                                             : text_compare_naturally(left, right);
}
