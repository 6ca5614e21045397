"""A typed graph of 100,000 lines, from the start of `autoplay solve` to its answer: python -m benchmarks.typed

The peer is networkx, which reads the same lines as pairs and finds a trail.
"""

import argparse
import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

_LINES = 100_000
_PEER = """
import sys, networkx
graph = networkx.read_edgelist(sys.argv[1], create_using=networkx.MultiGraph)
print(list(networkx.eulerian_path(graph)))
"""


def forms() -> dict[str, str]:
    dice = random.Random(1)
    nodes = range(_LINES // 4)
    walk = [node for _ in range(4) for node in dice.sample(nodes, len(nodes))]
    lines = list(pairwise([*walk, len(nodes)]))
    return {
        "1-2": "\n".join(f"{a}-{b}" for a, b in lines),
        "1 2": "\n".join(f"{a} {b}" for a, b in lines),
        "CSV with weights": "from,to,metres\n" + "\n".join(f"n{a},n{b},{a % 90 + 10}" for a, b in lines),
        "Python tuples": f"edges = {lines}",
        "JSON pairs": json.dumps({"edges": lines}),
    }


def measured(command: list[str], runs: int) -> str:
    """The best time of a few runs, and the greatest peak of memory."""
    if sys.platform == "win32":
        raise SystemExit("This benchmark needs wait4, which Windows lacks.")
    seconds, processor, peaks = [], [], []
    for _ in range(runs):
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            return "no answer"
        seconds.append(time.perf_counter() - began)
        processor.append(usage.ru_utime + usage.ru_stime)
        peaks.append(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
    return f"{min(seconds):.1f} s ({min(processor):.1f} s of CPU), {max(peaks) / 1e6:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--autoplay", default=f"{shlex.quote(sys.executable)} -m autoplay", help="the command to time")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    command = shlex.split(args.autoplay)
    print(f"| {_LINES:,} lines | Whole command |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "figure.txt")
        for name, text in forms().items():
            file.write_text(text)
            print(f"| {name} | {measured([*command, 'solve', '--json', str(file)], args.runs)} |", flush=True)
            if name == "1 2":
                print(
                    f"| 1 2, by networkx | {measured([sys.executable, '-c', _PEER, str(file)], args.runs)} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
