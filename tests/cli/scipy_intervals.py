"""Puts seeded, invented results through the tools, and checks each figure against SciPy's."""
import json
import subprocess
import sys

import numpy as np
from scipy import special, stats

if not hasattr(stats, "binomtest"):
    print("needs SciPy 1.7 or later")
    sys.exit(77)

random = np.random.default_rng(14)


def write(path, header, rows):
    with open(path, "w") as file:
        for row in [header, *rows]:
            print(*row, sep=",", file=file)


def output(*command):
    return json.loads(subprocess.run([*command, "--format", "json"], stdout=subprocess.PIPE).stdout)


def agree(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-7, atol=1e-9)


def check_intervals(samples, options, expect):
    write("in.csv", ["model", "task", "topic", "score"],
          [(name, f"t{i}", f"c{i % 7}", value)
           for name, values in samples.items() for i, value in enumerate(values)])
    rows = output("render-table", "in.csv", "--intervals", *options)["rows"]
    assert len(rows) == len(samples)
    for row in rows:
        values = samples[row.get("name") or row["subject"]]
        agree([row["interval"]["low"], row["interval"]["high"]], expect(values))


def wilson(values):
    return 100 * np.array(stats.binomtest(sum(values), len(values)).proportion_ci(method="wilson"))


def student(values):
    return np.array(stats.t.interval(0.95, len(values) - 1, np.mean(values), stats.sem(values)))


def order(values):
    rank = int(stats.binom.ppf(0.025, len(values), 0.5))
    return np.sort(values)[[rank - 1, -rank]]


def clustered(values):
    topics = np.arange(len(values)) % 7
    sums = np.bincount(topics, values - np.mean(values))
    freedom = len(values) ** 2 / sum(np.bincount(topics) ** 2) - 1
    return stats.t.interval(0.95, freedom, np.mean(values), np.sqrt(7 / 6 * sum(sums**2)) / len(values))


def check_pairs(old, new):
    for name, values in ("old", old), ("new", new):
        write(f"{name}.csv", ["model", "task", "score"], [(name, f"t{i}", v) for i, v in enumerate(values)])
    result = output("report-compare", "old.csv", "new.csv", "--overall", "--higher-is-better")
    overall = result["comparisons"][0]["overall"]
    assert result["ok"] == (overall["p"] > 0.05 or overall["difference"] > 0)
    return overall


passes = {f"m{n}-{k}": [1] * k + [0] * (n - k)
          for n in (1, 2, 9, 40, 333) for k in (0, n, *random.integers(0, n + 1, 4))}
check_intervals(passes, [], wilson)

for count in 9, 30, 201:
    numbers = {f"m{i}": random.lognormal(i, 1, count) for i in range(4)}
    check_intervals(numbers, [], student)
    check_intervals(numbers, ["--aggregate", "sum"], lambda v: len(v) * student(v))
    check_intervals(numbers, ["--aggregate", "geomean"], lambda v: np.exp(student(np.log(v))))
    check_intervals(numbers, ["--aggregate", "median"], order)
    check_intervals(numbers, ["--cluster", "topic"], clustered)

    old, new = numbers["m1"], numbers["m1"] + random.normal(-0.3, 1, count)
    overall = check_pairs(old, new)
    agree([overall["low"], overall["high"], overall["p"]],
          [*student(new - old), stats.ttest_rel(new, old).pvalue])

    for chance in 0.3, 0.6, 0.8:
        old, new = random.binomial(1, 0.6, count), random.binomial(1, chance, count)
        overall = check_pairs(old, new)
        agree([overall["difference"], overall["p"]],
              [100 * np.mean(new - old), stats.binomtest(sum(new > old), sum(new != old)).pvalue])

attempts = random.binomial(1, random.uniform(0, 0.6, (40, 1)), (40, 12))
write("in.csv", ["task", "attempt", "passed"], [(f"t{t}", a, v) for (t, a), v in np.ndenumerate(attempts)])
for k in 1, 3, 8:
    chances = 100 * (1 - special.comb(12 - attempts.sum(1), k) / special.comb(12, k))
    row = output("render-table", "in.csv", "--pass-at", str(k), "--intervals")["rows"][0]
    agree([row["score"]["value"], row["interval"]["low"], row["interval"]["high"]],
          [np.mean(chances), *student(chances)])
