<testsuite name="org.jodoe.A" hostname="webkit">
<property name="user.name" value="jodoe"/><property name="env.API_TOKEN" value="fake123"/>
<property name="basedir" value="/proj/shop"/><property name="env.HOST" value="zeus"/>
<testcase name="a[/tmp/pytest-of-jodoe]"><system-out>USER=ann Author: Jo Doe &lt;jo@example.com>
x://app:fake@10.0.0.5/ password=fake Bearer fake1234 /proj/shop/a /home/ann/a https://example.com/ann
</system-out></testcase></testsuite>
