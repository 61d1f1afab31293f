# Run this with: report-run THIS-FILE -o results
schema_version: suite/1.0
timeout: 10                # seconds for each task

subjects:                  # commands are lists of words, and no shell sees them
  - name: as-text
    command: [sort]
    env: {LC_ALL: C}
  - name: as-numbers
    command: [sort, -n]
    env: {LC_ALL: C}
  # - name: server
  #   mcp: [node, "{suite}/server.js"]
  # - name: released
  #   command: ["{checkout}/build/tool"]
  #   git: {repo: ., ref: v1.0, build: [make]}

tasks:                     # each runs in a fresh folder
  - id: digits
    stdin: "3\n1\n2\n"
    checks: [{exit: 0}, {matches: '^1\n2\n3$'}]

  - id: tens               # as-text fails this one
    stdin: "10\n9\n"
    checks: [{exit: 0}, {matches: '^9\n10$'}]

  - id: file
    setup: [[sh, -c, seq 99999 -1 10000 >numbers.txt]]
    args: [numbers.txt, -o, sorted.txt]
    checks: [{verify: [sh, -c, seq 10000 99999 | cmp - sorted.txt]}]
    artifacts: [sorted.txt]
    timed: {warmup: 1, rounds: 5}
