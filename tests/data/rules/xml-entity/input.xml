<!DOCTYPE testsuite [
  <!ENTITY a "text">
]>
<testsuite name="&a;"/>
