"""Runs clang-tidy on every source file of a build, and remembers which ones passed.

A file is checked again when it, a project header that it includes, its flags, the checks or clang-tidy change.
"""
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "descent-lab-tidy"


def with_includes(file: Path, found: set[Path]) -> set[Path]:
    if file not in found and file.is_file():
        found.add(file)
        for name in re.findall(r'^#include "(.+)"', file.read_text(encoding="utf-8"), re.MULTILINE):
            with_includes(ROOT / name, found)
    return found


def passes(file: Path, command: str, build: str, tool: bytes) -> bool:
    digest = hashlib.sha256(tool + command.replace(str(ROOT), "").encode())
    for part in sorted(with_includes(file, set())):
        digest.update(part.read_bytes())
    stamp = CACHE / digest.hexdigest()
    if stamp.exists():
        return True
    result = subprocess.run([TIDY, "--quiet", "-p", build, "--extra-arg=-Wno-unknown-warning-option",
                             "--extra-arg=-Wno-error", str(file)], capture_output=True, text=True, check=False)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main(build: str, only: list[str]) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    tool = subprocess.check_output([TIDY, "--version"]).splitlines()[0] + (ROOT / ".clang-tidy").read_bytes()
    entries = json.loads((Path(build) / "compile_commands.json").read_text(encoding="utf-8"))
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in entries}
    files = [file for file in commands
             if any(file.is_relative_to(ROOT / folder) for folder in only or ("app", "core", "ui", "tests"))]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda file: passes(file, commands[file], build, tool), files))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
