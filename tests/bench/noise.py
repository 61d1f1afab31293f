#!/usr/bin/env python3
"""How often the gate fails on invented timings: noise.py BIN [SEED [TRIALS]]. Prints Markdown."""
import json
import math
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

TOOL = Path(sys.argv[1]).resolve() / "report-compare"
chance = random.Random(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
TRIALS = int(sys.argv[3]) if len(sys.argv) > 3 else 100


def normal():
    return chance.gauss(0, 1)


def heavy():
    """Student's t with 3 degrees of freedom."""
    return normal() / math.sqrt(chance.gammavariate(1.5, 2) / 3)


@dataclass
class Model:
    name: str
    slower: float
    benchmarks: int = 100
    samples: tuple = (10,)  # each benchmark draws its count, in each run
    noise: float = 0.03  # of a sample
    scatter: float = 0  # of a benchmark, from run to run
    drift: float = 0  # of a whole run
    unevenness: float = 0  # of the benchmarks' noise, as a log
    spikes: float = 0  # the share of samples that take 2 to 5 times as long
    runs: int = 1
    draw_noise: object = normal
    draw_scatter: object = normal

    def log(self, noises, factors):
        drift = self.drift * normal()
        lines = []
        for i, (noise, factor) in enumerate(zip(noises, factors)):
            level = 1000 * factor * math.exp(drift + self.scatter * self.draw_scatter())
            for _ in range(chance.choice(self.samples)):
                spike = chance.uniform(2, 5) if chance.random() < self.spikes else 1
                time = level * spike * math.exp(noise * self.draw_noise())
                lines.append(f"BenchmarkB{i} 100 {time:.2f} ns/op\n")
        return "".join(lines)

    def regressed(self, factors, rule):
        noises = [self.noise * math.exp(self.unevenness * normal()) for _ in factors]
        with tempfile.TemporaryDirectory() as folder:
            for side, own in ("old", [1] * len(factors)), ("new", factors):
                Path(folder, side).mkdir()
                for run in range(self.runs):
                    Path(folder, side, f"{run}.txt").write_text(self.log(noises, own))
            command = [TOOL, "old", "new", "--noise", rule, "--format", "json"]
            output = subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
        rows = json.loads(output)["comparisons"][0]["rows"]
        return [row["id"] for row in rows if row["change"] == "regressed"]

    def rate(self, factors, rule, culprit=None):
        found = (self.regressed(factors, rule) for _ in range(TRIALS))
        return f"{sum(culprit in ids if culprit else bool(ids) for ids in found) / TRIALS:.0%}"


MODELS = [
    Model("10 samples, noise 10%", 1.35, noise=0.1),
    Model("10 samples, scatter 3%", 1.3, scatter=0.03),
    Model("3 samples, noise 5%", 1.3, samples=(3,), noise=0.05),
    Model("1 sample, noise 5%", 1.5, samples=(1,), noise=0.05),
    Model("1, 3 or 10 samples, noise 5%", 1.5, samples=(1, 3, 10), noise=0.05),
    Model("5 samples, noise from 1% to 20%", 1.5, samples=(5,), noise=0.04, unevenness=0.8),
    Model("10 samples, heavy-tailed noise 5%", 1.3, noise=0.05, draw_noise=heavy),
    Model("10 samples, one in 20 a spike", 1.3, spikes=0.05),
    Model("10 samples, heavy-tailed scatter 3%", 1.5, scatter=0.03, draw_scatter=heavy),
    Model("the same, 5 runs a side", 1.3, samples=(3,), scatter=0.03, draw_scatter=heavy, runs=5),
    Model("whole runs drift by 5%", 1.3, drift=0.05),
    Model("the same, 5 runs a side", 1.3, samples=(3,), drift=0.05, runs=5),
    Model("10 benchmarks, 1 sample, noise 5%", 1.5, benchmarks=10, samples=(1,), noise=0.05),
    Model("3 benchmarks, 1 sample, noise 5%", 1.5, benchmarks=3, samples=(1,), noise=0.05),
    Model("1 benchmark, 10 samples, scatter 3%", 1.3, benchmarks=1, scatter=0.03),
]

print("| timings | unchanged, `samples` | unchanged, `auto` | one slower, `auto` | all 1.2×, `auto` |")
print("|---|--:|--:|--:|--:|")
for model in MODELS:
    same = [1] * model.benchmarks
    one = model.rate([model.slower] + same[1:], "auto", "BenchmarkB0")
    cells = [model.name, model.rate(same, "samples"), model.rate(same, "auto"),
             f"{one} at {model.slower}×", model.rate([1.2] * model.benchmarks, "auto")]
    print("|", " | ".join(cells), "|", flush=True)
