<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="Circle" time="0.001963" disabled="0" errors="0" tests="2" failures="0" skipped="0" hostname="localhost">
		<testcase name="area" time="0.000577" classname="test"/>
		<testsuite name="edge" time="0.000396" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="localhost">
			<testcase name="area" time="0.000251" classname="test"/>
		</testsuite>
	</testsuite>
	<testsuite name="Square" time="0.001262" disabled="0" errors="0" tests="3" failures="2" skipped="2" hostname="localhost">
		<testcase name="area" time="0.000733" classname="test" failure="wrong">
			<failure type="testCodeFailure" message="wrong"></failure>
		</testcase>
		<testcase name="later" time="0.000081" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
		<testcase name="soon" time="0.000122" classname="test" failure="not yet">
			<skipped type="todo" message="true"/>
			<failure type="testCodeFailure" message="not yet"></failure>
		</testcase>
	</testsuite>
	<testsuite name="Oval" time="0.000167" disabled="0" errors="0" tests="1" failures="1" skipped="0" hostname="localhost">
		<testcase name="area" time="0.000000" classname="test" failure="test did not finish before its parent and was cancelled">
			<failure type="cancelledByParent" message="test did not finish before its parent and was cancelled"></failure>
		</testcase>
	</testsuite>
	<testsuite name="parent" time="0.000525" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="localhost">
		<testcase name="child" time="0.000189" classname="test"/>
	</testsuite>
	<testcase name="slow" time="0.034134" classname="test" failure="test timed out after 20ms">
		<failure type="testTimeoutFailure" message="test timed out after 20ms"></failure>
	</testcase>
	<!-- tests 9 -->
	<!-- suites 4 -->
	<!-- pass 3 -->
	<!-- fail 2 -->
	<!-- cancelled 2 -->
	<!-- skipped 1 -->
	<!-- todo 1 -->
	<!-- duration_ms 338.324528 -->
</testsuites>
