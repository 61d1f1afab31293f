<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="ok" time="0.001099" classname="test"/>
	<testcase name="crash.test.js" time="0.308595" classname="test" failure="test failed">
		<failure type="testCodeFailure" message="test failed"></failure>
	</testcase>
	<!-- tests 2 -->
	<!-- suites 0 -->
	<!-- pass 1 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 321.200875 -->
</testsuites>
