"""Times whole processes, side by side, with report-run."""
import dataclasses
import json
import pathlib
import shlex
import shutil
import statistics
import subprocess
import tempfile

command_log = None  # a path, to which each timed command is appended


@dataclasses.dataclass
class Command:
    """Each run has an empty working folder, so none finds its output there."""
    subject: str
    argv: list
    rounds: int = 21
    warmup: int = 1
    exit: int = 0
    setup: list = dataclasses.field(default_factory=list)
    samples: dict = None

    @property
    def milliseconds(self):
        return statistics.median(self.samples["wall_seconds"]) * 1000

    @property
    def megabytes(self):
        return max(self.samples["peak_bytes"]) / 1e6


def ours(*argv, **options):
    return Command("Proofsheet", list(argv), **options)


def suite_of(tasks):
    programs = {command.subject: command.argv[0] for commands in tasks.values() for command in commands}
    return {
        "schema_version": "suite/1.0",
        "timeout": 600,
        "subjects": [{"name": name, "command": [program]} for name, program in programs.items()],
        "tasks": [{"id": task, "for": {
            command.subject: {"args": [str(word) for word in command.argv[1:]],
                              "setup": command.setup,
                              "checks": [{"exit": command.exit}],
                              "timed": {"warmup": command.warmup, "rounds": command.rounds}}
            for command in commands}} for task, commands in tasks.items()],
    }


def log_commands(commands):
    with command_log.open("a", encoding="utf-8") as log:
        for command in commands:
            program = shutil.which(command.argv[0])
            for words in (*command.setup, [program, *command.argv[1:]]):
                print(shlex.join(map(str, words)), file=log)


def time_tasks(tasks):
    """Gives each task's commands their samples, and returns the report. None is an absent peer."""
    tasks = {task: [command for command in commands if command] for task, commands in tasks.items()}
    if command_log:
        log_commands(command for commands in tasks.values() for command in commands)
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        (folder / "suite.json").write_text(json.dumps(suite_of(tasks)), encoding="utf-8")
        log = subprocess.run(["report-run", folder / "suite.json", "-o", folder / "results"],
                             capture_output=True, text=True)
        if log.returncode != 0:
            raise SystemExit(log.stderr)
        timings = json.loads((folder / "results/timings.json").read_bytes())
    for run in timings["runs"]:
        for result in run["results"]:
            if result["status"] != "pass":
                raise SystemExit(log.stderr)
            for command in tasks[result["task_id"]]:
                if command.subject == run["subject"]:
                    command.samples = result["samples"]
    return timings


def time_in_turns(*commands):
    time_tasks({"work": commands})


def works(*command):
    return bool(shutil.which(command[0])) and not subprocess.run(command, capture_output=True).returncode
