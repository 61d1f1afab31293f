/* JUnit XML, in its many dialects. Its cases are counted; its suites' totals are not consulted. */
#include "formats/format.h"
#include "syntax/locale_number.h"
#include "syntax/xml.h"

#include <string.h>

enum {
    DEEPEST_SUITE = 256
};

typedef struct {
    const char *word;
    Status status;
} Sign;

/* A case's children, the gravest first. A flakyFailure is an attempt before the one that passed. */
static const Sign elements[] = {
    {"failure", STATUS_FAIL}, {"error", STATUS_ERROR}, {"skipped", STATUS_NOT_RUN}};

/* The `status` or `result` of a case that has no such child. */
static const Sign words[] = {
    {"notrun", STATUS_NOT_RUN},     {"disabled", STATUS_NOT_RUN}, {"skipped", STATUS_NOT_RUN},
    {"suppressed", STATUS_NOT_RUN}, {"pending", STATUS_NOT_RUN},  {"ignored", STATUS_NOT_RUN},
    {"untested", STATUS_NOT_RUN},   {"fail", STATUS_FAIL},        {"failed", STATUS_FAIL},
    {"failure", STATUS_FAIL},       {"error", STATUS_ERROR},
};

typedef struct {
    const xmlNode *element;
    const char *suite; /* the innermost that has a name */
    const char *time;
} TestElement;

typedef LIST(TestElement) TestElements;

/* A file that is cut off before its root might have been one, and must not be passed over. */
static bool detect_junit(const Source *source)
{
    const char *text = source->text.data;
    for (const char *at = text; (at = strchr(at, '<')); at++) {
        if (g_ascii_isalpha(at[1])) {
            return strstr(at, "<testsuite") || strstr(at, ":testsuite") || strstr(at, "<testcase");
        }
    }
    return true;
}

static const char *timestamp_of(Arena *arena, const xmlNode *element)
{
    const char *stamp = xml_attribute(arena, element, "timestamp");
    return stamp && g_pattern_match_simple("\?\?\?\?-\?\?-\?\?*", stamp) ? stamp : NULL;
}

static void find_cases(const ReadContext *reading, Run *run, const xmlNode *node, const char *suite,
                       size_t depth, TestElements *finds)
{
    Arena *arena = reading->arena;
    if (xml_is(node, "testcase")) {
        LIST_PUSH(arena, *finds, (TestElement){node, suite, xml_attribute(arena, node, "time")});
        return;
    }
    if (depth > DEEPEST_SUITE) {
        xml_report(reading->source, node, reading->diagnostics, RULE_XML_SYNTAX,
                   arena_printf(arena, "elements are nested more than %d deep", DEEPEST_SUITE));
        return;
    }
    const char *name = xml_is(node, "testsuite") ? xml_attribute(arena, node, "name") : NULL;
    /* CTest's word for a build without a name. */
    suite = name && !text_equal(name, "(empty)") ? bounded_name(arena, name) : suite;
    if (!run->time) {
        run->time = timestamp_of(arena, node);
    }
    for (const xmlNode *child = node->children; child; child = child->next) {
        if (child->type == XML_ELEMENT_NODE) {
            find_cases(reading, run, child, suite, depth + 1, finds);
        }
    }
}

static Status status_of(Arena *arena, const xmlNode *test, const char **message)
{
    for (const Sign *sign = elements; sign < elements + G_N_ELEMENTS(elements); sign++) {
        for (const xmlNode *child = test->children; child; child = child->next) {
            if (xml_is(child, sign->word)) {
                *message = xml_attribute(arena, child, "message");
                *message = *message ? *message : xml_text(arena, child);
                return sign->status;
            }
        }
    }
    const char *status = xml_attribute(arena, test, "status");
    const char *result = xml_attribute(arena, test, "result");
    for (const Sign *sign = words; sign < words + G_N_ELEMENTS(words); sign++) {
        if ((status && g_ascii_strcasecmp(status, sign->word) == 0) ||
            (result && g_ascii_strcasecmp(result, sign->word) == 0)) {
            return sign->status;
        }
    }
    return STATUS_PASS;
}

/* "1,234" is a fraction, unless the file's other times show a decimal point. */
static Measure seconds_of(const ReadContext *reading, const TestElement *found, DecimalMark mark)
{
    if (!found->time || g_ascii_strcasecmp(found->time, "NaN") == 0) {
        return unmeasured();
    }
    const LocaleNumber numeral = locale_number_parse(found->time);
    const bool has_point = strchr(found->time, '.') != NULL;
    const Measure time =
        locale_number_value(&numeral, has_point || mark == MARK_POINT ? MARK_POINT : MARK_COMMA);
    if (!time.present) {
        xml_report(reading->source, found->element, reading->diagnostics, RULE_NUMBER_SYNTAX,
                   arena_printf(reading->arena, "the time \"%s\" is not a number of seconds",
                                found->time));
    }
    /* Some runners write -1 for a time that they did not take. */
    return time.value < 0 ? unmeasured() : time;
}

/* "Parser" for "org.example.Parser". NULL for a file's name or a sentence. */
static const char *simple_name(const char *class)
{
    const char *dot = class && !strchr(class, ' ') ? strrchr(class, '.') : NULL;
    return dot && (g_ascii_isupper(dot[1]) || g_str_has_prefix(dot, ".test_")) ? dot + 1 : NULL;
}

static void add_case(const ReadContext *reading, Run *run, const TestElement *found,
                     DecimalMark mark)
{
    Arena *arena = reading->arena;
    const char *name = xml_attribute(arena, found->element, "name");
    const char *class = xml_attribute(arena, found->element, "classname");
    Task test = {.name = name ? name : class ? class : "(unnamed)"};
    /* CTest repeats the name as the class, and names the suite after the platform. */
    const bool is_echo = text_equal(class, test.name);
    test.category = class && !is_echo ? class : found->suite;
    test.scope = is_echo ? NULL : test.category;
    test.brief = simple_name(test.scope);
    const char *message = NULL;
    const Status status = status_of(arena, found->element, &message);
    add_test(reading, run, test, status, seconds_of(reading, found, mark), message);
}

static void read_junit(const ReadContext *reading)
{
    const xmlNode *root = xml_parse(reading->arena, reading->source, reading->diagnostics);
    if (!root) {
        return;
    }
    Run *run = add_run(reading, (Run){.kind = RUN_TESTS});
    TestElements finds = {0};
    find_cases(reading, run, root, NULL, 0, &finds);

    DecimalMark mark = MARK_UNKNOWN;
    LIST_EACH (found, finds) {
        mark = found->time && strchr(found->time, '.') && !strchr(found->time, ',') ? MARK_POINT
                                                                                    : mark;
    }
    LIST_EACH (found, finds) {
        add_case(reading, run, found, mark);
    }
}

const Format junit_format = {
    .id = "junit",
    .kind = "JUnit XML report",
    .syntax = SYNTAX_XML,
    .suffixes = {".xml"},
    .detect = detect_junit,
    .is_partial = true,
    .read = read_junit,
};
