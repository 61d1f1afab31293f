#include "sanitize/keys.h"

#include "sanitize/placeholder.h"
#include "sanitize/prose.h"

#include <string.h>

/* Before "key" or "token", these make it no secret. */
static const char public_qualifiers[] =
    "answer benchmark bos cache case cancellation cls column config end eos eot expected filter "
    "first foreign group has hash id idempotency issue last lookup map mask max metric min missing "
    "model next pad page partition per primary project prompt public result routing row run score "
    "sep sort start stop suite task test unexpected unique unk";

/* The first row that fits counts. `before` lists the words that may come before the last. */
static const struct {
    const char *before; /* NULL for any, and "-" for none */
    const char *last;
    KeyKind kind;
} kinds[] = {
    {NULL, "hostname computername machinename userdomain", KEY_HOST},
    {"- env", "host", KEY_HOST},
    {"computer host machine", "name", KEY_HOST},
    {PLACEHOLDER, "user", KEY_OTHER},
    {NULL, "actor author committer login logname requestedfor user username", KEY_USER},
    {"actor author committer login user", "name", KEY_USER},
    {"- env", "pwd oldpwd", KEY_FOLDER},
    {NULL, "basedir cwd dir directory folder home rootdir tmpdir workdir workspace", KEY_FOLDER},
    {public_qualifiers, "key token", KEY_OTHER},
    {"-", "key pass", KEY_OTHER},
    {"-", "auth token", KEY_TOKEN},
    {"admin db ftp keystore mail mysql proxy redis smtp ssh store", "pass", KEY_SECRET},
    {"key secret", "base id", KEY_TOKEN},
    {NULL,
     "accesskey accesstoken apikey apitoken auth authorization authtoken cookie credential "
     "credentials key keypass passphrase passwd password pat pgpassword privatekey pwd secret "
     "secretkey storepass token",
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

/* Some reports are a map from each test's name to its outcome. */
static bool names_test(Bytes key)
{
    return text_has_prefix(key.data, "test_") || g_strstr_len(key.data, (gssize)key.size, "::");
}

KeyKind key_kind(Bytes key)
{
    if (key.size > LONGEST_KEY || names_test(key) || memchr(key.data, '/', key.size)) {
        return KEY_OTHER;
    }
    const Bytes last = key_last_word(key);
    Bytes rest = prose_between(key.data, last.data);
    while (rest.size > 0 && !g_ascii_isalnum(rest.data[rest.size - 1])) {
        rest.size--;
    }
    const Bytes before = rest.size > 0 ? key_last_word(rest) : prose_whole("-");
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (prose_is_listed_in_any_case(last, kinds[i].last) &&
            (!kinds[i].before || prose_is_listed_in_any_case(before, kinds[i].before))) {
            return kinds[i].kind;
        }
    }
    return KEY_OTHER;
}
