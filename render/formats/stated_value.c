#include "formats/stated_value.h"

#include "base/number.h"

#include <math.h>

enum {
    MEDIAN_PLACES = 6,
    FINEST_ROUNDING = 9
};

static bool nearly_equal(double left, double right)
{
    return fabs(left - right) <= 1e-11 * MAX(fabs(left), fabs(right));
}

/*
 * Whether `stated` is `exact`, rounded to `places` decimals or more. A tie may go either way,
 * because languages differ on that.
 */
static bool rounds_to(double exact, double stated, int places)
{
    for (; places <= FINEST_ROUNDING; places++) {
        const double scale = pow(10, places);
        const double units = stated * scale;
        if (nearly_equal(units, round(units)) && fabs(units - exact * scale) <= 0.5 + 1e-6) {
            return true;
        }
    }
    return nearly_equal(exact, stated);
}

bool stated_holds(const ReadContext *reading, StatedValue claim)
{
    const Measure stated = field_measure(claim.object, claim.key);
    if (stated.present) {
        return claim.exact.present && rounds_to(claim.exact.value, stated.value, claim.places);
    }
    return !claim.exact.present || !json_object_get(claim.object, claim.key) ||
           field_is_non_finite(reading, claim.object, claim.key);
}

void stated_check(const ReadContext *reading, StatedValue claim)
{
    if (stated_holds(reading, claim)) {
        return;
    }
    Arena *arena = reading->arena;
    const char *expected = "null";
    if (claim.exact.present) {
        const double scale = pow(10, claim.places);
        expected = text_from_number(arena, round(number_tidy(claim.exact.value * scale)) / scale);
    }
    location_mismatch(reading->document, location_member(claim.object, claim.key), claim.rule,
                      expected, "is %s, but %s %s%s%s",
                      document_quote(arena, json_object_get(claim.object, claim.key)), claim.basis,
                      claim.exact.present ? expected : "no value, so it must be null",
                      claim.hint ? "; " : "", claim.hint ? claim.hint : "");
}

void stated_check_median(const ReadContext *reading, const json_t *object, const Value *value)
{
    const Measure median = value_median(reading->arena, value);
    stated_check(reading, (StatedValue){object, "median", median, MEDIAN_PLACES, RULE_PERF_MEDIAN,
                                        "the times give", NULL});
}

StatedValue stated_count(const json_t *summary, const char *key, size_t count)
{
    return (StatedValue){
        summary,         key, measured((double)count), WHOLE_NUMBER, RULE_SUMMARY_COUNT,
        "the rows give", NULL};
}

Fields unique_rows(const ReadContext *reading, const json_t *object, const char *array,
                   const char *key)
{
    const Document *document = reading->document;
    Arena *arena = reading->arena;
    GHashTable *firsts = arena_table(arena);
    const Fields rows = fields_in(reading, object, array);
    LIST_EACH (row, rows) {
        const json_t *element = row->value;
        const char *id = field_text(reading, element, key);
        const json_t *first = g_hash_table_lookup(firsts, id);
        if (!first) {
            g_hash_table_insert(firsts, (char *)id, (json_t *)element);
        } else if (!diagnostics_overflow(document->diagnostics, RULE_DUPLICATE_ID)) {
            const size_t offset = location_span(document, location_member(first, key)).start;
            location_report(document, location_member(element, key), RULE_DUPLICATE_ID,
                            "%s is also on line %zu; each %s must be unique",
                            document_quote(arena, json_object_get(element, key)),
                            source_position(arena, document->source, offset).line, key);
        }
    }
    return rows;
}

const char *suggestion(const ReadContext *reading, const char *word, const Strings *candidates)
{
    /* Each guess reads all the candidates, so only the first errors get one. */
    const bool is_early = diagnostics_errors(reading->diagnostics) < DIAGNOSTICS_DEFAULT_LIMIT;
    const char *nearest = is_early ? text_nearest(word, candidates) : NULL;
    return nearest ? arena_printf(reading->arena, "; did you mean \"%s\"?", nearest) : "";
}
