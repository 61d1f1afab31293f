#include "base/timestamp.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

static const int64_t end_of_year_9999 = 253402300799;

bool timestamp_parse(const char *text, Timestamp *timestamp)
{
    if (!text) {
        return false;
    }
    g_autofree char *upper = g_ascii_strup(text, -1);
    g_autofree char *full =
        g_strconcat(upper, strlen(text) == strlen("2000-01-01") ? "T00:00:00" : "", NULL);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(full, utc);
    if (!time) {
        return false;
    }
    timestamp->seconds = CLAMP(g_date_time_to_unix(time), 0, end_of_year_9999);
    return true;
}

const char *timestamp_or_null(const char *text)
{
    Timestamp ignored;
    const bool has_day = text && g_pattern_match_simple("\?\?\?\?-\?\?-\?\?*", text);
    return has_day && timestamp_parse(text, &ignored) ? text : NULL;
}

Measure timestamp_parse_duration(const char *text)
{
    double days = 0;
    if (text[strspn(text, G_CSET_DIGITS)] == '.') {
        days = (double)g_ascii_strtoull(text, NULL, 10);
        text = strchr(text, '.') + 1;
    }
    double seconds = 0;
    for (int field = 0; field < 3 && g_ascii_isdigit(*text); field++) {
        char *end = NULL;
        seconds = seconds * 60 + g_ascii_strtod(text, &end);
        if (*end != ':') {
            const bool is_valid = !*end && field > 0 && isfinite(seconds);
            return is_valid ? measured(number_tidy(days * 24 * 60 * 60 + seconds)) : unmeasured();
        }
        text = end + 1;
    }
    return unmeasured();
}

const char *timestamp_later(const char *left, const char *right)
{
    Timestamp first;
    Timestamp second;
    if (!timestamp_parse(right, &second)) {
        return left;
    }
    return timestamp_parse(left, &first) && first.seconds >= second.seconds ? left : right;
}

Timestamp timestamp_of_output(const char *data_date)
{
    const char *epoch = g_getenv("SOURCE_DATE_EPOCH");
    gint64 seconds = 0;
    if (epoch && g_ascii_string_to_signed(epoch, 10, 0, end_of_year_9999, &seconds, NULL)) {
        return (Timestamp){seconds};
    }
    Timestamp timestamp = {0};
    timestamp_parse(data_date, &timestamp);
    return timestamp;
}

const char *timestamp_format(Arena *arena, Timestamp timestamp, const char *format)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(timestamp.seconds);
    return arena_take(arena, g_date_time_format(time, format));
}

const char *timestamp_day(Arena *arena, const char *text)
{
    return text ? arena_strndup(arena, text, strcspn(text, "Tt ")) : NULL;
}
