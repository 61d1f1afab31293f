"""usage: bars.py REVIEW OUTPUT WIDTH HEIGHT: the leaderboard in matplotlib."""
import json
import sys

import matplotlib

matplotlib.use("Agg")
import matplotlib.pyplot as plot

source, output, width, height = sys.argv[1:]
with open(source, encoding="utf-8") as file:
    review = json.load(file)
projects = sorted(review["projects"], key=lambda project: project["score"])
figure, axes = plot.subplots(figsize=(int(width) / 96, int(height) / 96), dpi=96)
bars = axes.barh([p["repository"] for p in projects], [p["score"] for p in projects])
axes.bar_label(bars)
axes.set_title(review["title"])
figure.subplots_adjust(left=0.35)
figure.savefig(output)
