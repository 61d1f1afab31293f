/* The keywords about an array's items. */
#include "validate/visit.h"

static bool visit_item(const Visit *visit, const SchemaNode *node, size_t index, Mode mode)
{
    const Location place = location_element(visit->value, index);
    return visit_child(visit, node, json_array_get(visit->value, index), &place, mode);
}

bool check_prefix_items(const Visit *visit, const KeywordCheck *check)
{
    const size_t count = MIN(check->nodes.count, json_array_size(visit->value));
    bool valid = true;
    for (size_t i = 0; i < count && visit_goes_on(visit, valid); i++) {
        valid &= visit_item(visit, check->nodes.items[i], i, visit->mode);
    }
    visit_mark(visit, 0, count);
    return valid;
}

bool check_items(const Visit *visit, const KeywordCheck *check)
{
    const KeywordCheck *prefix = node_find(visit->node, KEYWORD_PREFIX_ITEMS);
    const size_t first = prefix ? prefix->nodes.count : 0;
    const size_t count = json_array_size(visit->value);
    visit_mark(visit, first, count);
    if (first < count && node_is_false(check->node)) {
        return fault_size(visit, "at most", first);
    }
    bool valid = true;
    for (size_t i = first; i < count && visit_goes_on(visit, valid); i++) {
        valid &= visit_item(visit, check->node, i, visit->mode);
    }
    return valid;
}

bool check_additional_items(const Visit *visit, const KeywordCheck *check)
{
    return !node_find(visit->node, KEYWORD_PREFIX_ITEMS) || check_items(visit, check);
}

bool check_contains(const Visit *visit, const KeywordCheck *check)
{
    const KeywordCheck *minimum = node_find(visit->node, KEYWORD_MIN_CONTAINS);
    const KeywordCheck *maximum = node_find(visit->node, KEYWORD_MAX_CONTAINS);
    const size_t least = minimum ? minimum->count : 1;
    const bool counts_all = maximum || visit->tracking;

    size_t found = 0;
    for (size_t i = 0; i < json_array_size(visit->value) && (counts_all || found < least); i++) {
        if (visit_item(visit, check->node, i, MODE_TEST)) {
            visit_mark(visit, i, i + 1);
            found++;
        }
    }
    const bool is_excess = maximum && found > maximum->count;
    if (!is_excess && found >= least) {
        return true;
    }
    return faults_are_heard(visit, RULE_VALUE_CONTAINS) &&
           fault_at(visit, *visit->place, RULE_VALUE_CONTAINS, NULL,
                    "has %zu item%s matching %s, expected %s %zu", found, text_plural(found),
                    node_describe(visit->run->arena, check->node),
                    is_excess ? "at most" : "at least", is_excess ? maximum->count : least);
}

bool check_unique_items(const Visit *visit, G_GNUC_UNUSED const KeywordCheck *check)
{
    const size_t count = json_array_size(visit->value);
    if (count < 2) {
        return true;
    }
    bool valid = visit_charge_in_full(visit);
    g_autoptr(GHashTable) first_places = value_table_new();
    for (size_t i = 0; i < count && visit_goes_on(visit, valid); i++) {
        json_t *item = json_array_get(visit->value, i);
        gpointer first;
        if (g_hash_table_lookup_extended(first_places, item, NULL, &first)) {
            valid =
                faults_are_heard(visit, RULE_VALUE_REPEATED) &&
                fault_at(visit, location_element(visit->value, i), RULE_VALUE_REPEATED, NULL,
                         "repeats item %zu, expected each item only once", GPOINTER_TO_SIZE(first));
        } else {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): GLib's way to keep a number in a table
            g_hash_table_insert(first_places, item, GSIZE_TO_POINTER(i));
        }
    }
    return valid;
}

bool check_unevaluated_items(const Visit *visit, const KeywordCheck *check)
{
    Evaluated coverage = coverage_start(visit);
    bool valid = true;
    for (size_t i = 0; i < json_array_size(visit->value) && visit_goes_on(visit, valid); i++) {
        if (!coverage_has(&coverage, i)) {
            valid &= visit_item(visit, check->node, i, visit->mode);
        }
    }
    visit_mark(visit, 0, SIZE_MAX);
    return valid;
}
