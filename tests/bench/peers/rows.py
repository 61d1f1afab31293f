"""usage: rows.py TABLE: reads each row, and does nothing with it."""
import csv
import sys

with open(sys.argv[1], encoding="utf-8", newline="") as file:
    for _ in csv.DictReader(file):
        pass
