<?xml version="1.0"?>
<!DOCTYPE testsuite SYSTEM "/opt/a/j.dtd">
<?style /home/sam/a.css?><!-- /tmp/a-/b- -->
<testsuite hostname="zeus" name='/opt/a/x'><property name="env.HOSTNAME" value="hera-2"/>
<testcase name="/opt/b/x" file="&#47;home/sam/a&amp;b.py"><failure><![CDATA[at /tmp/a]/b] on zeus]]></failure></testcase>
</testsuite>
