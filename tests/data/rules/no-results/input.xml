<testsuite tests="3"/>
