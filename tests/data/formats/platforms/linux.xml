<testsuite name="shapes">
  <testcase classname="org.example.Circle" name="area"/>
  <testcase classname="org.example.Square" name="area"/>
  <testcase classname="org.example.Square" name="draw"/>
</testsuite>
