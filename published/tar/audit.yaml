# GNU tar. Appending is not idempotent, and is not meant to be: the verdict is REJECT.
schema_version: audit/1.0
runs: 2
subject:
  name: GNU tar
  command: [tar, --file=archive.tar, --mtime=@0]
setup:
  - [sh, -c, echo one >a; echo two >b]
  - {args: [--create, a]}
  - [rm, a]
commands:
  - {name: list, purity: read-only, args: [--list, --verbose]}
  - {name: print, purity: read-only, args: [--extract, --to-stdout]}
  - {name: extract, purity: mutating, args: [--extract]}
  - {name: create, purity: mutating, args: [--create, b]}
  - {name: append, purity: mutating, args: [--append, b]}
