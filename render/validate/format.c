/*
 * Each format is a small grammar. A `take` function moves past what it accepts; once one has
 * failed, the position means nothing.
 */
#include "validate/format.h"

#include "validate/pattern.h"

#include <arpa/inet.h>
#include <string.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "ABCDEFabcdef"
#define ALPHANUMERICS G_CSET_a_2_z G_CSET_A_2_Z DIGITS
#define URI_NAME ALPHANUMERICS "-._~!$&'()*+,;="
#define URI_PATH URI_NAME ":@/"

enum {
    MINUTES_PER_HOUR = 60,
    MINUTES_PER_DAY = 24 * MINUTES_PER_HOUR,
    LEAP_SECOND = 60,
    LEAP_YEAR_CYCLE = 400,
    LONGEST_LABEL = 63,
    LONGEST_HOSTNAME = 253,
    LONGEST_LOCAL_PART = 64,
};

/* Any one of `characters`. */
static bool take(const char **at, const char *characters)
{
    const bool found = **at != '\0' && strchr(characters, **at);
    *at += found;
    return found;
}

static size_t take_all(const char **at, const char *characters)
{
    const size_t count = strspn(*at, characters);
    *at += count;
    return count;
}

static bool take_number(const char **at, size_t digits, int most, int *number)
{
    *number = 0;
    for (size_t i = 0; i < digits; i++) {
        if (!g_ascii_isdigit(**at)) {
            return false;
        }
        *number = *number * 10 + g_ascii_digit_value(*(*at)++);
    }
    return *number <= most;
}

/* Dates and times: RFC 3339. */

static bool take_date(const char **at)
{
    int year;
    int month;
    int day;
    /* GLib has no year 0, but the calendar repeats. */
    return take_number(at, 4, 9999, &year) && take(at, "-") && take_number(at, 2, 12, &month) &&
           take(at, "-") && take_number(at, 2, 31, &day) &&
           g_date_valid_dmy((GDateDay)day, (GDateMonth)month, (GDateYear)(year + LEAP_YEAR_CYCLE));
}

static bool take_clock(const char **at, int *minutes)
{
    int hour;
    int minute;
    if (!take_number(at, 2, 23, &hour) || !take(at, ":") || !take_number(at, 2, 59, &minute)) {
        return false;
    }
    *minutes = hour * MINUTES_PER_HOUR + minute;
    return true;
}

static bool take_offset(const char **at, int *minutes)
{
    *minutes = 0;
    const int sign = **at == '-' ? -1 : 1;
    const bool found = take(at, "Zz") || (take(at, "+-") && take_clock(at, minutes));
    *minutes *= sign;
    return found;
}

static bool take_time(const char **at)
{
    int minutes;
    int second;
    int offset;
    if (!take_clock(at, &minutes) || !take(at, ":") || !take_number(at, 2, LEAP_SECOND, &second) ||
        (take(at, ".") && !take_all(at, DIGITS)) || !take_offset(at, &offset)) {
        return false;
    }
    const bool ends_utc_day = (minutes - offset + 1) % MINUTES_PER_DAY == 0;
    return second < LEAP_SECOND || ends_utc_day;
}

static bool take_date_time(const char **at)
{
    return take_date(at) && take(at, "Tt") && take_time(at);
}

/* Amounts of one or more neighbouring `units`, in their order. Takes nothing on failure. */
static bool take_amounts(const char **at, const char *units)
{
    bool found = false;
    for (; *units; units++) {
        const size_t digits = strspn(*at, DIGITS);
        if (digits > 0 && (*at)[digits] == *units) {
            *at += digits + 1;
            found = true;
        } else if (found) {
            break;
        }
    }
    return found;
}

static bool take_duration(const char **at)
{
    if (!take(at, "P")) {
        return false;
    }
    if (take_amounts(at, "W")) {
        return true;
    }
    const bool has_date = take_amounts(at, "YMD");
    return take(at, "T") ? take_amounts(at, "HMS") : has_date;
}

/* Hosts and mailboxes: RFC 1123 and RFC 5321. */

static bool take_ipv4(const char **at)
{
    for (int i = 0; i < 4; i++) {
        if (i > 0 && !take(at, ".")) {
            return false;
        }
        const size_t digits = strspn(*at, DIGITS);
        const bool padded = digits > 1 && **at == '0';
        int octet;
        if (digits == 0 || digits > 3 || padded || !take_number(at, digits, UINT8_MAX, &octet)) {
            return false;
        }
    }
    return true;
}

static bool take_ipv6(const char **at)
{
    const char *start = *at;
    const size_t length = take_all(at, HEX_DIGITS ":.");
    char text[INET6_ADDRSTRLEN] = {0};
    struct in6_addr address;
    return length < sizeof text && inet_pton(AF_INET6, memcpy(text, start, length), &address) == 1;
}

static bool take_hostname(const char **at)
{
    const char *start = *at;
    do {
        const char *label = *at;
        const size_t length = take_all(at, ALPHANUMERICS "-");
        if (length == 0 || length > LONGEST_LABEL || label[0] == '-' || label[length - 1] == '-') {
            return false;
        }
    } while (take(at, "."));
    return *at - start <= LONGEST_HOSTNAME;
}

