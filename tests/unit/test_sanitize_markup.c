#include "support_read.h"

#include "sanitize/sanitize.h"

static const struct {
    const char *text;
    const char *expected;
} cases[] = {
    /* XML. */
    {"<a hostname = 'zeus' b=`&lt;/tmp/x/caf&#xE9;.c&gt; &amp; zeus`/>",
     "<a hostname = 'redacted-host' b=`&lt;caf&#xE9;.c&gt; &amp; redacted-host`/>"},
    {"<a>at /tmp/a.c<![CDATA[&amp; C:\\Users\\Sam\\b.c]]><!-- /home/sam --></a>",
     "<a>at a.c<![CDATA[&amp; b.c]]><!-- ~ --></a>"},
    {"<a><property value=`zeus` name=`env.HOSTNAME`/><zeus>zeus</zeus></a>",
     "<a><property value=`redacted-host` name=`env.HOSTNAME`/><zeus>redacted-host</zeus></a>"},
    {"<a><testcase name=`/tmp/b/x`/><testcase name=`/tmp/a/x`/></a>",
     "<a><testcase name=`x~2`/><testcase name=`x`/></a>"},
    {"<?xml version=`1.0`?><?style /tmp/a.xsl?><!DOCTYPE a SYSTEM `/tmp/a.dtd`><a/>",
     "<?xml version=`1.0`?><?style a.xsl?><!DOCTYPE a SYSTEM `a.dtd`><a/>"},
    {"<a><!-- /tmp/a-/ --></a>", "<a><!-- a-  --></a>"},

    {"<a><property name=`user.name` value=`jodoe`/><testcase classname=`org.jodoe.A`>"
     "by jodoe</testcase></a>",
     "<a><property name=`user.name` value=`redacted-user`/><testcase classname=`org.jodoe.A`>"
     "by redacted-user</testcase></a>"},
    {"<a><property name=`env.HOST` value=`zeus`/><property name=`env.MAIL` value=`/var/mail/jo`/>"
     "<property name=`env.CI_COMMIT_AUTHOR` value=`Jo Doe &lt;jo@example.com&gt;`/></a>",
     "<a><property name=`env.HOST` value=`redacted-host`/>"
     "<property name=`env.MAIL` value=`redacted-user`/><property name=`env.CI_COMMIT_AUTHOR` "
     "value=`redacted-user-2 &lt;redacted-user@example.com&gt;`/></a>"},
    {"<a><property name=`env.DEPLOY_KEY` value=`x`/><property name=`db.password`>y</property></a>",
     "<a><property name=`env.DEPLOY_KEY` value=`redacted`/>"
     "<property name=`db.password`>redacted</property></a>"},
    {"<a><property name=`test_password` value=`1234`/><property name=`key` value=`fake1234`/>"
     "<property name=`test_key` value=`SHOP-123`/></a>",
     "<a><property name=`test_password` value=`redacted`/><property name=`key` value=`redacted`/>"
     "<property name=`test_key` value=`SHOP-123`/></a>"},
    {"<a><b hostname=`webkit`/><b hostname=`Mobile Chrome`/><b hostname=`edge-07`/></a>",
     "<a><b hostname=`webkit`/><b hostname=`Mobile Chrome`/><b hostname=`redacted-host`/></a>"},

    {"<a><property name=`user.name` value=`OFFICE\\LAB7$`/></a>",
     "<a><property name=`user.name` value=`OFFICE\\redacted-user$`/></a>"},

    /* Tables. */
    {"model,score,user,note\njodoe/x,1,jodoe,by jodoe\n",
     "model,score,user,note\njodoe/x,1,redacted-user,by redacted-user\n"},
    {"user,score,note\njodoe,1,by jodoe\n", "user,score,note\njodoe,1,by redacted-user\n"},
    {"hostname,note\nzeus,slow on zeus\n", "hostname,note\nredacted-host,slow on redacted-host\n"},
    {"name,x\r\n/tmp/a/m,1.50\r\n `/tmp/b/m` ,2\r\n`say ``/tmp/c```,3",
     "name,x\r\nm,1.50\r\n `m~2` ,2\r\n`say ``c```,3"},
    {"name;Hostname;x\nZo\xEB on zeus;zeus;1,5\nb;192.168.100.200;2\n",
     "name;Hostname;x\nZo\xEB on redacted-host-2;redacted-host-2;1,5\nb;redacted-host;2\n"},

    /* Go, and other text. */
    {"hostname: zeus\npkg: _/home/sam/src/a\nBenchmarkA/zeus-8 \t1\t2 ns/op\nok  "
     "\t_/home/sam/src/a\t1s\n",
     "hostname: redacted-host\npkg: _a\nBenchmarkA/redacted-host-8 \t1\t2 ns/op\nok  \t_a\t1s\n"},
    {"goos: linux\nBenchmarkRead//home/sam/a.bin-8 1 2 ns/op\n",
     "goos: linux\nBenchmarkRead/a.bin-8 1 2 ns/op\n"},
    {"hostname: op\nBenchmarkA-8 100 2 ns/op on op\n",
     "hostname: redacted-host\nBenchmarkA-8 100 2 ns/op on redacted-host\n"},
    {"USER=jodoe\nAuthor: Sam Ple <x>\nerror: jodoe and Sam Ple\n",
     "USER=redacted-user\nAuthor: redacted-user-2 <x>\nerror: redacted-user and redacted-user-2\n"},
    {"wrote /tmp/pytest-of-jodoe/pytest-0/a as jodoe\n", "wrote a as redacted-user\n"},
    {"Wrote /tmp/a.txt, at last\n", "Wrote a.txt, at last\n"},
};

