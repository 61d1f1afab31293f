"""usage: ratings.py VOTES.csv OUT.csv: Bradley-Terry ratings with sandwich errors, as a script."""
import collections
import csv
import sys

import numpy

with open(sys.argv[1], newline="", encoding="utf-8") as file:
    rows = csv.reader(file)
    next(rows)
    votes = collections.Counter(map(tuple, rows))
names = sorted({name for vote in votes for name in vote[:2]})
number = {name: index for index, name in enumerate(names)}
wins, ties = numpy.zeros((2, len(names), len(names)))
for (a, b, winner), count in votes.items():
    if winner == "model_b":
        a, b = b, a
    (ties if winner.startswith("tie") else wins)[number[a], number[b]] += count
ties += ties.T
games = wins + wins.T + ties


def laplacian(weights):
    return numpy.diag(weights.sum(1)) - weights


ability = numpy.zeros(len(names))
step = 1
while numpy.abs(step).max() > 1e-8:
    chance = 1 / (1 + numpy.exp(ability - ability[:, None]))
    inverse = numpy.linalg.inv(laplacian(games * chance * chance.T) + 1 / len(names))
    step = inverse @ (wins + ties / 2 - games * chance).sum(1)
    ability += step
squares = wins * chance.T**2 + wins.T * chance**2 + ties * (chance - 0.5) ** 2
errors = numpy.sqrt(numpy.diag(inverse @ laplacian(squares) @ inverse))
scale = 400 / numpy.log(10)
with open(sys.argv[2], "w", newline="", encoding="utf-8") as file:
    csv.writer(file).writerows(zip(names, 1000 + scale * ability, scale * errors))
