/* Secrets and addresses in running text. Every token here is a prefix and a run of one letter. */
#include "support_read.h"

#include "sanitize/sanitize.h"

static const struct {
    const char *text;
    const char *expected;
} secrets[] = {
    {"postgres://app:fake@db.example/x", "postgres://redacted@db.example/x"},
    {"redis://:fake@db.example", "redis://redacted@db.example"},
    {"amqp://app:f/a@ke@mq.example/a@b", "amqp://redacted@mq.example/a@b"},
    {"https://example.com/?id=1&access_token=fake&x=2",
     "https://example.com/?id=1&access_token=redacted&x=2"},
    {"jdbc:sqlserver://db.example;password=fake;a=1",
     "jdbc:sqlserver://db.example;password=redacted;a=1"},
    {"java -Dsonar.token=fake --password=fake x",
     "java -Dsonar.token=redacted --password=redacted x"},
    {"AWS_SECRET_ACCESS_KEY=fa/ke PGPASSWORD=123456",
     "AWS_SECRET_ACCESS_KEY=redacted PGPASSWORD=redacted"},
    {"{'api_key': 'a fake', \\\"secret\\\":\\\"fake\\\"}",
     "{'api_key': 'redacted', \\\"secret\\\":\\\"redacted\\\"}"},
    {"API_TOKEN: fake, password: fake123", "API_TOKEN: redacted, password: redacted"},
    {"Authorization: Basic fakefake==", "Authorization: Basic redacted"},
    {"sent Bearer fake1234.fake", "sent Bearer redacted"},
    {"DB_PASSWORD_PROD=fake API_KEY_2=fake1234 TEST_TOKEN=fake",
     "DB_PASSWORD_PROD=redacted API_KEY_2=redacted TEST_TOKEN=redacted"},
    {"curl -u app:fake12 --token fake34 --password 'a fake' -H \"X-Api-Key: fake\"",
     "curl -u app:redacted --token redacted --password 'redacted' -H \"X-Api-Key: redacted\""},
    {"Cookie: a=fake1; b=fake; then", "Cookie: redacted; then"},
    {"db:\n  password: fake\nok", "db:\n  password: redacted\nok"},
    {"open app:fake@tcp(db.example)/x", "open app:redacted@tcp(db.example)/x"},
};

static const char *const harmless[] = {
    "Unexpected token: comma",
    "wrong password: try again",
    "use --password to log in, or --token --help; docker run -u 1000:1000; sort --key 2",
    "PASSWORD_MIN_LENGTH=12 TOKEN_TYPE=oauth2x TEST_KEY=SHOP-123 TOKEN_BUCKET=small",
    "token = lexer.next(); if (password == other)",
    "max_tokens=100 key=a sort_key=name token=5 password=*** secret=${SECRET}",
    "http://localhost:8080/a@b ssh://git@example.com/a.git",
    "npm_config_cache sk-learn hf_hub_download Bearer token",
    "git@example.com:a/b.git left-pad@1.3.0 icon@2x.png run@main.js Object@1b6d3586",
    "127.0.0.1 8.8.8.8 172.32.0.1 10.0.19041.1 1.10.0.0.1 curand==10.3.9.90 fe80 face:",
};

static const char *const token_prefixes[] = {"ghp_",    "github_pat_", "glpat-", "xoxb-",
                                             "sk-ant-", "sk_live_",    "AKIA",   "AIza",
                                             "hf_",     "npm_",        "eyJ"};

/* Invented. The first two editions of the rules find none of these. */
static const struct {
    const char *text;
    const char *expected;
} later_finds[] = {
    {"ask k.roe+ci@mail.corp-x.net.", "ask redacted@example.invalid."},
    {"Jo <o'brien@corp-x.co.uk>, josé@corp-x.es",
     "Jo <redacted@example.invalid>, redacted@example.invalid"},
    {"mailto:123+jo@users.corp-x.com", "mailto:redacted@example.invalid"},
    {"to 10.0.0.5:5432, 172.16.3.4 and 192.168.0.7.",
     "to redacted-address:5432, redacted-address and redacted-address."},
    {"http://[fd00::7]:80/ fe80::1: down", "http://[redacted-address]:80/ redacted-address: down"},
    {"on ip-10-0-3-17.ec2.internal", "on redacted-address.ec2.internal"},
    {"BM_read//home/jodoe/a.bin", "BM_read/a.bin"},
    {"BM_read//tmp/build-7/a.bin", "BM_read/a.bin"},
    {"BM_read/home/jodoe/a.bin", "BM_read/a.bin"},
    {"read_/Users/jodoe/in/a.bin", "read_/a.bin"},
    {"../../home/jodoe/lib/a.py:3", "../../a.py:3"},
    {"skip **/home/jodoe/**", "skip **/**"},
    {"in /proj/sam/out", "in out"},
    {"http://h/x?file=/home/jodoe/a.js", "http://h/x?file=a.js"},
    {"http://h/@fs/home/jodoe/a.js", "http://h/@fs/home/redacted-user/a.js"},
    {"open?p=%2Fhome%2Fjodoe%2Fa.js", "open?p=%2Fhome%2Fredacted-user%2Fa.js"},
    {"mysql -u app -pswordfish shop", "mysql -u app -predacted shop"},
    {"mysqldump -p'two words' shop", "mysqldump -p'redacted' shop"},
    {"sshpass -p swordfish ssh db", "sshpass -p redacted ssh db"},
    {"SSHPASS=swordfish sshpass -e ssh -p 2222 db", "SSHPASS=redacted sshpass -e ssh -p 2222 db"},
    {"docker login -u app -p swordfish hub", "docker login -u app -p redacted hub"},
    {"redis-cli -h db -a swordfish ping", "redis-cli -h db -a redacted ping"},
    {"sqlcmd -U sa -P swordfish", "sqlcmd -U sa -P redacted"},
    {"curl -su app:swordfish h", "curl -su app:redacted h"},
    {"openssl rsa -passin pass:swordfish", "openssl rsa -passin pass:redacted"},
    {"keytool -list -storepass swordfish", "keytool -list -storepass redacted"},
    {"echo swordfish | sudo -S true", "echo redacted | sudo -S true"},
};

