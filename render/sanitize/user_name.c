/* The names of people and of their accounts. */
#include "sanitize/recognise.h"

#include <string.h>

enum {
    LONGEST_USER_NAME = 64,
    MOST_NAME_WORDS = 5,
};

static const char generic_names[] =
    /* the accounts of systems, images and CI services */
    "admin administrator agent app appuser appveyor azureuser bamboo bench benchmark bot "
    "build buildbot builder "
    "builduser buildkite-agent centos ci circleci codespace containeradministrator daemon debian "
    "default deploy dev developer distiller docker ec2-user git github github-actions gitlab "
    "gitlab-runner gitpod go gradle guest jenkins jovyan linuxbrew maven mysql nobody node nonroot "
    "pi postgres public pwuser python redis root runner runneradmin sa semaphore service shared "
    "staff system teamcity test tester testuser travis ubuntu user username users vagrant vscode "
    "vssadministrator vsts vsts_azpcontainer web-flow worker www www-data "
    /* what is said in place of a name */
    "anonymous error fail failed false file me name nil no none null ok pass passed skipped true "
    "undefined unknown yes you";

static const char shared_homes[] =
    "cache data empty home homeless-shelter src temp tmp work workspace";

/* Where pytest, the JVM, mail, Spring Boot and id(1) write a name. */
static const struct {
    const char *before;
    const char *after;
} surroundings[] = {
    {"pytest-of-", ""},        {"hsperfdata_", ""},      {"/var/mail/", ""},
    {"/var/spool/mail/", ""},  {"started by ", " in /"}, {"started by ", " in C:"},
    {"started by ", " in D:"}, {"(", ") gid="},
};

/* One word, or a few that start and end as a person's name does. */
static bool has_name_syntax(Bytes name)
{
    size_t letters = 0;
    size_t words = 1;
    const char *last = name.data;
    for (const char *at = name.data; at < name.data + name.size; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (character < 0x80 && !g_ascii_isalnum(*at) && !prose_is_any(*at, " ._-'@~%+")) {
            return false;
        }
        letters += g_unichar_isalpha(character) != FALSE;
        words += *at == ' ';
        last = *at == ' ' ? at + 1 : last;
    }
    const bool is_quantity = g_ascii_isdigit(*name.data) && (words > 1 || letters <= strlen("ms"));
    const bool is_phrase = words > 1 && (g_ascii_islower(*name.data) || g_ascii_islower(*last));
    return letters > 0 && g_utf8_strlen(name.data, (gssize)name.size) > 1 &&
           words <= MOST_NAME_WORDS && !is_quantity && !is_phrase;
}

Bytes user_name_in(Bytes value)
{
    const char *end = memchr(value.data, '<', value.size);
    end = end ? end : value.data + value.size;
    end -= end > value.data && end[-1] == '$'; /* a machine's own account on Windows */
    const char *backslash = memchr(value.data, '\\', (size_t)(end - value.data));
    const Bytes name = prose_trim(backslash ? backslash + 1 : value.data, end);
    const bool is_name = name.size <= LONGEST_USER_NAME && has_name_syntax(name) &&
                         !g_strstr_len(name.data, (gssize)name.size, PLACEHOLDER) &&
                         !prose_is_listed_in_any_case(name, generic_names) &&
                         !host_name_is_browser(name);
    return is_name ? name : prose_between(end, end);
}

Bytes user_name_in_home(Bytes folder)
{
    const char *end = folder.data + folder.size;
    end -= folder.size > 0 && prose_is_any(end[-1], "/\\");
    const char *start = end;
    while (start > folder.data && !prose_is_any(start[-1], "/\\")) {
        start--;
    }
    const bool is_own = start > folder.data + strlen("C:\\") - (*folder.data == '/') &&
                        !prose_is_listed_in_any_case(prose_between(start, end), shared_homes);
    return prose_between(is_own ? start : end, end);
}

static Bytes read_login(const char *start)
{
    const char *end = start;
    while (end - start < LONGEST_USER_NAME &&
           (prose_is_word_character(end) ||
            (prose_is_any(*end, "._-") && prose_is_word_character(end + 1)))) {
        end = g_utf8_next_char(end);
    }
    return prose_between(start, end);
}

Bytes user_name_in_log(const char *at)
{
    char initials[G_N_ELEMENTS(surroundings) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(surroundings); i++) {
        initials[i] = *surroundings[i].before;
    }
    for (; (at = strpbrk(at, initials)); at++) {
        for (size_t i = 0; i < G_N_ELEMENTS(surroundings); i++) {
            const char *before = surroundings[i].before;
            if (*at == *before && text_has_prefix(at, before)) {
                const Bytes name = read_login(at + strlen(before));
                if (text_has_prefix(name.data + name.size, surroundings[i].after)) {
                    return name;
                }
            }
        }
    }
    return (Bytes){0};
}
