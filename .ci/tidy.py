"""Runs clang-tidy on the units that a build compiles, and remembers which ones passed.

Most of the time goes into the libraries' headers, which a unit of many files reads only once. A unit is checked again
when one of its files, a project header that they include, its flags, the checks or clang-tidy change.
"""
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-22"  # The first to leave the libraries' own code alone, which makes it several times quicker.
ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "descent-lab-tidy"
OPTIONS = ["--quiet", f"--config-file={ROOT / '.clang-tidy'}", "--extra-arg=-Wno-unknown-warning-option",
           "--extra-arg=-Wno-error",
           '--line-filter=[{"name": ".cpp"}, {"name": ".hpp"}]']  # Not the .cxx files in which CMake lists a unit.


def with_includes(file: Path, found: set[Path]) -> set[Path]:
    if file not in found and file.is_file():
        found.add(file)
        for name in re.findall(r'^#include "(.+)"', file.read_text(encoding="utf-8"), re.MULTILINE):
            with_includes((ROOT / name).resolve(), found)
    return found


def sources_of(unit: Path, folders: list[str]) -> set[Path]:
    return {file for file in with_includes(unit, set())
            if file.suffix == ".cpp" and any(file.is_relative_to(ROOT / folder) for folder in folders)}


def passes(unit: Path, command: str, build: str, tool: str) -> bool:
    texts = [tool, command, *(part.read_text(encoding="utf-8") for part in sorted(with_includes(unit, set())))]
    stamp = CACHE / hashlib.sha256("".join(texts).replace(str(ROOT), "").encode()).hexdigest()
    if stamp.exists():
        return True
    result = subprocess.run([TIDY, *OPTIONS, "-p", build, str(unit)], capture_output=True, text=True, check=False)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main(build: str, only: list[str]) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([TIDY, "--version"], text=True).splitlines()[0]
    tool = version + " ".join(OPTIONS) + (ROOT / ".clang-tidy").read_text(encoding="utf-8")
    entries = json.loads((Path(build) / "compile_commands.json").read_text(encoding="utf-8"))
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in entries}
    sizes = {unit: len(sources_of(unit, only or ["app", "core", "ui", "tests"])) for unit in commands}
    units = sorted((unit for unit in commands if sizes[unit]), key=lambda unit: -sizes[unit])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: passes(unit, commands[unit], build, tool), units))
    print(f"clang-tidy: {sum(results)} of {len(units)} units are clean; they hold {sum(sizes.values())} source files")
    return 0 if units and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
