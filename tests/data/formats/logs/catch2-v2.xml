<?xml version="1.0" encoding="UTF-8"?>
<Catch name="v2">
  <Group name="v2">
    <TestCase name="Sums" filename="b.cpp" line="12">
      <BenchmarkResults name="sum 100" samples="10" resamples="1000" iterations="908" clockResolution="99.4021" estimatedDuration="989720">
        <!--All values in nano seconds-->
        <mean value="71.9797" lowerBound="69.2655" upperBound="74.9986" ci="0.95"/>
        <standardDeviation value="4.7131" lowerBound="3.81218" upperBound="5.85684" ci="0.95"/>
        <outliers variance="0.185422" lowMild="0" lowSevere="0" highMild="0" highSevere="0"/>
      </BenchmarkResults>
      <Section name="large" filename="b.cpp" line="13">
        <BenchmarkResults name="the sum of ten thousand numbers, one after-the-other in a loop that is not unrolled 7" samples="10" resamples="1000" iterations="6" clockResolution="99.4021" estimatedDuration="1.09836e+06">
          <!--All values in nano seconds-->
          <mean value="6223.67" lowerBound="6020.68" upperBound="6633.95" ci="0.95"/>
          <standardDeviation value="413.29" lowerBound="52.5835" upperBound="533.035" ci="0.95"/>
          <outliers variance="0.185827" lowMild="0" lowSevere="0" highMild="0" highSevere="2"/>
        </BenchmarkResults>
        <OverallResults successes="0" failures="0" expectedFailures="0"/>
      </Section>
      <OverallResult success="true"/>
    </TestCase>
    <TestCase name="Other sums" filename="b.cpp" line="14">
      <BenchmarkResults name="sum 100" samples="10" resamples="1000" iterations="655" clockResolution="99.4021" estimatedDuration="989050">
        <!--All values in nano seconds-->
        <mean value="73.0296" lowerBound="72.0159" upperBound="74.0188" ci="0.95"/>
        <standardDeviation value="1.6077" lowerBound="1.21685" upperBound="2.14111" ci="0.95"/>
        <outliers variance="0.09" lowMild="0" lowSevere="0" highMild="0" highSevere="0"/>
      </BenchmarkResults>
      <BenchmarkResults name="throws">
        <failed message="no input"/>
      </BenchmarkResults>
      <OverallResult success="true"/>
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
      <OverallResult success="false"/>
    </TestCase>
    <OverallResults successes="1" failures="1" expectedFailures="0"/>
    <OverallResultsCases successes="2" failures="1" expectedFailures="0"/>
  </Group>
  <OverallResults successes="1" failures="1" expectedFailures="0"/>
  <OverallResultsCases successes="2" failures="1" expectedFailures="0"/>
</Catch>
