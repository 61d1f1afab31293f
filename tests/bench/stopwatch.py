"""Times whole processes, side by side."""
import dataclasses
import os
import pathlib
import shutil
import statistics
import subprocess
import time


@dataclasses.dataclass
class Entrant:
    command: list
    output: pathlib.Path = None  # removed before each run, so that none finds its work done
    rounds: int = 21
    seconds: list = dataclasses.field(default_factory=list)
    megabytes: float = None

    @property
    def median(self):
        return statistics.median(self.seconds)


def clear(entrant):
    if entrant.output and entrant.output.is_dir():
        shutil.rmtree(entrant.output)
    elif entrant.output:
        entrant.output.unlink(missing_ok=True)


def weigh(entrant):
    """The first run warms the caches, and gives the peak memory."""
    clear(entrant)
    result = subprocess.run(["time", "-f", "%M", *entrant.command], capture_output=True, text=True)
    if result.returncode != 0:
        raise SystemExit(f"{entrant.command[0]} failed:\n{result.stderr}")
    entrant.megabytes = int(result.stderr.split()[-1]) * 1024 / 1e6


def clock(entrant):
    clear(entrant)
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    program = shutil.which(entrant.command[0])
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(program, entrant.command, os.environ, file_actions=silence), 0)
    entrant.seconds.append(time.perf_counter() - start)
    if status != 0:
        raise SystemExit(f"{entrant.command[0]} failed")


def race(*entrants):
    """They take turns, so that a busy moment slows them all. None stands for one that is absent."""
    present = [entrant for entrant in entrants if entrant]
    for entrant in present:
        weigh(entrant)
    for turn in range(max(entrant.rounds for entrant in present)):
        for entrant in present:
            if turn < entrant.rounds:
                clock(entrant)


def works(*command):
    return bool(shutil.which(command[0])) and not subprocess.run(command, capture_output=True).returncode
