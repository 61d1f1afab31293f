/* Each format is a grammar and, for what a regular expression cannot say, a test. */
#include "validate/format.h"

#include "validate/pattern.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

/* Dates and times: RFC 3339. A duration has one or more neighbouring units, in their order. */
#define DATE "\\d{4}-\\d\\d-\\d\\d"
#define CLOCK "(?:[01]\\d|2[0-3]):[0-5]\\d"
#define TIME CLOCK ":(?:[0-5]\\d|60)(?:\\.\\d+)?(?:[Zz]|[+-]" CLOCK ")"
#define DATE_AMOUNTS "(?:\\d+Y(?:\\d+M(?:\\d+D)?)?|\\d+M(?:\\d+D)?|\\d+D)"
#define TIME_AMOUNTS "T(?:\\d+H(?:\\d+M(?:\\d+S)?)?|\\d+M(?:\\d+S)?|\\d+S)"
#define DURATION "P(?:\\d+W|" DATE_AMOUNTS "(?:" TIME_AMOUNTS ")?|" TIME_AMOUNTS ")"

/* Hosts and mailboxes: RFC 1123 and RFC 5321. Only IPV6 captures, for inet_pton to judge it. */
#define HEX "[0-9A-Fa-f]"
#define OCTET "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)"
#define IPV4 OCTET "(?:\\." OCTET "){3}"
#define IPV6 "([0-9A-Fa-f:.]+)"
#define LABEL "(?!-)[A-Za-z0-9-]{1,63}+(?<!-)"
#define HOSTNAME "(?=.{1,253}\\z)" LABEL "(?:\\." LABEL ")*"
#define ATOM "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
#define QUOTED "\"(?:\\\\[ -~]|(?![\"\\\\])[ -~])*\""
#define LOCAL_PART "(?=.{1,64}@[^@]*\\z)(?:" QUOTED "|" ATOM "(?:\\." ATOM ")*)"
#define EMAIL LOCAL_PART "@(?:" HOSTNAME "|\\[(?:" IPV4 "|(?i:IPv6):" IPV6 ")\\])"

/* URIs: RFC 3986. GUri is too forgiving to judge them. */
#define URI_NAME "-A-Za-z0-9._~!$&'()*+,;="
#define ENCODED(characters) "[" characters "%]*+"
#define USER_INFO ENCODED(URI_NAME ":") "@"
#define IP_LITERAL "\\[(?:[vV]" HEX "+\\.[" URI_NAME ":]+|" IPV6 ")\\]"
#define HOST "(?:" IP_LITERAL "|" ENCODED(URI_NAME) ")"
#define AUTHORITY "//(?:" USER_INFO ")?" HOST "(?::\\d*)?(?![^/?#])"
#define PATH_AND_QUERY ENCODED(URI_NAME ":@/?")
#define SCHEME "[A-Za-z][A-Za-z0-9+.-]*:"
#define AFTER_SCHEME "(?:" AUTHORITY "|(?!//))" PATH_AND_QUERY "(?:#" PATH_AND_QUERY ")?"
#define URI_REFERENCE "(?:" SCHEME "|(?![^:/?#]*:))" AFTER_SCHEME

/* Identifiers: RFC 4122 and RFC 6901. */
#define UUID HEX "{8}(?:-" HEX "{4}){3}-" HEX "{12}"
#define POINTER "(?:/.*)?"

enum {
    MINUTES_PER_HOUR = 60,
    MINUTES_PER_DAY = 24 * MINUTES_PER_HOUR,
    LEAP_SECOND = 60,
    LEAP_YEAR_CYCLE = 400,
};

static long number_after(const char *text, const char *example_prefix)
{
    return strtol(text + strlen(example_prefix), NULL, 10);
}

static bool is_real_date(const char *date)
{
    /* GLib has no year 0, but the calendar repeats. */
    return g_date_valid_dmy((GDateDay)number_after(date, "2024-02-"),
                            (GDateMonth)number_after(date, "2024-"),
                            (GDateYear)(number_after(date, "") + LEAP_YEAR_CYCLE));
}

