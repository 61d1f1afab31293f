schema_version: suite/1.0
subjects: [{name: new, command: [echo]}]
tasks: [{id: a}]
