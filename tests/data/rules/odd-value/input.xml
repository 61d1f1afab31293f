<testsuite><testcase name="adds" time="N/A"/></testsuite>
