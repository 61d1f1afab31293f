"""usage: bench.py BIN RESULTS: measures the tools beside their peers. docs/performance.md explains."""
import csv
import itertools
import json
import os
import pathlib
import platform
import re
import statistics
import subprocess
import sys
import tempfile

import inputs
from stopwatch import Command, time_in_turns, works

PEERS = pathlib.Path(__file__).resolve().parent / "peers"
SCHEMAS = inputs.ROOT / "schema"
PYTHON = sys.executable
WIDTH = 880

figures = []  # rows of: what, the figure or None, "at most" or "at least" or None, the target
drawing = {}  # commands, by tool and then by format


def record(what, figure, bound=None, target=None):
    figures.append((what, figure, bound, target))


def ratio(left, right):
    return left.median / right.median if left and right else None


def record_own(what, command):
    record(f"{what}: ms", command.median * 1000)


def vega_spec(review, height):
    encoding = {"x": {"field": "score", "type": "quantitative"},
                "y": {"field": "repository", "type": "nominal", "sort": "-x"}}
    return {"title": review["title"], "width": WIDTH, "height": height, "autosize": "fit",
            "data": {"values": review["projects"]}, "mark": "bar", "encoding": encoding}


def leaderboard(work):
    source = inputs.review(work)
    review = json.loads(source.read_bytes())
    ranked = sorted(review["projects"], key=lambda project: -project["score"])
    data = work / "bars.tsv"
    data.write_text("".join(f"{p['repository']}\t{p['score']}\n" for p in ranked), encoding="utf-8")
    works("render-chart", source, "-o", work / "size.svg")
    height = int(re.search(r'height="(\d+)"', (work / "size.svg").read_text()).group(1))
    spec = inputs.write(work / "spec.json", vega_spec(review, height))
    has_gnuplot = works("gnuplot", "--version")
    has_matplotlib = works(PYTHON, "-c", "import matplotlib")
    has_vega = works("vl-convert", "--version")

    for name, terminal, most in (("SVG", f"svg size {WIDTH},{height}", 1),
                                 ("PNG", f"pngcairo size {WIDTH},{height}", 0.6),
                                 ("PDF", f"pdfcairo size {WIDTH / 96},{height / 96}", 0.7)):
        out = work / f"bars.{name.lower()}"
        ours = Command(["render-chart", source, "--scale", "1", "-o", out], out, 41)
        gnuplot = has_gnuplot and Command(
            ["gnuplot", "-c", PEERS / "bars.gnuplot", terminal, out, data, review["title"]], out, 41)
        matplotlib = has_matplotlib and Command(
            [PYTHON, PEERS / "bars.py", source, out, str(WIDTH), str(height)], out, 7)
        vega = has_vega and Command(["vl-convert", f"vl2{name.lower()}", "-i", spec, "-o", out], out, 7)
        time_in_turns(ours, gnuplot, matplotlib, vega)
        for tool, command in (("Proofsheet", ours), ("gnuplot", gnuplot),
                              ("matplotlib", matplotlib), ("vl-convert", vega)):
            if command:
                drawing.setdefault(tool, {})[name] = command
        record_own(f"Nine bars, {name}", ours)
        record(f"Nine bars, {name}: time ÷ gnuplot's", ratio(ours, gnuplot), "at most", most)
        record(f"Nine bars, {name}: times faster than matplotlib", ratio(matplotlib, ours), "at least", 25)
        if name == "SVG":
            record("Nine bars, SVG: times faster than vl-convert", ratio(vega, ours))
            record("Nine bars, SVG: MB", ours.megabytes, "at most", 20)


def readme(work):
    source = inputs.review(work)
    reports = [str(path) for path in inputs.published()]
    charts = [{"name": name, "chart": name, "inputs": [str(source)] if name == "leaderboard" else reports}
              for name in ("leaderboard", "live", "matrix", "perf")]
    config = inputs.write(work / "page/proofsheet.json", {"figures": charts})
    page = Command(["render-readme", "--config", config], work / "page/assets", 41)
    one = Command(["render-chart", source, "-o", work / "one.svg"], work / "one.svg", 41)
    time_in_turns(page, one)
    record_own("Four charts in two themes", page)
    record("Four charts in two themes: time ÷ one chart's", ratio(page, one), "at most", 2.5)


