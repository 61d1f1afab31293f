<testsuite>
  <testcase name="a">
</testsuite>
