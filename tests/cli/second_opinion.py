"""usage: second_opinion.py FILE...

Holds report-validate against python3-jsonschema: our schemas must be sound, and both must give
the same verdict for each file under each of them, and under a schema.json beside the file.
Neither asserts "format", for which Python would need further packages.
"""
import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema

if not hasattr(jsonschema, "Draft202012Validator"):
    print("needs python3-jsonschema 4.0 or later")
    sys.exit(77)
from jsonschema import Draft202012Validator, RefResolver

SCHEMAS = sorted(Path(os.environ["ROOT"], "schema").glob("*.schema.json"))


def load(path):
    return json.loads(path.read_bytes(), parse_constant=lambda _: None)


def our_faults(schema, files):
    command = ["report-validate", "--format=json", "--max-errors=1000000", "--schema", schema]
    listed = json.loads(subprocess.run(command + files, stdout=subprocess.PIPE).stdout)
    return [fault for fault in listed["diagnostics"] if fault["severity"] == "error"]


def compare(schema, files):
    """Returns how many verdicts it compared."""
    faults = our_faults(schema, files)
    if any(fault["rule"].startswith("schema-") for fault in faults):
        assert schema not in SCHEMAS, faults
        return 0  # Python would hang or crash on it.
    refused = {fault["file"] for fault in faults}
    # Python forgives what we name as a fault of the file itself, such as a duplicate key.
    broken = {fault["file"] for fault in faults if fault["rule"].startswith(("file-", "json-"))}
    sound = [file for file in files if str(file) not in broken]

    content = load(schema)
    Draft202012Validator.check_schema(content)
    validator = Draft202012Validator(content, resolver=RefResolver(schema.as_uri(), content))
    for file in sound:
        assert validator.is_valid(load(file)) == (str(file) not in refused), (schema, file)
    return len(sound)


files = [Path(name).resolve() for name in sys.argv[1:]]
count = sum(compare(schema, files) for schema in SCHEMAS)
count += sum(compare(file, [file.with_name("input.json")]) for file in files
             if file.name == "schema.json")
assert count > 0
print(f"# python3-jsonschema agrees on {count} verdicts")
