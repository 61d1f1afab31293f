<testsuite name="shapes">
  <testcase classname="org.example.Square" name="area" time="2"><failure/></testcase>
</testsuite>