def validation(work):
    reports = inputs.published()
    has_python = works(PYTHON, "-c", "import jsonschema")
    ours = Command(["report-validate", *reports], rounds=41)
    ajv = works("node", "-e", "require('ajv/dist/2020')") and Command(
        ["node", PEERS / "validate.js", SCHEMAS, *reports])
    python = has_python and Command([PYTHON, PEERS / "validate.py", SCHEMAS, *reports])
    time_in_turns(ours, ajv, python)
    record_own("Validating eight reports", ours)
    record("Validating eight reports: times faster than Ajv", ratio(ajv, ours), "at least", 20)
    record("Validating eight reports: times faster than python3-jsonschema", ratio(python, ours))

    large = inputs.large_report(work)
    size = large.stat().st_size / 1e6
    ours = Command(["report-validate", large], rounds=3)
    python = has_python and Command([PYTHON, PEERS / "validate.py", SCHEMAS, large], rounds=1)
    time_in_turns(ours, python)
    what = f"Validating {size:.0f} MB"
    record_own(what, ours)
    record(f"{what}: times faster than python3-jsonschema", ratio(python, ours), "at least", 5)
    record(f"{what}: memory ÷ the file's size", ours.megabytes / size, "at most", 10)


def matrices(work):
    out = work / "matrix.svg"
    small, large = (Command(["render-matrix", inputs.matrix(work, tasks, 25), "-o", out], out, 5)
                    for tasks in (200, 2000))
    time_in_turns(small, large)
    record_own("Matrix of 2,000 × 25", large)
    record("Matrix of 2,000 × 25: time ÷ that of 200 × 25", ratio(large, small), "at most", 12)
    record("Matrix of 2,000 × 25: memory ÷ that of 200 × 25", large.megabytes / small.megabytes,
           "at most", 12)
    record("Matrix of 2,000 × 25: MB", large.megabytes, "at most", 300)


def ratings(work):
    votes = inputs.votes(work, 1_000_000, 100)
    ours = Command(["render-table", votes, "-o", work / "ours.csv"], work / "ours.csv", 11)
    python = works(PYTHON, "-c", "import numpy") and Command(
        [PYTHON, PEERS / "ratings.py", votes, work / "peer.csv"], work / "peer.csv", 11)
    time_in_turns(ours, python)
    if python:
        rated = {row["name"]: float(row["value"]) for row in csv.DictReader(ours.output.open())}
        if any(abs(rated[name] - float(value)) > 1e-3 for name, value, _ in csv.reader(python.output.open())):
            raise SystemExit("The ratings differ from NumPy's.")
    what = "Rating 1,000,000 votes"
    record_own(what, ours)
    record(f"{what}: time ÷ Python's", ratio(ours, python), "at most", 0.5)
    record(f"{what}: CPU time ÷ Python's", ours.cpu_median / python.cpu_median if python else None,
           "at most", 0.5)
    record(f"{what}: MB", ours.megabytes)


def history(work):
    file, report = inputs.history(work, 1000, 1000)
    changes = Command(["render-table", file, "--kind", "changes", "-o", work / "changes.csv"],
                      work / "changes.csv", 3)
    jq = works("jq", "--version") and Command(["jq", "empty", file], rounds=3)
    time_in_turns(changes, jq)
    what = "Changes in 1,000 runs of 1,000 benchmarks"
    record_own(what, changes)
    record(f"{what}: time ÷ jq empty's", ratio(changes, jq), "at most", 10)
    record(f"{what}: MB", changes.megabytes, "at most", 500)

    os.sync()
    commits = (f"extra-{number}" for number in itertools.count())
    short, long = (Command(["report-history", path, report, "--commit", commits], rounds=21)
                   for path in (work / "short.jsonl", file))
    reading = Command(["wc", "-l", file], rounds=21)
    time_in_turns(short, long, reading)
    record_own("Adding a run to them", long)
    record("Adding a run to them: time beyond a short history's ÷ wc -l's",
           (long.median - short.median) / reading.median, "at most", 1)


def hashing(work):
    publishers = []
    for mebibytes in (1, 1024):
        report, file = inputs.artifact(work, mebibytes)
        out = work / f"bundle-{mebibytes}"
        publishers.append(Command(["report-publish", report, "--artifacts", file.parent, "-o", out], out, 3))
    small, large = publishers
    peer = Command(["sha256sum", file], rounds=3)
    time_in_turns(small, large)
    verifier = Command(["report-verify", out], rounds=3)
    time_in_turns(verifier, peer)
    record("Verifying 1 GiB: times faster than sha256sum", ratio(peer, verifier), "at least", 1)
    record("Publishing 1 GiB: times faster than sha256sum", ratio(peer, large))
    record("Publishing 1 GiB: memory ÷ that for 1 MiB", large.megabytes / small.megabytes, "at most", 1.1)


