/* The walk over a document, and the limits that keep a bad schema from hanging or crashing it. */
#include "validate/visit.h"

#include "validate/faults.h"

enum {
    /* Room for the deepest document, well within a stack of 8 MiB even under a sanitizer. */
    DEEPEST_VISIT = 12 * SCANNER_MAX_DEPTH,
    /* Explaining alternatives tries, from each level, all the levels below it again. */
    FREE_WORK = DEEPEST_VISIT * DEEPEST_VISIT,
    BYTES_PER_WORK = 16,
    LEVELS_PER_WORK = 8,
};

bool visit_halt(const Visit *visit, Rule rule, const char *message)
{
    if (!visit->run->halted) {
        location_report(visit->run->document, *visit->place, rule, "%s", message);
    }
    visit->run->halted = true;
    return false;
}

/* Roughly what it takes for one node to look at a value, its children aside. */
static uint64_t work_for(const json_t *value)
{
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return 1 + json_object_size(value);
    case JSON_ARRAY:
        return 1 + json_array_size(value);
    case JSON_STRING:
        return 1 + json_string_length(value) / BYTES_PER_WORK;
    default:
        return 1;
    }
}

static uint64_t work_for_all(json_t *value)
{
    uint64_t work = work_for(value);
    const char *key;
    size_t index;
    json_t *child;
    json_object_foreach (value, key, child) {
        work += work_for_all(child);
    }
    json_array_foreach (value, index, child) {
        work += work_for_all(child);
    }
    return work;
}

/*
 * Unless references multiply, each node meets each value about once, and uniqueItems or an
 * explanation reads a value again at most once for each level above it. Few runs get far enough
 * to need that bound, so the document is measured only then.
 */
static bool charge(const Visit *visit, uint64_t work)
{
    Validation *run = visit->run;
    run->work += work;
    if (run->work > run->work_limit && !run->limit_is_final) {
        const uint64_t passes = 2 * run->schema->node_count + SCANNER_MAX_DEPTH;
        run->work_limit += passes * work_for_all(run->document->root);
        run->limit_is_final = true;
    }
    return run->work <= run->work_limit || fault_blow_up(visit);
}

bool visit_charge_in_full(const Visit *visit)
{
    return charge(visit, work_for_all(visit->value));
}

void visit_charge_levels(const Visit *visit, size_t levels)
{
    visit->run->work += levels / LEVELS_PER_WORK;
}

bool visit_matches(const Visit *visit, const Pattern *pattern, Bytes subject)
{
    const Match match = matcher_search(visit->run->matcher, pattern, subject);
    return match == MATCH_RUNAWAY ? fault_runaway_pattern(visit, pattern) : match == MATCH_FOUND;
}

void visit_mark(const Visit *visit, size_t first, size_t end)
{
    if (visit->tracking) {
        LIST_PUSH(visit->run->arena, visit->run->evaluated, (Stretch){first, end});
    }
}

static int compare_stretches(const Stretch *left, const Stretch *right)
{
    return (left->first > right->first) - (left->first < right->first);
}

Evaluated coverage_start(const Visit *visit)
{
    const Validation *run = visit->run;
    LIST(Stretch) own = {.count = run->evaluated.count - visit->first_evaluated};
    if (own.count > 1) {
        own.items = run->evaluated.items + visit->first_evaluated;
        LIST_SORT(own, compare_stretches);
    }
    return (Evaluated){.run = run, .next = visit->first_evaluated, .end = run->evaluated.count};
}

bool coverage_has(Evaluated *coverage, size_t index)
{
    const Stretch *stretches = coverage->run->evaluated.items;
    while (coverage->next < coverage->end && stretches[coverage->next].first <= index) {
        coverage->covered = MAX(coverage->covered, stretches[coverage->next].end);
        coverage->next++;
    }
    return index < coverage->covered;
}

static bool run_checks(const Visit *visit, Types type)
{
    bool valid = true;
    LIST_EACH (check, visit->node->checks) {
        const Keyword *keyword = &keyword_table[check->keyword];
        if ((keyword->applies_to & type) && !keyword->check(visit, check)) {
            valid = false;
            /* Once it is the wrong thing altogether, further faults would be noise. */
            if (check->keyword <= KEYWORD_ENUM) {
                visit_mark(visit, 0, SIZE_MAX);
                break;
            }
        }
        if (!visit_goes_on(visit, valid)) {
            return false;
        }
    }
    return valid;
}

static bool enter(Visit *visit)
{
    if (visit->run->halted || !charge(visit, work_for(visit->value))) {
        return false;
    }
    if (++visit->depth > DEEPEST_VISIT) {
        return visit_halt(visit, RULE_SCHEMA_RUNAWAY, "the schema's references nest too deeply");
    }
    if (node_is_false(visit->node)) {
        return fault_forbidden(visit);
    }
    const Types type = value_type(visit->value);
    visit->tracking = visit->tracking || (visit->node->tracked & type);
    visit->first_evaluated = visit->run->evaluated.count;
    return run_checks(visit, type);
}

static bool enter_in_place(const Visit *visit, const SchemaNode *node, Mode mode)
{
    Visit inner = *visit;
    inner.outer = visit;
    inner.node = node;
    inner.mode = mode;
    return enter(&inner);
}

bool visit_also(const Visit *visit, const SchemaNode *node)
{
    return enter_in_place(visit, node, visit->mode);
}

bool visit_trial(const Visit *visit, const SchemaNode *node, Mode mode)
{
    const size_t evaluated = visit->run->evaluated.count;
    const bool valid = enter_in_place(visit, node, mode);
    if (!valid) {
        visit->run->evaluated.count = evaluated;
    }
    return valid;
}

bool visit_child(const Visit *visit, const SchemaNode *node, json_t *child, const Location *place,
                 Mode mode)
{
    Visit inner = {
        .run = visit->run,
        .outer = visit,
        .node = node,
        .value = child,
        .place = place,
        .depth = visit->depth,
        .mode = mode,
    };
    const size_t evaluated = visit->run->evaluated.count;
    const bool valid = enter(&inner);
    visit->run->evaluated.count = evaluated;
    return valid;
}

bool schema_validate(const Schema *schema, const Document *document)
{
    Arena *arena = arena_new();
    Validation run = {
        .arena = arena,
        .schema = schema,
        .document = document,
        .matcher = matcher_new(arena),
        .work_limit = FREE_WORK,
        .said = arena_table(arena),
        .misspelt = arena_address_table(arena),
    };
    const Location root = location_root();
    Visit visit = {
        .run = &run,
        .node = schema->root,
        .value = document->root,
        .place = &root,
        .mode = MODE_REPORT,
    };
    const bool valid = enter(&visit) && !run.halted;
    arena_drop(arena);
    return valid;
}
