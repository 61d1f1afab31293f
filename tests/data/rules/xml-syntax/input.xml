<testsuite>
  <testcase name="a" name="b"/>
</testsuite>
