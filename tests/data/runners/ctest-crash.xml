<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="9"
	failures="3"
	disabled="1"
	skipped="4"
	hostname=""
	time="0"
	timestamp="2026-12-25T20:58:17"
	>
	<testcase name="passes" classname="passes" time="0.00391132" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="fails" classname="fails" time="0.00437313" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="crashes" classname="crashes" time="0.00366214" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="hangs" classname="hangs" time="0.206616" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="missing" classname="missing" time="0" status="notrun">
		<skipped message="Unable to find executable"/>
		<system-out></system-out>
	</testcase>
	<testcase name="skips" classname="skips" time="0.00489869" status="notrun">
		<skipped message="SKIP_RETURN_CODE=77"/>
		<system-out></system-out>
	</testcase>
	<testcase name="disabled" classname="disabled" time="0" status="disabled">
		<system-out></system-out>
	</testcase>
	<testcase name="needs_file" classname="needs_file" time="0" status="notrun">
		<skipped message="Required Files Missing"/>
		<system-out></system-out>
	</testcase>
	<testcase name="needs_setup" classname="needs_setup" time="0" status="notrun">
		<skipped message="Fixture dependency failed"/>
		<system-out></system-out>
	</testcase>
</testsuite>
