#include "base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PLACES = 2,
    SIGNIFICANT_DIGITS = 3,
    MOST_RATIO_PLACES = 4
};

/* Each unit serves until its count would round up to `until`. */
static const struct {
    const char *symbol;
    double seconds;
    double until;
} time_units[] = {
    {"ps", 1e-12, 999.5}, {"ns", 1e-9, 999.5}, {"µs", 1e-6, 999.5},   {"ms", 1e-3, 999.5},
    {"s", 1, 59.95},      {"min", 60, 59.95},  {"h", 3600, INFINITY},
};

double number_to_digits(double value, int digits)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(text, sizeof text, "%.*g", digits, value);
    const double nearest = strtod(text, NULL);
    return isfinite(nearest) ? nearest : value;
}

double number_tidy(double value)
{
    return number_to_digits(value, 13);
}

static double rounded(double value, int places)
{
    const double scale = pow(10, places);
    return round(number_tidy(value * scale)) / scale;
}

int number_places(double value)
{
    const double finest = rounded(value, MOST_PLACES);
    if (finest != value && (finest == 0 || finest == 100)) {
        return MOST_PLACES;
    }
    int places = 0;
    while (places < MOST_PLACES && rounded(value, places) != finest) {
        places++;
    }
    return places;
}

const char *number_score(Arena *arena, double value, int places)
{
    const double shown = rounded(value, places);
    const double step = pow(10, -places);
    if (shown == 0 && value != 0) {
        return arena_printf(arena, value > 0 ? "<%.*f" : ">-%.*f", places, step);
    }
    if (shown == 100 && value < 100) {
        return arena_printf(arena, ">%.*f", places, 100 - step);
    }
    return arena_printf(arena, "%.*f", places, shown + 0.0);
}

const char *number_short_score(Arena *arena, double value)
{
    return number_score(arena, value, number_places(value));
}

static const char *with_separators(Arena *arena, const char *digits)
{
    GString *grouped = arena_string(arena);
    for (const char *at = digits; *at; at++) {
        if (at > digits && at[-1] != '-' && strlen(at) % 3 == 0) {
            g_string_append_c(grouped, ',');
        }
        g_string_append_c(grouped, *at);
    }
    return grouped->str;
}

const char *number_count(Arena *arena, size_t count)
{
    const char *digits = arena_printf(arena, "%zu", count);
    return count < 1000 ? digits : with_separators(arena, digits);
}

const char *number_amount(Arena *arena, double value)
{
    if (fabs(value) >= 999.5 && fabs(value) < 1e12) {
        return with_separators(arena, arena_printf(arena, "%.0f", value));
    }
    return arena_printf(arena, "%.*g", SIGNIFICANT_DIGITS, value + 0.0);
}

const char *number_duration(Arena *arena, double seconds)
{
    if (seconds == 0) {
        return "0";
    }
    size_t unit = 0;
    while (seconds / time_units[unit].seconds >= time_units[unit].until &&
           unit + 1 < G_N_ELEMENTS(time_units)) {
        unit++;
    }
    return arena_printf(arena, "%s %s", number_amount(arena, seconds / time_units[unit].seconds),
                        time_units[unit].symbol);
}

const char *number_ratio(Arena *arena, double ratio)
{
    if (ratio < 0.1 || ratio >= 10) {
        return arena_printf(arena, "%s×", number_amount(arena, ratio));
    }
    int places = MOST_PLACES;
    while (ratio != 1 && rounded(ratio, places) == 1 && places < MOST_RATIO_PLACES) {
        places++;
    }
    return arena_printf(arena, "%.*f×", places, ratio);
}