static const char *const look_alikes[] = {
    "jo@example.com jo@mail.example.org ci@build.invalid git@github.com:a/b",
    "pass@1.stderr recall@10.mean left-pad@1.3.0 icon@2x.png run@main.js",
    "8.8.8.8 127.0.0.1 curand==10.3.9.90 version 10.2.0.4 2.10.0.0.1",
    "src/pages/home/header/a.tsx ../../home/components/a.js tests/home/login/a.py",
    "https://h/home/feed/today https://h/login?next=/home/feed",
    "mysql -P3306 -p shop; docker run -p 8080:80 app; ssh -p 2222 db; mysql -p$PASSWORD",
};

static const Sanitizer *sanitizer_for(const Source *source)
{
    return sanitizer_new(test_arena, &(SanitizeOptions){0}, &(Sources){&source, 1, 1},
                         test_diagnostics);
}

static const char *sanitized(const char *text)
{
    const Source *source = source_of("in.log", arena_printf(test_arena, "> %s\n", text));
    const Sanitizer *sanitizer = sanitizer_for(source);
    sanitize_warn(sanitizer, source, test_diagnostics);
    return g_strchomp(arena_strdup(test_arena, sanitize_source(sanitizer, source).data + 2));
}

START_TEST(a_secret_goes)
{
    ck_assert_str_eq(sanitized(secrets[_i].text), secrets[_i].expected);
    ck_assert_str_eq(sanitized(secrets[_i].expected), secrets[_i].expected);
    ck_assert_str_eq(printed_diagnostics(), "");
}
END_TEST

START_TEST(what_only_looks_private_stays_without_a_warning)
{
    ck_assert_str_eq(sanitized(harmless[_i]), harmless[_i]);
    ck_assert_str_eq(printed_diagnostics(), "");
}
END_TEST

static const char *filler(void)
{
    return arena_take(test_arena, g_strnfill(36, 'X'));
}

START_TEST(a_token_is_known_by_its_shape)
{
    const char *text = arena_printf(test_arena, "sent %s%s.", token_prefixes[_i], filler());
    ck_assert_str_eq(sanitized(text), "sent redacted.");
}
END_TEST

START_TEST(a_private_key_goes_with_all_its_lines)
{
    const char *label = "FAKE PRIVATE KEY-----";
    const char *cut_off = arena_printf(test_arena, "-----BEGIN %s\n%s", label, filler());
    ck_assert_str_eq(sanitized(arena_printf(test_arena, "%s\nXX\n-----END %s\nok", cut_off, label)),
                     "redacted\nok");
    ck_assert_str_eq(sanitized(arena_printf(test_arena, "%s\nok", cut_off)), "redacted\nok");
}
END_TEST

START_TEST(the_latest_rules_find_more)
{
    ck_assert_str_eq(sanitized(later_finds[_i].text), later_finds[_i].expected);
    ck_assert_str_eq(sanitized(later_finds[_i].expected), later_finds[_i].expected);
}
END_TEST

START_TEST(the_rules_of_an_earlier_bundle_do_not)
{
    const Source *source = source_of("in", later_finds[_i].text);
    const Sanitizer *sanitizer =
        sanitizer_new(test_arena, &(SanitizeOptions){.edition = EDITION_USERS_AND_SECRETS},
                      &(Sources){&source, 1, 1}, test_diagnostics);
    ck_assert(sanitize_check(sanitizer, source, test_diagnostics));
}
END_TEST

START_TEST(a_look_alike_stays)
{
    ck_assert_str_eq(sanitized(look_alikes[_i]), look_alikes[_i]);
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_secret_goes, 0, G_N_ELEMENTS(secrets));
    tcase_add_loop_test(tests, what_only_looks_private_stays_without_a_warning, 0,
                        G_N_ELEMENTS(harmless));
    tcase_add_loop_test(tests, a_token_is_known_by_its_shape, 0, G_N_ELEMENTS(token_prefixes));
    tcase_add_test(tests, a_private_key_goes_with_all_its_lines);
    tcase_add_loop_test(tests, the_latest_rules_find_more, 0, G_N_ELEMENTS(later_finds));
    tcase_add_loop_test(tests, the_rules_of_an_earlier_bundle_do_not, 0, G_N_ELEMENTS(later_finds));
    tcase_add_loop_test(tests, a_look_alike_stays, 0, G_N_ELEMENTS(look_alikes));
    return true;
}
