<?xml version="1.0"?>
<?xml-stylesheet type="text/xsl" href="http://check.sourceforge.net/xml/check_unittest.xslt"?>
<testsuites xmlns="http://check.sourceforge.net/ns">
  <datetime>2026-12-25 20:56:12</datetime>
  <suite>
    <title>shapes</title>
    <test result="success">
      <path>.</path>
      <fn>t.c:4</fn>
      <id>area</id>
      <iteration>0</iteration>
      <duration>0.000010</duration>
      <description>circle</description>
      <message>Passed</message>
    </test>
    <test result="failure">
      <path>.</path>
      <fn>t.c:4</fn>
      <id>area</id>
      <iteration>1</iteration>
      <duration>-1.000000</duration>
      <description>circle</description>
      <message>Assertion &apos;_i &lt; 1&apos; failed: _i == 1, 1 == 1</message>
    </test>
    <test result="success">
      <path>.</path>
      <fn>t.c:5</fn>
      <id>name</id>
      <iteration>0</iteration>
      <duration>0.000009</duration>
      <description>circle</description>
      <message>Passed</message>
    </test>
    <test result="error">
      <path>.</path>
      <fn>t.c:6</fn>
      <id>crashes</id>
      <iteration>0</iteration>
      <duration>-1.000000</duration>
      <description>circle</description>
      <message>Received signal 6 (Aborted)</message>
    </test>
    <test result="error">
      <path>.</path>
      <fn>t.c:7</fn>
      <id>waits</id>
      <iteration>0</iteration>
      <duration>-1.000000</duration>
      <description>circle</description>
      <message>Test timeout expired</message>
    </test>
  </suite>
  <duration>0.320202</duration>
</testsuites>
