"""Packs a build on conda-forge's libraries into one archive that needs no installation: archive.py BUILD.

It runs inside that environment, and prints the archive's path. A module for each system fills its folder.
"""
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import linux
import macos
import windows
from conda_environment import HERE, output_of, write_notices

SYSTEMS = {"Linux": ("linux", linux.fill), "Darwin": ("macos", macos.fill), "Windows": ("windows", windows.fill)}
LIMIT = 80e6


def require_computing_pages(top: Path, program: Path) -> None:
    """The program must run without the environment and, if the archive has the engine, find it."""
    page = top.with_name("trial.html")
    plain = {**os.environ, "PATH": os.defpath}
    subprocess.run([program, "run", "--runs", "1", "--figure", page], check=True, env=plain)
    if any(top.rglob("web-engine.html")) and b"descentLab" not in page.read_bytes():
        sys.exit("the archive's program does not find the engine for web pages")
    page.unlink()


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


def packed(top: Path, system: str) -> Path:
    if system != "linux":
        return Path(shutil.make_archive(str(top), "zip", top.parent, top.name))
    path = top.with_name(f"{top.name}.tar.gz")
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(top, top.name, filter=without_owner)
    return path


def main(build: Path) -> None:
    system, fill = SYSTEMS[platform.system()]
    [version] = re.findall(r"CMAKE_PROJECT_VERSION:STATIC=(.*)", (build / "CMakeCache.txt").read_text(encoding="utf-8"))
    top = build / f"descent-lab-{version}-{system}-{platform.machine().lower()}"
    shutil.rmtree(top, ignore_errors=True)
    output_of("cmake", "--install", build, "--prefix", top, "--strip")
    contents = fill(top)
    packages = write_notices(contents.taken, top / "notices")
    (top / "README.txt").write_text((HERE / "README.txt").read_text(encoding="utf-8").format(
        how_to_start=contents.how_to_start,
        packages="\n".join(f"    {one.name:22}{one.version:10}{one.licence}" for one in packages)), encoding="utf-8")
    require_computing_pages(top, contents.program)
    archive = packed(top, system)
    print(f"{archive}: {archive.stat().st_size / 1e6:.1f} MB")
    if archive.stat().st_size > LIMIT:
        sys.exit(f"the archive is larger than {LIMIT / 1e6:.0f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
