#include "model/unit.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

// clang-format off
#define TIME(symbol, factor) {symbol, UNIT_SECONDS, factor}
#define SIZE(symbol, factor) {symbol, UNIT_BYTES, factor}
static const Unit units[] = {
    TIME("ps", 1e-12),
    TIME("ns", 1e-9), TIME("nanoseconds", 1e-9),
    TIME("us", 1e-6), TIME("\u00b5s", 1e-6), TIME("\u03bcs", 1e-6), TIME("microseconds", 1e-6),
    TIME("ms", 1e-3), TIME("msec", 1e-3), TIME("millis", 1e-3), TIME("milliseconds", 1e-3),
    TIME("s", 1), TIME("sec", 1), TIME("secs", 1), TIME("seconds", 1),
    TIME("min", 60), TIME("mins", 60), TIME("minutes", 60),
    TIME("h", 3600), TIME("hours", 3600),
    SIZE("B", 1), SIZE("bytes", 1),
    SIZE("kB", 1e3), SIZE("MB", 1e6), SIZE("GB", 1e9), SIZE("TB", 1e12),
    SIZE("KiB", 0x1p10), SIZE("MiB", 0x1p20), SIZE("GiB", 0x1p30), SIZE("TiB", 0x1p40),
};
// clang-format on

const Unit *unit_named(const char *text)
{
    if (!text) {
        return NULL;
    }
    const size_t length = strlen(text) - (text_has_suffix(text, "/op") ? strlen("/op") : 0);
    for (const Unit *unit = units; unit < units + G_N_ELEMENTS(units); unit++) {
        if (strlen(unit->symbol) == length &&
            g_ascii_strncasecmp(text, unit->symbol, length) == 0) {
            return unit;
        }
    }
    return NULL;
}

double unit_to_base(const Unit *unit, double value)
{
    return unit->factor == 1 ? value : number_tidy(value * unit->factor);
}

Measure unit_ratio(const char *from, const char *to)
{
    if (!from || !to || text_equal(from, to)) {
        return text_equal(from, to) ? measured(1) : unmeasured();
    }
    const size_t lengths[] = {strcspn(from, "/"), strcspn(to, "/")};
    g_autofree char *from_amount = g_strndup(from, lengths[0]);
    g_autofree char *to_amount = g_strndup(to, lengths[1]);
    const Unit *left = unit_named(from_amount);
    const Unit *right = unit_named(to_amount);
    const bool are_alike = left && right && text_equal(left->base, right->base) &&
                           text_equal(from + lengths[0], to + lengths[1]);
    return are_alike ? measured(left->factor / right->factor) : unmeasured();
}

bool unit_is_currency(const char *text)
{
    return text && g_unichar_type(g_utf8_get_char(text)) == G_UNICODE_CURRENCY_SYMBOL &&
           !*g_utf8_next_char(text);
}
