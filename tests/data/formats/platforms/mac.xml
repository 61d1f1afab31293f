<testsuite name="shapes">
  <testcase classname="org.example.Square" name="area"><error/></testcase>
  <testcase classname="org.example.Square" name="draw"/>
</testsuite>
