# An arena. The model here is a script with invented answers: put your own in its place.
schema_version: suite/1.0
timeout: 120

x-model: &model [sh, -c, 'cat - "$1" | sh "$0"', "{suite}/model", "{feedback}"]
subjects:
  - {name: one shot, command: *model}
  - {name: three attempts, command: *model, attempts: 3}

x-judged: &judged
  checks: [{verify: [sh, "{suite}/verify", "{output}", "{suite}/cases/{task}"], timeout: 10}]
  artifacts: ["{output}"]
tasks:
  - {<<: *judged, id: sum, category: Tier 1,
     stdin: "Write only a sh script that prints the sum of its two arguments.\n"}
  - {<<: *judged, id: largest, category: Tier 2,
     stdin: "Write only a sh script that prints the largest of its arguments.\n"}
  - {<<: *judged, id: leap, category: Tier 3,
     stdin: "Write only a sh script that prints yes or no: is its argument a leap year?\n"}