static long minutes_of(const char *clock)
{
    return number_after(clock, "") * MINUTES_PER_HOUR + number_after(clock, "13:");
}

/* A leap second can only end a day in UTC. */
static bool is_real_time(const char *time)
{
    const char *sign = strpbrk(time, "+-");
    const long offset = sign ? (*sign == '-' ? -1 : 1) * minutes_of(sign + 1) : 0;
    return number_after(time, "13:45:") < LEAP_SECOND ||
           (minutes_of(time) - offset + 1) % MINUTES_PER_DAY == 0;
}

static bool is_real_date_time(const char *text)
{
    return is_real_date(text) && is_real_time(text + strlen("2024-02-29T"));
}

/* Escapes are not in the grammars, where millions of them would reach PCRE's match limit. */
static bool has_valid_uri_escapes(const char *text)
{
    const char *at = strchr(text, '%');
    while (at && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2])) {
        at = strchr(at + 1, '%');
    }
    return !at;
}

static bool has_valid_pointer_escapes(const char *text)
{
    const char *at = strchr(text, '~');
    while (at && (at[1] == '0' || at[1] == '1')) {
        at = strchr(at + 1, '~');
    }
    return !at;
}

static bool is_regex(const char *text)
{
    return pattern_is_valid(bytes_of_text(text));
}

static const StringFormat formats[] = {
    {"date", DATE, is_real_date, "a date such as 2024-02-29"},
    {"time", TIME, is_real_time, "a time with a zone, such as 13:45:00Z"},
    {"date-time", DATE "[Tt]" TIME, is_real_date_time,
     "a date and time with a zone, such as 2024-02-29T13:45:00Z"},
    {"duration", DURATION, NULL, "a duration such as P1DT12H"},
    {"hostname", HOSTNAME, NULL, "a host name such as example.com"},
    {"ipv4", IPV4, NULL, "an IPv4 address such as 192.0.2.1"},
    {"ipv6", IPV6, NULL, "an IPv6 address such as 2001:db8::1"},
    {"email", EMAIL, NULL, "an email address such as name@example.com"},
    {"uri", SCHEME AFTER_SCHEME, has_valid_uri_escapes, "a URI such as https://example.com/a%20b"},
    {"uri-reference", URI_REFERENCE, has_valid_uri_escapes,
     "a URI or a relative one, such as ../a%20b"},
    {"uuid", UUID, NULL, "a UUID such as 123e4567-e89b-12d3-a456-426614174000"},
    {"json-pointer", POINTER, has_valid_pointer_escapes, "a JSON pointer such as /results/0"},
    {"relative-json-pointer", "(?:0|[1-9]\\d*)(?:#|" POINTER ")", has_valid_pointer_escapes,
     "a relative JSON pointer such as 1/name"},
    {"regex", ".*", is_regex, "an ECMA-262 regular expression"},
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

/* Compiled when it is first needed, by any thread. */
static const GRegex *grammar_of(const StringFormat *format)
{
    static GRegex *compiled[G_N_ELEMENTS(formats)];
    GRegex **grammar = &compiled[format - formats];
    if (g_once_init_enter(grammar)) {
        g_autofree char *whole = g_strconcat("\\A", format->grammar, "\\z", NULL);
        g_once_init_leave(grammar, g_regex_new(whole, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL));
    }
    return *grammar;
}

bool string_format_accepts(const StringFormat *format, Bytes text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (strlen(text.data) < text.size || !g_regex_match(grammar_of(format), text.data, 0, &match)) {
        return false;
    }
    g_autofree char *ipv6 = g_match_info_fetch(match, 1);
    struct in6_addr address;
    return (text_is_empty(ipv6) || inet_pton(AF_INET6, ipv6, &address) == 1) &&
           (!format->test || format->test(text.data));
}
