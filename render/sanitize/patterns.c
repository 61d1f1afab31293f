/* Leaks that follow a known word. */
#include "sanitize/recognise.h"

#include <string.h>

enum {
    LONGEST_COMMAND = 1024
};

/* The rest of one command, up to some later word of it. */
#define WORDS "(?:\\.exe)?(?: [^\\r\\n|;&]*?)? "
#define PASSWORD                                                                                   \
    "(?:\\\\?'([^'\\\\\\r\\n]+)|\\\\?\"([^\"\\\\\\r\\n]+)|([^\\s'\"`\\\\$<-][^\\s'\"`\\\\]*))"
#define USER "([\\w.-]+)"

/* Each expression follows one of the words. The group that it captures is the leak. */
static const struct {
    enum {
        FINDS_PASSWORD,
        FINDS_USER
    } finds;
    const char *words;
    const char *expression;
} patterns[] = {
    {FINDS_PASSWORD,
     "7z 7za mariadb mariadbdump mysql mysqladmin mysqlcheck mysqldump mysqlimport mysqlpump "
     "mysqlsh mysqlslap rar unrar",
     "(?:-\\w+)?" WORDS "-p" PASSWORD},
    {FINDS_PASSWORD, "sshpass", "(?: -[ev])* -p ?" PASSWORD},
    {FINDS_PASSWORD, "SSHPASS SMBPASS", "=" PASSWORD},
    {FINDS_PASSWORD, "az buildah cf docker helm nerdctl oc oras podman skopeo",
     "(?: \\w+)? login" WORDS "-p[ =]" PASSWORD},
    {FINDS_PASSWORD, "cqlsh mongo mongodump mongoexport mongoimport mongorestore mongosh twine",
     WORDS "-p " PASSWORD},
    {FINDS_PASSWORD, "bcp ipmitool isql mosquitto_pub mosquitto_sub sqlcmd unzip zip",
     WORDS "-P ?" PASSWORD},
    {FINDS_PASSWORD, "redis valkey", "-(?:cli|benchmark)" WORDS "(?:-a|--pass) " PASSWORD},
    {FINDS_PASSWORD, "ldapadd ldapdelete ldapmodify ldapsearch ldapwhoami", WORDS "-w " PASSWORD},
    {FINDS_PASSWORD, "influx jarsigner keytool",
     WORDS "-(?:(?:src|dest)?(?:store|key)pass|password) " PASSWORD},
    {FINDS_PASSWORD, "openssl", WORDS "(?:-pass\\w* pass:|-k )" PASSWORD},
    {FINDS_PASSWORD, "curl",
     WORDS "(?:-[a-zA-Z]*[uU] ?|--(?:proxy-)?user[ =])['\"]?[\\w.@+-]*:" PASSWORD},
    {FINDS_PASSWORD, "rpcclient smbclient", WORDS "-U ?['\"]?[^\\s%]+%" PASSWORD},
    {FINDS_PASSWORD, "lftp", WORDS "-u ['\"]?[^\\s,]+," PASSWORD},
    {FINDS_PASSWORD, "expdp impdp sqlldr sqlplus", "(?: -\\w+)* \\w+/([^\\s@'\"]+)"},
    {FINDS_PASSWORD, "htpasswd", " -\\w*b\\w*(?: \\S+){1,2} " PASSWORD},
    {FINDS_PASSWORD, "echo printf",
     "(?: -n)? " PASSWORD
     "\\\\?['\"]? ?\\| ?(?:sudo(?: -\\w)* -\\w*S|[^\\r\\n|;&]* --password-stdin)"},
    /* As XML has them, where it is not parsed: in an artifact, or within a message. */
    {FINDS_PASSWORD, "passphrase passwd password Password PASSWORD",
     "(?:>([^<\\s]+)</|['\"] value=['\"]([^'\"]+))"},
    {FINDS_USER, "2F 2f 5C 5c", "(?:home|Users)(?:%2[Ff]|%5[Cc])+" USER},
    {FINDS_USER, "fs", "/(?:[A-Z]:/)?(?:home|Users)/" USER}, /* Vite's /@fs/ */
};

/* From each word to its pattern's number, counting from 1. */
static GHashTable *index_words(void)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_auto(GStrv) words = g_strsplit(patterns[i].words, " ", -1);
        for (char **word = words; *word; word++) {
            g_hash_table_insert(index, g_strdup(*word), GSIZE_TO_POINTER(i + 1));
        }
    }
    return index;
}

/* Such a list becomes a command line. `places` gets the offset in `at` of each byte, and of the
 * end. */
static size_t join_words(const char *at, char line[LONGEST_COMMAND + 1],
                         size_t places[LONGEST_COMMAND + 1])
{
    size_t length = 0;
    size_t offset = 0;
    for (; at[offset] && length < LONGEST_COMMAND; length++) {
        const size_t separator = prose_list_separator(at + offset);
        line[length] = (char)(separator > 0 ? ' ' : at[offset]);
        places[length] = offset;
        offset += MAX(separator, 1);
    }
    line[length] = '\0';
    places[length] = offset;
    return length;
}

static Bytes capture(size_t number, const char *at)
{
    static GRegex *compiled[G_N_ELEMENTS(patterns)];
    if (!compiled[number]) {
        compiled[number] =
            g_regex_new(patterns[number].expression, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
    }
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;
    char line[LONGEST_COMMAND + 1];
    size_t places[LONGEST_COMMAND + 1];
    const size_t length = join_words(at, line, places);
    if (g_regex_match_full(compiled[number], line, (gssize)length, 0, 0, &match, NULL)) {
        g_match_info_fetch_pos(match, g_match_info_get_match_count(match) - 1, &start, &end);
    }
    const char *whole_end = at + places[end];
    while ((*whole_end & 0xC0) == 0x80) {
        whole_end++; /* the limit fell within a character */
    }
    return prose_between(at + places[start], whole_end);
}

PatternMatch patterns_read(const char *text, const char *at)
{
    static GHashTable *index;
    char word[sizeof "mosquitto_pub"];
    const bool is_escape = at > text && at[-1] == '%';
    size_t length = 0;
    for (; length < (is_escape ? strlen("2F") : sizeof word - 1) &&
           (g_ascii_isalnum(at[length]) || at[length] == '_');
         length++) {
        word[length] = at[length];
    }
    word[length] = '\0';
    if (length < 2 || !prose_starts_word(text, at)) {
        return (PatternMatch){0};
    }
    index = index ? index : index_words();
    const size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(index, word));
    if (number == 0) {
        return (PatternMatch){0};
    }
    const PatternMatch match = {capture(number - 1, at + length),
                                patterns[number - 1].finds == FINDS_USER};
    const bool is_leak = match.is_home
                             ? match.found.size > 0 && user_name_in(match.found).size > 0
                             : secret_is_value(KEY_SECRET, match.found) && *match.found.data != '$';
    return is_leak ? match : (PatternMatch){0};
}
