<testsuite tests="3" failures="2"><testcase name="adds"/></testsuite>
