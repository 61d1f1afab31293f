/* The keywords that apply other schemas to the same value: references, and logic. */
#include "validate/visit.h"

/* Of the resources that the run is inside, the outermost that has the anchor decides. */
static const SchemaNode *dynamic_target(const Visit *visit, const Reference *reference)
{
    const SchemaNode *target = reference->target;
    visit_charge_levels(visit, visit->depth * reference->rivals->count);
    for (; visit; visit = visit->outer) {
        LIST_EACH (rival, *reference->rivals) {
            if ((*rival)->resource == visit->node->resource) {
                target = *rival;
            }
        }
    }
    return target;
}

static bool is_being_applied(const Visit *visit, const SchemaNode *node)
{
    size_t levels = 0;
    for (const Visit *open = visit; open && open->place == visit->place; open = open->outer) {
        if (open->node == node) {
            return true;
        }
        levels++;
    }
    visit_charge_levels(visit, levels);
    return false;
}

bool check_reference(const Visit *visit, const KeywordCheck *check)
{
    const Reference *reference = check->reference;
    const SchemaNode *target =
        reference->rivals ? dynamic_target(visit, reference) : reference->target;
    if (is_being_applied(visit, target)) {
        return fault_loop(visit, reference);
    }
    return visit_also(visit, target);
}

bool check_all_of(const Visit *visit, const KeywordCheck *check)
{
    bool valid = true;
    for (size_t i = 0; i < check->nodes.count && visit_goes_on(visit, valid); i++) {
        valid &= visit_also(visit, check->nodes.items[i]);
    }
    return valid;
}

bool check_any_of(const Visit *visit, const KeywordCheck *check)
{
    bool valid = false;
    /* One is enough, unless unevaluated* must hear from all that pass. */
    for (size_t i = 0; i < check->nodes.count && (!valid || visit->tracking); i++) {
        valid |= visit_trial(visit, check->nodes.items[i], MODE_TEST);
    }
    return valid || fault_no_alternative(visit, &check->nodes);
}

bool check_one_of(const Visit *visit, const KeywordCheck *check)
{
    const SchemaNode *const *passed = NULL;
    LIST_EACH (branch, check->nodes) {
        if (!visit_trial(visit, *branch, MODE_TEST)) {
            continue;
        }
        if (passed) {
            return fault_two_alternatives(visit, (size_t)(passed - check->nodes.items),
                                          (size_t)(branch - check->nodes.items));
        }
        passed = branch;
    }
    return passed || fault_no_alternative(visit, &check->nodes);
}

bool check_not(const Visit *visit, const KeywordCheck *check)
{
    return !visit_trial(visit, check->node, MODE_TEST) || fault_excluded(visit, check->node);
}

bool check_if(const Visit *visit, const KeywordCheck *check)
{
    const bool holds = visit_trial(visit, check->node, MODE_TEST);
    const KeywordCheck *consequence = node_find(visit->node, holds ? KEYWORD_THEN : KEYWORD_ELSE);
    return !consequence || visit_also(visit, consequence->node);
}
