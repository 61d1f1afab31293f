<?xml version="1.0" encoding="UTF-8"?>
<Catch2TestRun name="v3" rng-seed="2233613817" xml-format-version="3" catch2-version="3.16.0">
  <TestCase name="Sums" filename="b.cpp" line="12">
    <BenchmarkResults name="sum 100" samples="10" resamples="1000" iterations="530" clockResolution="113.197" estimatedDuration="1.1289e+06">
      <!-- All values in nano seconds -->
      <mean value="65.543" lowerBound="65.0874" upperBound="65.9551" ci="0.95"/>
      <standardDeviation value="0.672291" lowerBound="0.489374" upperBound="0.925584" ci="0.95"/>
      <outliers variance="0.09" lowMild="0" lowSevere="0" highMild="0" highSevere="0"/>
    </BenchmarkResults>
    <Section name="large" filename="b.cpp" line="13">
      <BenchmarkResults name="the sum of ten thousand numbers, one after-the-other in a loop that is not unrolled 7" samples="10" resamples="1000" iterations="8" clockResolution="113.197" estimatedDuration="1.27104e+06">
        <!-- All values in nano seconds -->
        <mean value="155428" lowerBound="27877.5" upperBound="637276" ci="0.95"/>
        <standardDeviation value="316938" lowerBound="110315" upperBound="520139" ci="0.95"/>
        <outliers variance="0.899696" lowMild="0" lowSevere="0" highMild="0" highSevere="2"/>
      </BenchmarkResults>
      <OverallResults successes="0" failures="0" expectedFailures="0" skipped="false"/>
    </Section>
    <OverallResult success="true" skips="0"/>
  </TestCase>
  <TestCase name="Other sums" filename="b.cpp" line="14">
    <BenchmarkResults name="sum 100" samples="10" resamples="1000" iterations="268" clockResolution="113.197" estimatedDuration="1.13364e+06">
      <!-- All values in nano seconds -->
      <mean value="64.2381" lowerBound="63.8425" upperBound="65.5466" ci="0.95"/>
      <standardDeviation value="1.0556" lowerBound="0.145103" upperBound="1.77064" ci="0.95"/>
      <outliers variance="0.09" lowMild="0" lowSevere="0" highMild="1" highSevere="1"/>
    </BenchmarkResults>
    <BenchmarkResults name="throws">
      <failed message="no input"/>
    </BenchmarkResults>
    <Exception filename="b.cpp" line="14">
      no input
    </Exception>
    <OverallResult success="false" skips="0"/>
  </TestCase>
  <TestCase name="Wrong" filename="b.cpp" line="15">
    <Expression success="false" type="REQUIRE" filename="b.cpp" line="15">
      <Original>
        sum(3)==4
      </Original>
      <Expanded>
        3 == 4
      </Expanded>
    </Expression>
    <OverallResult success="false" skips="0"/>
  </TestCase>
  <TestCase name="Skips" filename="b.cpp" line="17">
    <Skip filename="b.cpp" line="17">
      needs a GPU
    </Skip>
    <OverallResult success="true" skips="1"/>
  </TestCase>
  <OverallResults successes="1" failures="2" expectedFailures="0" skips="1"/>
  <OverallResultsCases successes="1" failures="2" expectedFailures="0" skips="1"/>
</Catch2TestRun>
