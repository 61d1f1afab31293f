"""usage: validate.py SCHEMA-FOLDER REPORT...: our schemas, in python3-jsonschema."""
import json
import pathlib
import sys

import jsonschema

SCHEMAS = {"2.0": "run", "perf/1.0": "perf", None: "correctness-ab"}

folder = pathlib.Path(sys.argv[1]).resolve()
for path in sys.argv[2:]:
    report = json.loads(pathlib.Path(path).read_bytes())
    source = folder / (SCHEMAS[report.get("schema_version")] + ".schema.json")
    schema = json.loads(source.read_bytes())
    resolver = jsonschema.RefResolver(source.as_uri(), schema)
    jsonschema.Draft202012Validator(schema, resolver=resolver).validate(report)
