"""Prints the table of the whole frame in docs/speed.md. scripts/bench.sh builds what it needs, and runs it.

    bench_frame.py TODAY RELEASE EFFECTS

TODAY and RELEASE are folders that hold bench_frame and bench_reading.
"""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

ROUNDS = 7
Numbers = list[float]


def run(program: Path, *arguments: object) -> Numbers:
    words = [str(word) for word in (program, *arguments)]
    return [float(number) for number in subprocess.run(words, check=True, capture_output=True).stdout.split()]


def print_row(name: str, against: str, unit: str, target: str, pairs: list[tuple[float, float]]) -> None:
    """Each pair is Mote's figure and the baseline's, from one round. The row has the median ratio's."""
    pairs = sorted(pairs, key=lambda pair: pair[1] / pair[0])
    ours, theirs = pairs[len(pairs) // 2]
    least, most = (pair[1] / pair[0] for pair in (pairs[0], pairs[-1]))
    digits = 1 if unit == "ms" and ours < 100 else 0
    print(f"| {name} | {ours:,.{digits}f} {unit} | {against} | {theirs:,.{digits}f} {unit} "
          f"| **{theirs / ours:.2f}** | {least:.2f} to {most:.2f} | {target} |", flush=True)


def main(today: Path, release: Path, effects: Path) -> None:
    runs: dict[str, Callable[[], Numbers]] = {
        "plain": lambda: run(today / "bench_frame", effects, 0, 1),
        "release": lambda: run(release / "bench_frame", effects, 0, 1),
        "merged": lambda: run(today / "bench_frame", effects, 0, 1, "merged"),
        "threads": lambda: run(today / "bench_frame", effects, 0, 2, "merged"),
        "obstacles": lambda: run(today / "bench_frame", effects, 5000, 1),
        "reading": lambda: run(today / "bench_reading"),
        "release reading": lambda: run(release / "bench_reading"),
    }
    rounds = [{name: measure() for name, measure in runs.items()} for _ in range(ROUNDS)]

    def pairs(ours: str, theirs: str, *columns: int) -> list[tuple[float, float]]:
        return [(sum(one[ours][i] for i in columns), sum(one[theirs][i] for i in columns)) for one in rounds]

    update, build, batches = 0, 1, 3
    first = "the first release"
    print("| Work | Mote | Against | Its figure | Ratio | Range of the rounds | Target |\n" + "|---" * 7 + "|")
    print_row("`update` and `build`", first, "ms", "1.5", pairs("plain", "release", update, build))
    print_row("`update` alone", first, "ms", "", pairs("plain", "release", update))
    print_row("`build` alone", first, "ms", "", pairs("plain", "release", build))
    print_row("`update` and `build` for `mote::gl`", first, "ms", "2", pairs("merged", "release", update, build))
    print_row("Its draw calls", first, "calls", "10.3", pairs("merged", "release", batches))
    print_row("The same on two threads", "one thread", "ms", "1.7", pairs("threads", "merged", update, build))
    print_row("`update` with 5,000 obstacles", "none", "ms", "0.77", pairs("obstacles", "plain", update))
    print_row("Reading a 10 MB script", first, "ms", "2", pairs("reading", "release reading", 0))
    print_row("Its peak memory", first, "MB", "2", pairs("reading", "release reading", 1))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
