<testsuite><testcase name="a" time="soon"/></testsuite>
