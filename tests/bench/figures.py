"""The benchmark's results: three tables, each with one unit to a column."""
import csv
import dataclasses
import json

MOST_GROWTH = 12


@dataclasses.dataclass
class Table:
    """The last column holds the limit of those that `limited` numbers."""
    headings: tuple
    limited: tuple
    rows: list = dataclasses.field(default_factory=list)

    def add(self, work, *numbers):
        row = [work, *("" if number is None else f"{float(f'{number:.3g}'):g}" for number in numbers)]
        self.rows.append(row)
        figures = [numbers[column - 1] for column in self.limited]
        verdict = "not run" if None in figures else "met" if max(figures) <= numbers[-1] else "MISSED"
        print(f"{verdict:8}{work}:", ", ".join(map(" ".join, zip(self.headings[1:], row[1:]))), flush=True)


TABLES = {
    "speed": Table(("work", "Proofsheet (ms)", "peer (ms)", "ratio", "at most"), (3,)),
    "memory": Table(("work", "peak (MB)", "at most (MB)"), (1,)),
    "growth": Table(("work", "times as long", "times the memory", "at most"), (1, 2)),
}
reports = {}  # of report-run, by name


def add_times(work, ours, theirs, most):
    TABLES["speed"].add(work, ours, theirs, theirs and ours / theirs, most)


def add_speed(work, ours, peer_name, peer, most):
    add_times(f"{work}, beside {peer_name}", ours.milliseconds, peer.milliseconds if peer else None, most)


def add_memory(work, ours, most):
    TABLES["memory"].add(work, ours.megabytes, most)


def add_growth(work, small, large):
    TABLES["growth"].add(work, large.milliseconds / small.milliseconds, large.megabytes / small.megabytes,
                         MOST_GROWTH)


def save(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in TABLES.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([table.headings, *table.rows])
    for name, report in reports.items():
        (folder / f"{name}.json").write_text(json.dumps(report) + "\n", encoding="utf-8")
