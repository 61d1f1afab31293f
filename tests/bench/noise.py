#!/usr/bin/env python3
"""How often the gate is wrong on real timings: noise.py BIN FOLDER [SEED]. Prints Markdown.

FOLDER holds forks.json, the same Java code in ten processes on one machine, and ci-runs.json,
consecutive runs on hosted runners. A slowdown is one benchmark's real timings times a factor.
It fails if the replay through --history misses its bounds.
"""
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOOL = Path(sys.argv[1]).resolve() / "report-compare"
FOLDER = Path(sys.argv[2])
chance = random.Random(int(sys.argv[3]) if len(sys.argv) > 3 else 1)
FACTORS = 1.3, 1.5, 2, 3
TRIALS = 20  # for each Java project
MOST_FALSE, LEAST_SEEN = 0.08, 0.90  # through --history; the second at 1.5


def gate(files, *arguments):
    """Each benchmark's verdict, by its number."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in files.items():
            Path(scratch, name).parent.mkdir(exist_ok=True)
            Path(scratch, name).write_text(text)
        done = subprocess.run([TOOL, *arguments, "--format", "json"], cwd=scratch, capture_output=True, text=True)
    if not done.stdout:
        sys.exit(done.stderr)
    rows = [row for each in json.loads(done.stdout)["comparisons"] for row in each["rows"]]
    return {int(re.search(r"\d+", row["id"])[0]): "better" if (row["ratio"] or 1) < 1 else row["change"] for row in rows}


def log(run):
    return "goos: linux\n" + "".join(f"BenchmarkB{i}x-8 100 {s:.4f} ns/op\n" for i, samples in run.items() for s in samples)


def data_js(series, count):
    entries = [{"commit": {"id": f"c{n}"}, "date": n * 1000, "tool": "go",
                "benches": [{"name": f"BenchmarkB{i}x", "value": s[n], "unit": "ns/op"} for i, s in enumerate(series) if s[n]]}
               for n in range(count)]
    return json.dumps({"lastUpdate": 0, "repoUrl": "", "entries": {"Go": entries}})


def two_sides(old, *options):
    before = {f"old/{n}.txt": log(run) for n, run in enumerate(old)}
    return lambda new: gate({**before, **{f"new/{n}.txt": log(run) for n, run in enumerate(new)}}, "old", "new", *options)


def forks(old_runs, new_runs, *options):
    """Each trial is a gate, the new runs, and the benchmarks that are known not to have changed."""
    for benchmarks in json.loads((FOLDER / "forks.json").read_text()).values():
        for _ in range(TRIALS):
            runs = [{i: b[n] for i, b in enumerate(benchmarks)} for n in chance.sample(range(10), old_runs + new_runs)]
            yield two_sides(runs[:old_runs], *options), runs[old_runs:], list(runs[0])


def level(values):
    return statistics.median([value for value in values if value] or [0])


def hosted(through_history):
    for series in json.loads((FOLDER / "ci-runs.json").read_text()).values():
        for at in range(6, len(series[0]) - 5):
            steady = [i for i, s in enumerate(series)
                      if s[at] and s[at - 1] and 0 < level(s[at + 1:at + 6]) < 1.07 * level(s[at - 6:at - 1])]
            if steady and through_history:
                past = data_js(series, at)
                yield (lambda new, past=past: gate({"data.json": past, "new.txt": log(new[0])}, "--history", "data.json", "new.txt"),
                       [{i: [s[at]] for i, s in enumerate(series) if s[at]}], steady)
            elif steady:
                yield two_sides([{i: [series[i][at - 1]] for i in steady}]), [{i: [series[i][at]] for i in steady}], steady


def slower(runs, only, factor):
    return [{i: [s * factor for s in samples] if i == only else samples for i, samples in run.items()} for run in runs]


def judge_trial(trial):
    """The verdicts of the unchanged benchmarks, and for each factor that of the one that is slowed."""
    (judge, new, steady), chosen = trial
    verdicts = judge(new)
    return {verdicts[i] for i in steady}, {f: judge(slower(new, chosen, f))[chosen] for f in FACTORS}


def measure(name, trials):
    """Prints a row. Gives the share of false failures, and for each factor that of slowdowns that are seen."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        unchanged, slowed = zip(*pool.map(judge_trial, [(trial, chance.choice(trial[2])) for trial in trials]))
    false = statistics.fmean("regressed" in found for found in unchanged)
    cells = [f"{false:.0%}", f"{statistics.fmean('unconfirmed' in found for found in unchanged):.0%}"]
    seen = {}
    for factor in FACTORS:
        found = [verdicts[factor] for verdicts in slowed]
        seen[factor] = statistics.fmean(verdict in ("regressed", "unconfirmed") for verdict in found)
        cells.append(f"{found.count('regressed') / len(found):.0%} ({seen[factor]:.0%})")
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
    return false, seen


print("| timings | unchanged: fails | has an unconfirmed loss |", " | ".join(f"{f}×" for f in FACTORS), "|")
print("|---" + "|--:" * (2 + len(FACTORS)) + "|")
measure("Java, 1 run a side", forks(1, 1))
measure("the same, `--noise samples`", forks(1, 1, "--noise", "samples"))
measure("Java, 3 runs a side", forks(3, 3))
measure("Java, 5 runs a side", forks(5, 5))
measure("Java, 9 runs against 1", forks(9, 1))
measure("hosted CI, against the run before", hosted(False))
false, seen = measure("hosted CI, `--history`", hosted(True))
sys.exit(false > MOST_FALSE or seen[1.5] < LEAST_SEEN)
