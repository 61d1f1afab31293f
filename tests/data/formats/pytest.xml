<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="1" failures="1" skipped="1" tests="4" time="0.108" timestamp="2026-12-25T12:34:42.030850" hostname="redacted-host"><testcase classname="test_shapes.TestCircle" name="test_area" time="0.012" /><testcase classname="test_shapes.TestSquare" name="test_area" time="0.001"><failure message="assert (2 * 2) == 5">self = &lt;test_shapes.TestSquare object at 0x7f238d544e50&gt;

&gt;   def test_area(self): assert 2 * 2 == 5
E   assert (2 * 2) == 5

test_shapes.py:11: AssertionError</failure></testcase><testcase classname="test_shapes" name="test_plot" time="0.001"><skipped type="pytest.skip" message="needs a plotter">test_shapes.py:13: needs a plotter</skipped></testcase><testcase classname="test_shapes" name="test_draw" time="0.001"><error message="failed on setup with &quot;RuntimeError: no display&quot;">@pytest.fixture
    def broken():
&gt;       raise RuntimeError("no display")
E       RuntimeError: no display

test_shapes.py:5: RuntimeError</error></testcase></testsuite></testsuites>