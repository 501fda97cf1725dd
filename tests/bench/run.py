#!/usr/bin/env python3
"""Prints, as Markdown, the speed of every stage in a folder, that of the slowest in the real
window, and how it grows with a stage's size.

usage: run.py BUILD-FOLDER STAGES-FOLDER
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROWS = 720
N_IN_WINDOW = 2
SPRITES = Path(__file__).parent.parent / "render/scenes/scenes.sff"
FIGURES = {"frame_ms": "Frame", "frame_p99_ms": "99th", "seek_cold_ms": "First seek",
           "seek_ms": "Seek", "edit_ms": "Edit"}
HEAD = "[Info]\nmugenversion = 1.1\n[BGdef]\nspr = scenes.sff\n"

# Below this many milliseconds, a ratio says more about the clock than about the program.
LEAST_TIME = 0.01


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_head(*titles: str) -> None:
    print_row(*titles)
    print_row("---", *["--:"] * (len(titles) - 1))


def bench(build: Path, stage: Path, width: int) -> dict[str, float]:
    """The program's figures, and its peak memory as `peak_mb`."""
    words = [str(build / "app/stagewright"), "bench", str(stage), f"--size={width}x{ROWS}"]
    with subprocess.Popen([*words, "--json"], stdout=subprocess.PIPE) as child:
        assert child.stdout
        figures: dict[str, float] = json.load(child.stdout)
        figures["peak_mb"] = os.wait4(child.pid, 0)[2].ru_maxrss / 1024
    return figures


def find_width(build: Path, stage: Path) -> int | None:
    """The stage's width at ROWS rows, or None if the file is no stage."""
    dump = subprocess.run([build / "app/stagewright", "dump", stage], capture_output=True)
    if dump.returncode != 0:
        return None
    settings = {name.lower(): values for name, values in json.loads(dump.stdout).items()}
    width, height = settings["stageinfo"]["localcoord"]
    return int(ROWS * width // height) if width > 0 and height > 0 else None


def time_folder(build: Path, folder: Path) -> list[Path]:
    """Returns the stages, those with the slowest frames first."""
    print(f"Frame copies, at {ROWS} rows; a copy and loading are in ms, and memory in MB.\n")
    print_head("Stage", "Copy", *FIGURES.values(), "cairo frame", "Loading", "Memory")
    rows = []
    costs = {}
    for stage in sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".def"):
        if width := find_width(build, stage):
            words = [str(word) for word in (build / "tests/bench/baseline", stage, width, ROWS)]
            copy, cairo = map(float, subprocess.check_output(words).split())
            figures = bench(build, stage, width)
            rows.append([copy, *(figures[key] / copy for key in FIGURES), cairo / copy,
                         figures["load_ms"], figures["peak_mb"]])
            costs[stage] = figures["frame_ms"]
            print_figures(str(stage.relative_to(folder)), rows[-1])
    if rows:
        print_figures("**Median**", [statistics.median(column) for column in zip(*rows)])
        print_figures("**Worst**", [max(column) for column in zip(*rows)])
    return sorted(costs, key=lambda stage: -costs[stage])


def print_figures(name: str, row: list[float]) -> None:
    print_row(name, f"{row[0]:.3f}", *(f"{figure:.1f}" for figure in row[1:]))


def time_window(build: Path, stage: Path) -> None:
    variables = {"SW_PROGRAM": str(build / "app/stagewright"), "GSETTINGS_BACKEND": "memory",
                 "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1", "GIO_USE_VFS": "local",
                 "DBUS_SESSION_BUS_ADDRESS": "disabled:", "LC_ALL": "C.UTF-8"}
    print(f"\nIn the window, {stage.name}; times are processor time, in ms.\n")
    print_head("Activity", "Frames a second", "Each frame", "Longest stall", "Of one core")
    lines = subprocess.check_output([build / "tests/bench/window", stage], text=True,
                                    env=os.environ | variables).splitlines()
    print(*(line for line in lines if line.startswith("|")), sep="\n")


def many_layers(count: int) -> str:
    return "".join(f"[BG {i}]\ntype = normal\nspriteno = 2, {i % 10}\nmask = 1\ntrans = add\n"
                   f"scalestart = 0.25, 0.25\nstart = {i * 37 % 320 - 160}, {i * 53 % 240}\n"
                   f"sin.x = 5, {60 + i % 50}\n" for i in range(count))


def many_controllers(count: int) -> str:
    layers = "".join(f"[BG {i}]\ntype = normal\nspriteno = 2, 0\nid = {i}\n" for i in range(10))
    return layers + "[BGCtrlDef all]\nlooptime = 6000\n" + "".join(
        f"[BGCtrl {i}]\ntype = {('VelSet', 'PosSet', 'PosAdd')[i % 3]}\nctrlid = {i % 10}\n"
        f"time = {i * 6000 // count}\nx = {i % 7 - 3}.1\n" for i in range(count))


def many_frames(count: int) -> str:
    return "[BG a]\ntype = anim\nactionno = 1\n[Begin Action 1]\n" + "".join(
        f"2,{i % 10}, {i % 50},0, 2\n" for i in range(count))


def time_growth(build: Path, scratch: Path) -> None:
    kinds: dict[str, tuple[Callable[[int], str], int]] = {
        "layers": (many_layers, 600),
        "controllers": (many_controllers, 1500),
        "frames": (many_frames, 5000),
    }
    columns = FIGURES | {"load_ms": "Loading", "peak_mb": "Memory"}
    del columns["frame_p99_ms"]
    shutil.copy(SPRITES, scratch)
    print("\nWhat ten times as many cost, as a multiple; the best of three runs each.\n")
    print_head("Generated stage", *columns.values())
    for name, (generate, count) in kinds.items():
        best = []
        for size in (count, count * 10):
            (scratch / "stage.def").write_text(HEAD + generate(size))
            runs = [bench(build, scratch / "stage.def", ROWS * 4 // 3) for _ in range(3)]
            best.append({key: max(min(run[key] for run in runs), LEAST_TIME) for key in columns})
        print_row(f"{count:,} to {count * 10:,} {name}",
                  *(f"{best[1][key] / best[0][key]:.1f}" for key in columns))


def main() -> None:
    if len(sys.argv) != 3 or not Path(sys.argv[2]).is_dir():
        sys.exit(__doc__)
    build = Path(sys.argv[1])
    for stage in time_folder(build, Path(sys.argv[2]))[:N_IN_WINDOW]:
        time_window(build, stage)
    with tempfile.TemporaryDirectory() as scratch:
        time_growth(build, Path(scratch))


if __name__ == "__main__":
    main()
