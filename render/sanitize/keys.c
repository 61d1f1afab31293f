#include "sanitize/keys.h"

#include "sanitize/placeholder.h"
#include "sanitize/prose.h"

#include <string.h>

/* Before "key" or "token", these make it no secret. */
static const char key_qualifiers[] =
    "answer benchmark cache case column config expected filter first foreign group has hash id "
    "idempotency issue last lookup map max metric min missing model next partition per primary "
    "project public result routing row run score sort start suite task test unexpected unique";
static const char token_qualifiers[] =
    "bos cancellation cls end eos eot expected first has last mask max min missing next output pad "
    "page per prompt sep start stop unexpected unk";

/* After a secret's name, these say something about it. */
static const char attributes[] =
    "algorithm bits bytes class count dir enabled encoding env expiry field file format header "
    "label length limit method mode ms name path policy provider rate size timeout ttl type uri "
    "url "
    "version";

/* The first row that fits counts. `before` lists the words that may come before the last. */
static const struct {
    const char *before; /* NULL for any, and "-" for none */
    const char *last;
    KeyMeaning kind;
} kinds[] = {
    {NULL, "hostname computername machinename userdomain", KEY_HOST},
    {"- env", "host", KEY_HOST},
    {"computer host machine", "name", KEY_HOST},
    {PLACEHOLDER, "user", KEY_OTHER},
    {"sonar", "login", KEY_SECRET},
    {NULL, "actor author committer login logname requestedfor user username", KEY_USER},
    {"actor author committer login user", "name", KEY_USER},
    {"- env user", "home homedir homepath userprofile", KEY_HOME},
    {"- env", "pwd oldpwd", KEY_FOLDER},
    {NULL, "basedir cwd dir directory folder home rootdir tmpdir workdir workspace", KEY_FOLDER},
    {key_qualifiers, "key", KEY_OTHER},
    {token_qualifiers, "token", KEY_OTHER},
    {"-", "key pass", KEY_OTHER},
    {"-", "auth token", KEY_TOKEN},
    {"admin db ftp keystore mail mysql proxy redis smtp ssh store", "pass", KEY_SECRET},
    {"key secret", "base id", KEY_TOKEN},
    {NULL,
     "accesskey accesstoken apikey apitoken auth authorization authtoken cookie credential "
     "credentials key keypass passphrase passwd password pat pgpassword privatekey pwd secret "
     "secretkey secrets storepass token webhook",
     KEY_SECRET},
};

Bytes key_last_word(Bytes key)
{
    const char *end = key.data + key.size;
    const char *start = end;
    while (start > key.data && g_ascii_isalnum(start[-1])) {
        start--;
        if (start > key.data && g_ascii_isupper(*start) && g_ascii_islower(start[-1])) {
            break;
        }
    }
    return prose_between(start, end);
}

/* "task" for task_id. */
static Bytes without_last_word(Bytes key)
{
    Bytes rest = prose_between(key.data, key_last_word(key).data);
    while (rest.size > 0 && !g_ascii_isalnum(rest.data[rest.size - 1])) {
        rest.size--;
    }
    return rest;
}

static KeyMeaning look_up(Bytes key)
{
    /* The last is an attribute in HTML. */
    if (key.size > LONGEST_KEY || memchr(key.data, '/', key.size) ||
        prose_is_listed(key, "data-key")) {
        return KEY_OTHER;
    }
    const Bytes last = key_last_word(key);
    const Bytes rest = without_last_word(key);
    const Bytes before = rest.size > 0 ? key_last_word(rest) : prose_whole("-");
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (prose_is_listed_in_any_case(last, kinds[i].last) &&
            (!kinds[i].before || prose_is_listed_in_any_case(before, kinds[i].before))) {
            return kinds[i].kind;
        }
    }
    return KEY_OTHER;
}

KeyMeaning key_kind(Bytes key)
{
    /* Some reports are a map from each test's name to its outcome. */
    const bool names_test =
        text_has_prefix(key.data, "test_") || g_strstr_len(key.data, (gssize)key.size, "::");
    return names_test ? KEY_OTHER : look_up(key);
}

KeyMeaning key_kind_of_setting(Bytes key)
{
    if (prose_is_listed_in_any_case(key, "key env.key")) {
        return KEY_TOKEN;
    }
    const KeyMeaning kind = look_up(key);
    if (kind != KEY_OTHER || key.size > LONGEST_KEY ||
        prose_is_listed_in_any_case(key_last_word(key), attributes)) {
        return kind;
    }
    for (Bytes rest = key; (rest = without_last_word(rest)).size > 0;) {
        if (look_up(rest) >= KEY_SECRET) {
            const bool is_password =
                prose_is_listed_in_any_case(key_last_word(rest), "passphrase passwd password");
            return is_password ? KEY_SECRET : KEY_TOKEN;
        }
    }
    return KEY_OTHER;
}
