"""Checks render-table's ratings and approval rates against SciPy's, on seeded, invented votes."""
import csv
import json
import subprocess
import sys

import numpy
from scipy import linalg, optimize, special, stats

if not hasattr(stats, "binomtest"):
    print("needs SciPy 1.7 or later")
    sys.exit(77)

SCALE = 400 / numpy.log(10)


def tabulate(header, rows):
    with open("votes.csv", "w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    table = subprocess.check_output(["render-table", "votes.csv", "--strict", "--format", "json"])
    found = {row["name"]: row for row in json.loads(table)["rows"]}
    return [(row["value"]["value"], row["interval"]["low"], row["interval"]["high"])
            for _, row in sorted(found.items())]


def logistic_regression(design, outcomes):
    """One row to a vote, in coordinates in which the abilities add up to 0."""
    basis = linalg.null_space(numpy.ones((1, design.shape[1])))
    x = design @ basis

    def information(beta):
        chance = special.expit(x @ beta)
        return x.T @ (x * (chance * (1 - chance))[:, None])

    fit = optimize.root(lambda beta: x.T @ (special.expit(x @ beta) - outcomes),
                        numpy.zeros(x.shape[1]), jac=information, tol=1e-12)
    scores = x * (outcomes - special.expit(x @ fit.x))[:, None]
    bread = basis @ linalg.inv(information(fit.x))
    errors = numpy.sqrt(numpy.diag(bread @ scores.T @ scores @ bread.T))
    return 1000 + SCALE * basis @ fit.x, SCALE * errors


def check_ratings(random, subjects, votes, spread, ties):
    abilities = random.normal(0, spread, subjects)
    popularity = random.uniform(1, 5, subjects)
    design, outcomes, rows = numpy.zeros((votes, subjects)), numpy.zeros(votes), []
    for i in range(votes):
        a, b = random.choice(subjects, 2, replace=False, p=popularity / popularity.sum())
        design[i, [a, b]] = 1, -1
        wins = random.random() < special.expit(abilities[a] - abilities[b])
        outcomes[i] = 0.5 if random.random() < ties else wins
        words = {1: ("model_a", f"s{a:02}"), 0: ("model_b", f"s{b:02}"), 0.5: ("tie", "tie (bothbad)")}
        rows.append((f"s{a:02}", f"s{b:02}", words[outcomes[i]][i % 2]))
    ratings, errors = logistic_regression(design, outcomes)
    expected = numpy.column_stack([ratings, *stats.norm.interval(0.95, ratings, errors)])
    numpy.testing.assert_allclose(tabulate(("model_a", "model_b", "winner"), rows), expected, atol=1e-4)


def check_approvals(random):
    counts = [(0, 7), (12, 0), *random.integers(1, 400, (8, 2))]
    rows = [(f"s{n}", vote, count) for n, pair in enumerate(counts) for vote, count in zip(("good", "bad"), pair)]
    tests = [stats.binomtest(good, good + bad) for good, bad in counts]
    expected = [(test.k / test.n, *test.proportion_ci(method="wilson")) for test in tests]
    numpy.testing.assert_allclose(tabulate(("model", "vote", "count"), rows), 100 * numpy.array(expected), atol=1e-4)


generator = numpy.random.default_rng(14)
for case in ((2, 25, 0.3, 0), (3, 60, 0.5, 0.5), (8, 600, 1, 0), (12, 900, 2.5, 0.1), (40, 3000, 1, 0.3)):
    check_ratings(generator, *case)
check_approvals(generator)
