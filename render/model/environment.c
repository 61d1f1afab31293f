#include "model/environment.h"

#include "base/text.h"

static int compare_facts(const Fact *left, const Fact *right)
{
    return text_compare(left->name, right->name);
}

void environment_sort(Environment *environment)
{
    LIST_SORT(*environment, compare_facts);
}

const char *facts_lookup(const Facts *facts, const char *name)
{
    LIST_EACH (fact, *facts) {
        if (text_equal(fact->name, name)) {
            return fact->value;
        }
    }
    return NULL;
}

const char *environment_describe(Arena *arena, const Environment *environment)
{
    Strings parts = {0};
    LIST_EACH (fact, *environment) {
        LIST_PUSH(arena, parts, arena_printf(arena, "%s %s", fact->name, fact->value));
    }
    return strings_join(arena, &parts, ", ");
}

static int compare_names_then_values(const Fact *left, const Fact *right)
{
    const int by_name = compare_facts(left, right);
    return by_name ? by_name : text_compare(left->value, right->value);
}

EnvironmentDiff environment_diff(Arena *arena, const Environments *environments)
{
    Environment all = {0};
    LIST_EACH (environment, *environments) {
        LIST_EXTEND(arena, all, **environment);
    }
    LIST_SORT(all, compare_names_then_values);

    EnvironmentDiff diff = {0};
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        Variation variation = {.name = all.items[first].name};
        for (; end < all.count && text_equal(all.items[end].name, variation.name); end++) {
            if (end == first || !text_equal(all.items[end].value, all.items[end - 1].value)) {
                LIST_PUSH(arena, variation.values, all.items[end].value);
            }
        }
        if (variation.values.count == 1 && end - first == environments->count) {
            LIST_PUSH(arena, diff.common, all.items[first]);
        } else {
            LIST_PUSH(arena, diff.differing, variation);
        }
    }
    return diff;
}
