schema_version: audit/1.0
pause: 0
subject: {command: [echo]}
commands: [{name: save, purity: mutating}, {name: load, purity: read-only}]
