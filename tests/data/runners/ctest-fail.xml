<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="2"
	failures="1"
	disabled="0"
	skipped="0"
	hostname=""
	time="0"
	timestamp="2026-12-25T20:58:18"
	>
	<testcase name="passes" classname="passes" time="0.0130785" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="fails" classname="fails" time="0.00882137" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
</testsuite>
