"""Times whole processes, side by side."""
import dataclasses
import inspect
import os
import pathlib
import shutil
import statistics
import subprocess
import time


@dataclasses.dataclass
class Command:
    argv: list  # a generator among them gives each run a word of its own
    output: pathlib.Path = None  # removed before each run, so that none finds its work done
    rounds: int = 21
    seconds: list = dataclasses.field(default_factory=list)
    cpu_seconds: list = dataclasses.field(default_factory=list)
    megabytes: float = None

    def words(self):
        return [next(word) if inspect.isgenerator(word) else word for word in self.argv]

    @property
    def median(self):
        return statistics.median(self.seconds)

    @property
    def cpu_median(self):
        return statistics.median(self.cpu_seconds)


def clear(command):
    if command.output and command.output.is_dir():
        shutil.rmtree(command.output)
    elif command.output:
        command.output.unlink(missing_ok=True)


def measure_memory(command):
    """The first run warms the caches, and gives the peak memory."""
    clear(command)
    result = subprocess.run(["time", "-f", "%M", *command.words()], capture_output=True, text=True)
    if result.returncode != 0:
        raise SystemExit(f"{command.argv[0]} failed:\n{result.stderr}")
    command.megabytes = int(result.stderr.split()[-1]) * 1024 / 1e6


def clock(command):
    clear(command)
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    program = shutil.which(command.argv[0])
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(program, command.words(), os.environ, file_actions=silence), 0)
    command.seconds.append(time.perf_counter() - start)
    command.cpu_seconds.append(usage.ru_utime + usage.ru_stime)
    if status != 0:
        raise SystemExit(f"{command.argv[0]} failed")


def time_in_turns(*commands):
    """They take turns, so that a busy moment slows them all. None stands for one that is absent."""
    present = [command for command in commands if command]
    for command in present:
        measure_memory(command)
    for turn in range(max(command.rounds for command in present)):
        for command in present:
            if turn < command.rounds:
                clock(command)


def works(*command):
    return bool(shutil.which(command[0])) and not subprocess.run(command, capture_output=True).returncode
