"""The benchmark's inputs: the sample reports where they are at hand, and invented ones."""
import csv
import hashlib
import json
import os
import pathlib
import random

ROOT = pathlib.Path(__file__).resolve().parents[2]
SAMPLES = pathlib.Path(os.environ.get("SAMPLES", ROOT / "../shared/data")).resolve() / "autocad-mcp"
EXAMPLE = ROOT / "published/example"
XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def write(path, value, **style):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, **style), encoding="utf-8")
    return path


def save(path, content):
    """A text becomes a file, and a dict of texts a folder."""
    if isinstance(content, dict):
        for name, text in content.items():
            save(path / name, text)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    return path


def size_of(content):
    return sum(map(size_of, content.values())) if isinstance(content, dict) else len(content.encode())


def review(folder):
    """A source review of nine projects."""
    if SAMPLES.is_dir():
        return SAMPLES / "source_review.json"
    data = json.loads((EXAMPLE / "source_review.json").read_bytes())
    data["projects"] = [
        {**data["projects"][0], "repository": f"example/project-{n}", "score": 95 - 7 * n}
        for n in range(9)
    ]
    for project in data["projects"]:
        del project["category_scores"]
    return write(folder / "review.json", data)


def published():
    """Eight reports of three kinds."""
    folder = SAMPLES / "published" if SAMPLES.is_dir() else EXAMPLE / "results/published"
    return sorted(folder.glob("*.json"))


def run_report(name, tasks, offset=0, artifacts=()):
    results = [
        {
            "task_id": f"task_{n:06}",
            "status": "pass" if (n + offset) % 7 else "fail",
            "score": 100.0 if (n + offset) % 7 else 0.0,
            "duration_ms": n % 977 + 0.25,
            "message": "" if (n + offset) % 7 else f"expected {n} entities, but found {n - 1}",
            "artifacts": list(artifacts) if n == 0 else [],
            "metrics": {"entities": n, "layers": n % 13},
            "stdout_summary": "",
            "stderr_summary": "",
        }
        for n in range(tasks)
    ]
    passed = sum(result["status"] == "pass" for result in results)
    return {
        "schema_version": "2.0",
        "adapter": name,
        "generated_at": "2026-01-02T03:04:05Z",
        "summary": {
            "attempted": tasks, "passed": passed, "supported": tasks, "unsupported": 0,
            "not_run": 0, "environment_blocked": 0, "coverage_percent": 100.0,
            "score": round(100 * passed / tasks, 2),
        },
        "results": results,
    }


def large_report(folder):
    """About 50 MB, indented as Python's runners write it."""
    return write(folder / "large.json", run_report("large", 166_000), indent=2)


def artifact(folder, mebibytes):
    """Returns a report, and its one artifact."""
    file = folder / f"artifacts-{mebibytes}/blob.bin"
    file.parent.mkdir(exist_ok=True)
    digest = hashlib.sha256()
    block = os.urandom(1 << 20)
    with file.open("wb") as out:
        for _ in range(mebibytes):
            out.write(block)
            digest.update(block)
    listed = [{"filename": file.name, "sha256": digest.hexdigest()}]
    return write(folder / f"artifact-{mebibytes}.json", run_report("a", 1, 1, listed)), file


def votes(folder, count, subjects):
    """One vote to a row, with a tie in five."""
    chance = random.Random(1)
    strengths = {f"model-{n:03}-instruct": chance.lognormvariate(0, 0.7) for n in range(subjects)}
    names = list(strengths)
    path = folder / "votes.csv"
    with path.open("w", encoding="utf-8") as out:
        out.write("model_a,model_b,winner\n")
        for _ in range(count):
            a, b = chance.sample(names, 2)
            wins = chance.random() < strengths[a] / (strengths[a] + strengths[b])
            out.write(f"{a},{b},{'tie' if chance.random() < 0.2 else 'model_a' if wins else 'model_b'}\n")
    return path


