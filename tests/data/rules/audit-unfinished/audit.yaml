schema_version: audit/1.0
pause: 0
subject: {command: [sh, -c]}
commands: [{name: show, purity: read-only, args: [exit 3]}]
