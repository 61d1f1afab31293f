schema_version: suite/1.0
subjects: [{name: sh, command: [sh, -c]}]
tasks: [{id: log, args: ["echo ok; echo in /home/jo/bench"], artifacts: ["{output}"]}]