def statuses(folder, tasks, subjects):
    """A row for each task and subject. One in twenty is not a pass."""
    chance = random.Random(1)
    path = folder / f"statuses-{tasks}-{subjects}.csv"
    with path.open("w", encoding="utf-8") as out:
        out.write("subject,task,status\n")
        for task in range(tasks):
            words = chance.choices(("pass", "fail", "timeout", "not_run"), (95, 3, 1, 1), k=subjects)
            out.writelines(f"subject-{n:02},task_{task:06},{word}\n" for n, word in enumerate(words))
    return path


def status_lines(folder, tasks, subjects):
    """The same rows as JSON Lines."""
    table = statuses(folder, tasks, subjects)
    with table.open(encoding="utf-8") as rows:
        return save(table.with_suffix(".jsonl"), "".join(json.dumps(row) + "\n" for row in csv.DictReader(rows)))


def wide_statuses(folder, subjects, tasks):
    path = folder / "wide.csv"
    with path.open("w", encoding="utf-8") as out:
        out.write("subject" + "".join(f",task_{n}" for n in range(tasks)) + "\n")
        out.writelines(f"subject-{n}{',pass' * tasks}\n" for n in range(subjects))
    return path


def junit_suite(number, tests, broken):
    """As Surefire writes a class. Every `broken`th test of the whole run fails."""
    name = f"org.example.module{number % 40}.Service{number}Test"
    cases, failures = [], 0
    for n in range(number * tests, (number + 1) * tests):
        case = f'  <testcase name="handlesRequest{n}" classname="{name}" time="{n % 977 / 1000}"'
        failures += n % broken == 0
        cases.append(f"{case}/>\n" if n % broken else
                     f'{case}>\n    <failure message="expected {n}, but was {n - 1}" type="AssertionError">'
                     f"at {name}.handlesRequest{n}(Service.java:{n % 400})</failure>\n  </testcase>\n")
    return (f'<testsuite name="{name}" tests="{tests}" failures="{failures}" errors="0">\n'
            f'{"".join(cases)}</testsuite>\n')


def junit(folder, tests, broken):
    """One file, in classes of 50 tests."""
    path = folder / f"junit-{tests}-{broken}.xml"
    suites = "".join(junit_suite(number, 50, broken) for number in range(tests // 50))
    path.write_text(f"{XML_DECLARATION}<testsuites>\n{suites}</testsuites>\n", encoding="utf-8")
    return path


def surefire(folder, files):
    """A file for each class of 20 tests."""
    folder = folder / f"surefire-{files}"
    folder.mkdir(exist_ok=True)
    for number in range(files):
        (folder / f"TEST-Service{number}Test.xml").write_text(XML_DECLARATION + junit_suite(number, 20, 100))
    return folder


def history(folder, runs, benchmarks):
    """Noise that a run's benchmarks mostly share, and a step in one of ten. Also one more report."""
    chance = random.Random(1)
    levels = [chance.lognormvariate(-6, 2) for _ in range(benchmarks)]
    steps = [chance.randrange(runs * 10) for _ in levels]
    path = folder / "history.jsonl"
    with path.open("w", encoding="utf-8") as out:
        for run in range(runs):
            shared = chance.lognormvariate(0, 0.1)
            times = {f"benchmark-{n:04}": float(f"{level * shared * chance.lognormvariate(0, 0.03) * (1.2 if run >= steps[n] else 1):.6g}")
                     for n, level in enumerate(levels)}
            line = {"schema_version": "history/1.0", "id": f"{run:020x}", "commit": f"c{run}", "kind": "benchmarks",
                    "metrics": [{"id": "time", "unit": "s", "better": "lower", "main": True}],
                    "results": [{"name": name, "values": {"time": time}} for name, time in times.items()]}
            print(json.dumps(line, separators=(",", ":")), file=out)
    return path, write(folder / "run.json", [{"name": name, "unit": "s", "value": time} for name, time in times.items()])
