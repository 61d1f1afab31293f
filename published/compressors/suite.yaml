# Four of Debian's compressors, at their default levels.
schema_version: suite/1.0
timeout: 20

subjects:
  - {name: gzip, command: [gzip]}
  - {name: bzip2, command: [bzip2]}
  - {name: xz, command: [xz, --threads=1]}
  - {name: zstd, command: [zstd, --single-thread, -q]}

x-shared:
  - &round-trip
    category: Round trip
    stdin: {file: input}
    checks: [{exit: 0}, {verify: [sh, -c, '{subject} -d <"$0" | cmp - input', "{output}"]}]
  - &damage
    category: Damaged input
    args: [-d]
    stdin: {file: damaged}
    checks: [{error: true}]
  - &pack [sh, -c, 'seq 9999 | {subject} >packed']

tasks:
  - <<: *round-trip
    id: empty
    setup: [[touch, input]]
  - <<: *round-trip
    id: licences
    setup: [[sh, -c, cat /usr/share/common-licenses/* >input]]
    timed: {rounds: 7}
  - <<: *round-trip
    id: numbers
    setup: [[sh, -c, seq 50000 >input]]
    timed: {rounds: 7}
  - <<: *round-trip
    id: zeros
    setup: [[truncate, --size=2M, input]]
    timed: {rounds: 7}

  - <<: *damage
    id: cut-short
    setup: [*pack, [sh, -c, head -c -9 packed >damaged]]
  - <<: *damage
    id: bytes-changed
    setup: [*pack, [sh, -c, '{ head -c 99 packed; printf XY; tail -c +102 packed; } >damaged']]
  - <<: *damage
    id: trailing-garbage
    setup: [*pack, [sh, -c, '{ cat packed; echo some trailing text; } >damaged']]

  - id: joined-streams
    category: Behaviour
    setup: [*pack, [sh, -c, cat packed packed >joined]]
    args: [-d]
    stdin: {file: joined}
    checks: [{exit: 0}, {verify: [sh, -c, '{ seq 9999; seq 9999; } | cmp - "$0"', "{output}"]}]
  - id: ignores-the-date
    category: Behaviour
    setup: [[sh, -c, 'seq 99 >input; {subject} -c input >today; touch -d 2001-01-01 input']]
    args: [-c, input]
    checks: [{exit: 0}, {verify: [cmp, today, "{output}"]}]
  - id: noise-barely-grows
    description: By less than 0.1%.
    category: Behaviour
    setup: [[sh, -c, head -c 200000 /dev/urandom >input]]
    stdin: {file: input}
    checks: [{exit: 0}, {verify: [sh, -c, 'test $(wc -c <"$0") -lt 200200', "{output}"]}]
  - id: lists-contents
    category: Behaviour
    setup: [*pack]
    args: [--list, packed]
    checks: [{exit: 0}, {contains: packed}]
    for: {bzip2: {unsupported: it has no --list}}
