schema_version: suite/1.0
baseline: a
x-a: &a {command: ["{checkout}/a", 1.10], git: {ref: v1, build: [make]}, env: {A: b}}
subjects: [{<<: *a, name: a, attempts: 2}, {name: s, mcp: [s, "{dir}"]}]
tasks:
  - id: t
    stdin: |
      {{x}} {feedback}
    timed: {rounds: 2}
    checks: [{matches: "a+"}, {pointer: /a, equals: [0x1f]}, {verify: [v, "{output}"]}]
    for: {s: {calls: [{tool: a}, {tool: b, args: {c: "{call1:/a}"}}]}}