static const Sanitizer *sanitizer_for(const Source *source)
{
    return sanitizer_new(test_arena, &(SanitizeOptions){0}, &(Sources){&source, 1, 1},
                         test_diagnostics);
}

START_TEST(only_the_leaks_change)
{
    const Source *source = source_of("in", cases[_i].text);
    const Source *clean = source_of("in", cases[_i].expected);
    const Sanitizer *sanitizer = sanitizer_for(source);
    ck_assert_str_eq(sanitize_source(sanitizer, source).data, clean->raw.data);
    ck_assert(sanitize_check(sanitizer_for(clean), clean, test_diagnostics));
    ck_assert(!sanitize_check(sanitizer, source, test_diagnostics));
}
END_TEST

START_TEST(a_leak_has_its_place)
{
    const Source *source = source_of("in", "<a>\n&lt; /tmp/a.c</a>");
    sanitize_check(sanitizer_for(source), source, test_diagnostics);
    ck_assert_str_eq(printed_diagnostics(), "in:2:6: error: a local path: /tmp/a.c [local-path]\n");
}
END_TEST

START_TEST(broken_xml_is_refused)
{
    ck_assert_ptr_null(sanitizer_for(source_of("in", "<a b=`/tmp/a>")));
}
END_TEST

/* A bundle of an earlier release may hold any of these. */
static const char *const newly_found[] = {
    "<a><entry key='hostname' value='zeus'/></a>",
    "<a><env name='HOSTNAME'>zeus</env></a>",
    "<a><property name='user.name' value='jodoe'/></a>",
    "<a>at /workspaces/shop, password=fake</a>",
    "hostname,zeus\n\nname,a,b\nx,1,2\ny,1,2\n",
};

START_TEST(the_first_rules_find_no_more_than_they_did)
{
    const Source *source = source_of("in", newly_found[_i]);
    for (int is_first = 0; is_first < 2; is_first++) {
        const Sanitizer *sanitizer = sanitizer_new(
            test_arena,
            &(SanitizeOptions){.edition = is_first ? EDITION_PATHS_AND_HOSTS : EDITION_LATEST},
            &(Sources){&source, 1, 1}, test_diagnostics);
        ck_assert_int_eq(sanitize_check(sanitizer, source, test_diagnostics), is_first);
    }
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_first_rules_find_no_more_than_they_did, 0,
                        G_N_ELEMENTS(newly_found));
    tcase_add_loop_test(tests, only_the_leaks_change, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, a_leak_has_its_place);
    tcase_add_test(tests, broken_xml_is_refused);
    return true;
}
