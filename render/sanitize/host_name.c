/* The names of machines. */
#include "sanitize/recognise.h"

#include "sanitize/fields.h"

#include <string.h>

enum {
    LONGEST_HOST_NAME = 253
};

static const char host_keys[] = "hostname host_name computername machinename";

static const char anonymous_names[] =
    "localhost localhost.localdomain 127.0.0.1 0.0.0.0 ::1 local host hostname node unknown none "
    "null true false default latest lts current nodejs node.exe redacted file http https";

static const char common_words[] =
    "agent alpine api app arch backend bench benchmark box build builder cache ci client cloud "
    "compute container cpu data db debian desktop dev docker fedora frontend gpu home jenkins "
    "laptop linux mac macos main master mysql postgres primary prod proxy redis runner sandbox "
    "server service staging test tests ubuntu vm web windows work worker";

static const char browsers[] =
    "brave chrome chromium edge electron firefox msedge opera safari webkit";
static const char browser_qualifiers[] =
    "android beta canary dark desktop dev e2e google headed headless hidpi ios light microsoft "
    "mobile mozilla nightly stable tablet";

/* 20, v20.1.0, 22.0.0-nightly and 2026-11-02, but not 10.0.0.5 or 3f2a9c1b7d4e. */
static bool is_version_or_date(const char *name)
{
    const char *number = name + (*name == 'v');
    const size_t digits = strspn(number, G_CSET_DIGITS);
    if (digits == 0 || g_hostname_is_ip_address(name)) {
        return false;
    }
    return prose_consists_of(bytes_of_text(number), G_CSET_DIGITS "-:TZ+") ||
           (number[digits] == '.' && prose_is_any(number[digits + 1], G_CSET_DIGITS "x"));
}

static bool has_host_syntax(const char *name)
{
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        if (!g_unichar_isalnum(g_utf8_get_char(at)) && !prose_is_any(*at, "-._")) {
            return false;
        }
    }
    return true;
}

bool host_name_is_browser(Bytes name)
{
    bool has_browser = false;
    const char *end = name.data + name.size;
    for (const char *at = name.data; at < end; at++) {
        const char *start = at;
        while (at < end && !prose_is_any(*at, " -_")) {
            at++;
        }
        if (prose_is_listed_in_any_case(prose_between(start, at), browsers)) {
            has_browser = true;
        } else if (!prose_is_listed_in_any_case(prose_between(start, at), browser_qualifiers)) {
            return false;
        }
    }
    return has_browser;
}

static bool names_machine(const char *name)
{
    const Bytes word = bytes_of_text(name);
    return word.size >= 2 && word.size <= LONGEST_HOST_NAME && !strpbrk(name, "/\\~") &&
           !prose_consists_of(word, " -._?*") && !is_version_or_date(name) &&
           !prose_is_listed_in_any_case(word, anonymous_names) && !host_name_is_browser(word);
}

bool host_name_is_valid(const char *name)
{
    /* Compilers call their target the host. */
    const bool is_target =
        prose_is_listed((Bytes){name, strcspn(name, "-")}, "aarch64 arm64 x86_64");
    return has_host_syntax(name) && names_machine(name) && !is_target &&
           !format_words_contain(name);
}

bool host_name_is_common_word(const char *name)
{
    return prose_is_listed_in_any_case(bytes_of_text(name), common_words);
}

bool host_name_is_key(const char *key)
{
    return text_equal(key, "node") ||
           (strnlen(key, LONGEST_HOST_NAME) >= strlen("hostname") &&
            prose_is_listed_in_any_case((Bytes){key, strnlen(key, LONGEST_HOST_NAME)}, host_keys));
}

bool host_name_is_declared(const char *key, const char *value)
{
    /* A node may also be a test's id or a part of a graph. */
    return host_name_is_key(key) && names_machine(value) &&
           (!text_equal(key, "node") || has_host_syntax(value)) && !format_words_contain(value);
}

const char *host_name_short(Arena *arena, const char *name)
{
    const char *dot = strchr(name, '.');
    if (!dot) {
        return NULL;
    }
    const char *label = arena_strndup(arena, name, (size_t)(dot - name));
    const bool is_distinctive = strpbrk(label, "-" G_CSET_DIGITS) ||
                                prose_is_listed(bytes_of_text(dot), ".local .lan .localdomain");
    return is_distinctive && names_machine(label) ? label : NULL;
}