def suite_of(work, name, command, tasks):
    return inputs.write(work / f"{name}.json", {
        "schema_version": "suite/1.0", "subjects": [{"name": name, "command": command}], "tasks": tasks})


def running(work):
    has_hyperfine = works("hyperfine", "--version")
    nap = suite_of(work, "nap", ["sleep", "0.02"], [{"id": "nap", "timed": {"warmup": 3, "rounds": 20}}])
    ours, theirs = [], []
    for _ in range(5):
        subprocess.run(["report-run", "-q", nap, "-o", work / "nap"], check=True)
        timings = json.loads((work / "nap/timings.json").read_bytes())
        ours += timings["runs"][0]["results"][0]["samples"]["wall_seconds"]
        if has_hyperfine:
            subprocess.run(["hyperfine", "-N", "-w", "3", "-r", "20", "--export-json", work / "peer.json",
                            "sleep 0.02"], check=True, capture_output=True)
            theirs += json.loads((work / "peer.json").read_bytes())["results"][0]["times"]
    record("Timing sleep 0.02: median, ms", statistics.median(ours) * 1000)
    record("Timing sleep 0.02: % off hyperfine's median",
           abs(statistics.median(ours) / statistics.median(theirs) - 1) * 100 if theirs else None,
           "at most", 3)

    many = suite_of(work, "many", ["true"], [{"id": f"task-{number}"} for number in range(1000)])
    runner = Command(["report-run", many, "-o", work / "many"], work / "many", 7)
    peer = has_hyperfine and Command(["hyperfine", "-N", "-r", "1000", "true"], rounds=7)
    time_in_turns(runner, peer)
    record_own("Running 1,000 tasks of true", runner)
    record("Running 1,000 tasks of true: time ÷ hyperfine's", ratio(runner, peer), "at most", 3)


def verdict(figure, bound, target):
    if figure is None or bound is None:
        return "not_run" if figure is None else ""
    return "met" if (figure <= target if bound == "at most" else figure >= target) else "MISSED"


def save(folder):
    rows = [(f"{what} ({bound} {target:g})" if bound else what,
             "" if figure is None else f"{float(f'{figure:.3g}'):g}",
             verdict(figure, bound, target)) for what, figure, bound, target in figures]
    width = max(len(row[0]) for row in rows)
    for what, figure, outcome in rows:
        print(f"{what:{width}} {figure:>7}  {outcome}".rstrip())
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "targets.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("name", "measured"), *(row[:2] for row in rows)])

    runs = {tool: [dict(zip(commands, (round(s * 1000, 2) for s in turn)))
                   for turn in zip(*(command.seconds for command in commands.values()))]
            for tool, commands in drawing.items()}
    medians = {tool: {name: round(command.median * 1000, 2) for name, command in commands.items()}
               for tool, commands in drawing.items()}
    rounds = ",\n".join(f"  {json.dumps(tool)}: {json.dumps(turns)}" for tool, turns in runs.items())
    head = json.dumps({
        "schema_version": "perf-ab/1.0",
        "method": "make bench: whole processes, taking turns, after one run to warm the caches.",
        "environment": {"system": platform.system(), "machine": platform.machine(),
                        "cores": os.cpu_count()},
        "medians_ms": medians,
    }, indent=1)
    (folder / "drawing.json").write_text(f'{head[:-2]},\n "runs": {{\n{rounds}\n }}\n}}\n')


def main(tools, results):
    if not works("time", "-f", "%M", "true"):
        raise SystemExit("Peak memory needs GNU time: run `make deps bench`.")
    os.environ["PATH"] = f"{pathlib.Path(tools).resolve()}:{os.environ['PATH']}"
    for part in (leaderboard, readme, validation, matrices, ratings, history, hashing, running):
        if re.search(os.environ.get("ONLY", ""), part.__name__):
            print(f"Measuring: {part.__name__}", file=sys.stderr)
            with tempfile.TemporaryDirectory() as work:
                part(pathlib.Path(work))
    save(pathlib.Path(results))


main(*sys.argv[1:])