static bool take_local_part(const char **at)
{
    if (take(at, "\"")) {
        while (!take(at, "\"")) {
            take(at, "\\");
            if (!g_ascii_isprint(*(*at)++)) {
                return false;
            }
        }
        return true;
    }
    do {
        if (!take_all(at, ALPHANUMERICS "!#$%&'*+-/=?^_`{|}~")) {
            return false;
        }
    } while (take(at, "."));
    return true;
}

static bool take_word(const char **at, const char *word)
{
    const bool found = g_ascii_strncasecmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

static bool take_email(const char **at)
{
    const char *start = *at;
    if (!take_local_part(at) || *at - start > LONGEST_LOCAL_PART || !take(at, "@")) {
        return false;
    }
    if (!take(at, "[")) {
        return take_hostname(at);
    }
    return (take_word(at, "IPv6:") ? take_ipv6(at) : take_ipv4(at)) && take(at, "]");
}

/* URIs: RFC 3986. GUri is too forgiving to judge them. */

static void take_encoded(const char **at, const char *characters)
{
    take_all(at, characters);
    while (**at == '%' && g_ascii_isxdigit((*at)[1]) && g_ascii_isxdigit((*at)[2])) {
        *at += strlen("%00");
        take_all(at, characters);
    }
}

static bool take_ip_literal(const char **at)
{
    if (take(at, "vV")) {
        return take_all(at, HEX_DIGITS) && take(at, ".") && take_all(at, URI_NAME ":");
    }
    return take_ipv6(at);
}

static bool take_authority(const char **at)
{
    const char *start = *at;
    take_encoded(at, URI_NAME ":");
    if (!take(at, "@")) {
        *at = start;
    }
    if (!take(at, "[")) {
        take_encoded(at, URI_NAME);
    } else if (!take_ip_literal(at) || !take(at, "]")) {
        return false;
    }
    if (take(at, ":")) {
        take_all(at, DIGITS);
    }
    return strcspn(*at, "/?#") == 0;
}

static bool take_after_scheme(const char **at)
{
    if (take_word(at, "//") && !take_authority(at)) {
        return false;
    }
    take_encoded(at, URI_PATH "?");
    if (take(at, "#")) {
        take_encoded(at, URI_PATH "?");
    }
    return true;
}

static bool take_uri(const char **at)
{
    return g_ascii_isalpha(**at) && take_all(at, ALPHANUMERICS "+-.") && take(at, ":") &&
           take_after_scheme(at);
}

static bool take_uri_reference(const char **at)
{
    const bool has_scheme = (*at)[strcspn(*at, ":/?#")] == ':';
    return has_scheme ? take_uri(at) : take_after_scheme(at);
}

/* Identifiers: RFC 4122 and RFC 6901. */

static bool take_uuid(const char **at)
{
    const bool found = g_uuid_string_is_valid(*at);
    *at += strlen(*at);
    return found;
}

static bool take_pointer(const char **at)
{
    while (take(at, "/")) {
        do {
            *at += strcspn(*at, "~/");
        } while (take_word(at, "~0") || take_word(at, "~1"));
    }
    return true;
}

static bool take_relative_pointer(const char **at)
{
    return (take(at, "0") || take_all(at, DIGITS)) && (take(at, "#") || take_pointer(at));
}

static bool take_regex(const char **at)
{
    const Bytes source = bytes_of_text(*at);
    *at += source.size;
    return pattern_is_valid(source);
}

static const StringFormat formats[] = {
    {"date", take_date, "a date such as 2024-02-29"},
    {"time", take_time, "a time with a zone, such as 13:45:00Z"},
    {"date-time", take_date_time, "a date and time with a zone, such as 2024-02-29T13:45:00Z"},
    {"duration", take_duration, "a duration such as P1DT12H"},
    {"hostname", take_hostname, "a host name such as example.com"},
    {"ipv4", take_ipv4, "an IPv4 address such as 192.0.2.1"},
    {"ipv6", take_ipv6, "an IPv6 address such as 2001:db8::1"},
    {"email", take_email, "an email address such as name@example.com"},
    {"uri", take_uri, "a URI such as https://example.com/a%20b"},
    {"uri-reference", take_uri_reference, "a URI or a relative one, such as ../a%20b"},
    {"uuid", take_uuid, "a UUID such as 123e4567-e89b-12d3-a456-426614174000"},
    {"json-pointer", take_pointer, "a JSON pointer such as /results/0"},
    {"relative-json-pointer", take_relative_pointer, "a relative JSON pointer such as 1/name"},
    {"regex", take_regex, "an ECMA-262 regular expression"},
};

const StringFormat *string_format_lookup(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (text_equal(formats[i].name, name)) {
            return &formats[i];
        }
    }
    return NULL;
}

bool string_format_accepts(const StringFormat *format, Bytes text)
{
    const char *at = text.data;
    return format->take(&at) && at == text.data + text.size;
}
