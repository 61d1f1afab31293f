/* The keywords that judge a value without looking at its children. */
#include "validate/visit.h"

bool check_type(const Visit *visit, const KeywordCheck *check)
{
    return (value_type(visit->value) & check->types) || fault_type(visit, check->types);
}

bool check_enum(const Visit *visit, const KeywordCheck *check)
{
    return values_contain(&check->values, visit->value) ||
           fault_enum(visit, &check->values, TYPE_NONE);
}

static bool fault_range(const Visit *visit, const char *relation, const json_t *bound)
{
    Arena *arena = visit->run->arena;
    return faults_are_heard(visit, RULE_VALUE_RANGE) &&
           fault_mismatch(visit, RULE_VALUE_RANGE,
                          arena_printf(arena, "%s %s", relation, document_quote(arena, bound)), "");
}

bool check_bound(const Visit *visit, const KeywordCheck *check)
{
    static const struct {
        int side;
        bool inclusive;
        const char *relation;
    } bounds[] = {
        [KEYWORD_MINIMUM] = {1, true, "at least"},
        [KEYWORD_MAXIMUM] = {-1, true, "at most"},
        [KEYWORD_EXCLUSIVE_MINIMUM] = {1, false, "more than"},
        [KEYWORD_EXCLUSIVE_MAXIMUM] = {-1, false, "less than"},
    };
    const int order = value_compare_numbers(visit->value, check->number);
    const bool within =
        order == 0 ? bounds[check->keyword].inclusive : order * bounds[check->keyword].side > 0;
    return within || fault_range(visit, bounds[check->keyword].relation, check->number);
}

bool check_multiple(const Visit *visit, const KeywordCheck *check)
{
    return value_is_multiple(visit->value, check->number) ||
           fault_range(visit, "a multiple of", check->number);
}

bool check_least_size(const Visit *visit, const KeywordCheck *check)
{
    return value_size(visit->value) >= check->count || fault_size(visit, "at least", check->count);
}

bool check_most_size(const Visit *visit, const KeywordCheck *check)
{
    return value_size(visit->value) <= check->count || fault_size(visit, "at most", check->count);
}

bool check_pattern(const Visit *visit, const KeywordCheck *check)
{
    const bool matches = visit_matches(visit, check->pattern, value_bytes(visit->value));
    if (matches || !faults_are_heard(visit, RULE_VALUE_PATTERN)) {
        return matches;
    }
    Arena *arena = visit->run->arena;
    const char *expected = node_title(visit->node);
    if (text_is_empty(expected)) {
        expected = arena_printf(arena, "a match for %s", pattern_excerpt(arena, check->pattern));
    }
    return fault_mismatch(visit, RULE_VALUE_PATTERN, expected, "");
}

bool check_format(const Visit *visit, const KeywordCheck *check)
{
    return string_format_accepts(check->format, value_bytes(visit->value)) ||
           (faults_are_heard(visit, RULE_VALUE_FORMAT) &&
            fault_mismatch(visit, RULE_VALUE_FORMAT, check->format->phrase, ""));
}
