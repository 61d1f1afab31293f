#include "syntax/locale_number.h"

#include "base/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    GROUP_SIZE = 3,
    LONGEST_UNIT = 16
};

/* Beyond this, sums and axes would overflow. */
static const double largest = 1e100;

static const char *const minuses[] = {"-", "−", "–", NULL};
static const char *const spaces[] = {" ", "\u00A0", "\u202F", "\u2009", NULL};
static const char *const apostrophes[] = {"'", "’", NULL};
static const char *const signs[] = {"%", "$", "€", "£", "¥", NULL};

/* Moves past one of the choices and returns it, or returns NULL. */
static const char *accept(const char **at, const char *const *choices)
{
    for (; *choices; choices++) {
        if (text_has_prefix(*at, *choices)) {
            *at += strlen(*choices);
            return *choices;
        }
    }
    return NULL;
}

static size_t copy_digits(const char **at, GString *plain)
{
    const size_t count = strspn(*at, G_CSET_DIGITS);
    g_string_append_len(plain, *at, (gssize)count);
    *at += count;
    return count;
}

static bool copy_group(const char **at, const char *separator, GString *plain)
{
    const char *digits = *at;
    const char *const separators[] = {separator, NULL};
    if (!(accept(&digits, separators) || accept(&digits, spaces) || accept(&digits, apostrophes)) ||
        strspn(digits, G_CSET_DIGITS) != GROUP_SIZE) {
        return false;
    }
    *at = digits;
    return copy_digits(at, plain) > 0;
}

/* Spells the digits as C does. False if there are none. */
static bool copy_magnitude(const char **at, char mark, GString *plain)
{
    const bool starts_with_zero = **at == '0';
    size_t digits = copy_digits(at, plain);
    if (digits > 0 && digits <= GROUP_SIZE && !starts_with_zero) {
        while (copy_group(at, mark == '.' ? "," : ".", plain)) {
            digits += GROUP_SIZE;
        }
    }
    if (**at == mark) {
        ++*at;
        digits += copy_digits(at, g_string_append_c(plain, '.'));
    }
    if (digits > 0 && g_ascii_tolower(**at) == 'e' && !g_ascii_isalpha((*at)[1])) {
        const size_t length = (*at)[1] == '+' || (*at)[1] == '-' ? 2 : 1;
        g_string_append_len(plain, *at, (gssize)length);
        *at += length;
        return copy_digits(at, plain) > 0;
    }
    return digits > 0;
}

/* Letters, with at most one slash among them. */
static bool is_unit_word(const char *text)
{
    const char *at = text;
    while (g_unichar_isalpha(g_utf8_get_char(at)) || (at > text && at == strchr(text, '/'))) {
        at = g_utf8_next_char(at);
    }
    return (at > text && !*at && at - text <= LONGEST_UNIT) || strcmp(text, "×") == 0;
}

/* Sets the numeral's unit, which may point into the text. */
static Measure read_with(const char *at, char mark, LocaleNumber *numeral)
{
    /* Accountants put a loss in brackets. */
    const bool is_bracketed = *at == '(';
    at += is_bracketed || *at == '+';
    bool is_negative = accept(&at, minuses) != NULL;
    const char *sign = accept(&at, signs);
    accept(&at, spaces);
    is_negative = is_negative || (sign && accept(&at, minuses));

    if (!g_ascii_isdigit(*at) && *at != mark) {
        return unmeasured();
    }
    g_autoptr(GString) plain = g_string_new(is_negative || is_bracketed ? "-" : "");
    const bool has_digits = copy_magnitude(&at, mark, plain);

    const bool has_space = accept(&at, spaces) != NULL;
    sign = sign ? sign : accept(&at, signs);
    const bool has_word = has_digits && !sign && !is_bracketed && is_unit_word(at);
    const bool is_whole = has_word || strcmp(at, is_bracketed ? ")" : "") == 0;
    const double value = has_digits && is_whole ? g_ascii_strtod(plain->str, NULL) : INFINITY;
    if (fabs(value) > largest) {
        return unmeasured();
    }
    numeral->unit = has_word ? at : sign;
    numeral->is_unit_attached = has_word && !has_space;
    return measured(value + 0.0);
}

/*
 * Most numbers are a few digits, perhaps with a point. Both those and the power of ten are exact
 * as doubles, so their quotient is what strtod gives. False for any other text.
 */
static bool read_plain(const char *text, LocaleNumber *numeral)
{
    const char *point = NULL;
    const char *at = text;
    double digits = 0;
    double scale = 1;
    for (; at - text < DBL_DIG && (g_ascii_isdigit(*at) || (*at == '.' && !point && at > text));
         at++) {
        if (*at == '.') {
            point = at;
        } else {
            digits = digits * 10 + (*at - '0');
            scale *= point ? 10 : 1;
        }
    }
    if (*at || at == text) {
        return false;
    }
    const bool may_be_grouped =
        point && at - point == 1 + GROUP_SIZE && point - text <= GROUP_SIZE && *text != '0';
    *numeral =
        (LocaleNumber){measured(digits / scale),
                       .with_comma = !point || may_be_grouped ? measured(digits) : unmeasured()};
    return true;
}

LocaleNumber locale_number_parse_with_unit(const char *text)
{
    LocaleNumber numeral = {0};
    if (read_plain(text, &numeral)) {
        return numeral;
    }
    numeral.with_point = read_with(text, '.', &numeral);
    numeral.with_comma = read_with(text, ',', &numeral);
    return numeral;
}

LocaleNumber locale_number_parse(const char *text)
{
    const LocaleNumber numeral = locale_number_parse_with_unit(text);
    return !numeral.unit || locale_number_is_sign(numeral.unit) ? numeral : (LocaleNumber){0};
}

Measure locale_number_bounded(double number)
{
    return fabs(number) <= largest ? measured(number) : unmeasured();
}

bool locale_number_is_sign(const char *unit)
{
    return unit && g_strv_contains(signs, unit);
}

bool locale_number_is_ambiguous(const LocaleNumber *numeral)
{
    return numeral->with_point.present && numeral->with_comma.present &&
           numeral->with_point.value != numeral->with_comma.value;
}

DecimalMark locale_number_mark(const LocaleNumber *numeral)
{
    if (numeral->with_point.present == numeral->with_comma.present) {
        return MARK_UNKNOWN;
    }
    return numeral->with_point.present ? MARK_POINT : MARK_COMMA;
}

Measure locale_number_value(const LocaleNumber *numeral, DecimalMark mark)
{
    mark = locale_number_is_ambiguous(numeral) ? mark : locale_number_mark(numeral);
    return mark == MARK_COMMA ? numeral->with_comma : numeral->with_point;
}
