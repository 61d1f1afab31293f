schema_version: audit/1.0
subject: {mcp: [s]}
state: {call: {name: a}, ignore: [/a/*]}
setup: [[p], {name: b}]
commands:
  - {name: c, args: {d: "{call2}"}, schema: {a: string}}
  - {name: c, purity: mutating, schema: {type: object, properties: {a: {$ref: "#"}}}, skip: x}
