#!/usr/bin/env python3
"""Prints, as Markdown, how long the hole search takes on the stages in a folder.

usage: holes.py BUILD-FOLDER STAGES-FOLDER
"""

import os
import statistics
import subprocess
import sys
from pathlib import Path


def time_search(program: Path, stage: Path, engine: str) -> tuple[float, bool] | None:
    """Processor seconds, loading included, and whether every view was settled."""
    with subprocess.Popen([program, "holes", stage, f"--engine={engine}"], text=True,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}) as child:
        assert child.stderr
        extent = child.stderr.read()
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        return None
    return usage.ru_utime + usage.ru_stime, "sampled" not in extent


def main() -> None:
    build, folder = map(Path, sys.argv[1:])
    stages = sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".def")
    print("\nThe hole search, in seconds of processor time, loading included.\n")
    print("| Engine | Stages | Wholly settled | Median | Worst |\n|---|--:|--:|--:|--:|")
    for engine in ("mugen", "ikemen"):
        results = [result for stage in stages
                   if (result := time_search(build / "app/stagewright", stage, engine))]
        if results:
            times, settled = zip(*results)
            print(f"| {engine} | {len(times)} | {sum(settled)} "
                  f"| {statistics.median(times):.2f} | {max(times):.2f} |")


if __name__ == "__main__":
    main()
