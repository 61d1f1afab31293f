<testsuite name="shapes">
  <testcase classname="org.example.Circle" name="area" time="0.5"/>
</testsuite>
