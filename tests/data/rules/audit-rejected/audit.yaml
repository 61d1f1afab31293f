schema_version: audit/1.0
pause: 0
subject: {command: [sh, -c]}
commands: [{name: log, purity: mutating, args: [echo a >>log]}]
