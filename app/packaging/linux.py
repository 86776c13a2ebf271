"""Fills the Linux archive, which runs on any distribution."""
import json
import re
import shutil
import sys
from pathlib import Path

from conda_environment import HERE, PREFIX, QT, Contents, libraries_of, output_of, plugins_of

PLUGINS = ["platforms/libqxcb.so", "platforms/libqwayland*.so", "platforms/libqoffscreen.so",
           "wayland-shell-integration/libxdg-shell.so", "wayland-decoration-client/*", "platforminputcontexts/*",
           "platformthemes/libqxdgdesktopportal.so"]
HOW_TO_START = """\
    ./descent-lab           opens the window, whose Help menu has the manual
    ./descent-lab --help    lists the commands, which need no display
    ./add-to-desktop        adds it to your menu, and lets a double click open studies and lessons

This folder can lie anywhere, and needs only Linux with glibc {} or later."""


def needed_by(binary: Path) -> list[str]:
    names = output_of("patchelf", "--print-needed", binary).split()
    return [name for name in names if not re.match(r"lib(c|m|dl|rt|pthread)\.so|ld-linux", name)]


def require_checked_licence(library: str) -> None:
    listed = json.loads((HERE.parents[1] / "resources" / "libraries.json").read_text(encoding="utf-8"))
    if not any(re.match(rf"lib({files})\.so", library) for group in listed.values() for files in group.values()):
        sys.exit(f"{library} is new: check its licence against the GPL, and list it in resources/libraries.json")


def copy_for_any_system(source: Path, target: Path) -> None:
    """Copies a library, with the conda environment's path inside it replaced by the system's folders.

    Some libraries have that path compiled in. The copy finds the system's cursors, keymaps and D-Bus instead.
    """
    prefix = re.escape(bytes(PREFIX))

    def moved(text: re.Match[bytes]) -> bytes:
        return re.sub(prefix, b"/usr", re.sub(prefix + b"(?=/etc|/var)", b"", text[0])).ljust(len(text[0]), b"\0")

    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)
    output_of("strip", "--strip-unneeded", target)
    target.write_bytes(re.sub(prefix + b"[^\0]*", moved, target.read_bytes()))


def oldest_glibc(binaries: list[Path]) -> str:
    versions: list[str] = re.findall(r"Name: GLIBC_([\d.]+)", output_of("readelf", "-V", *binaries))
    return max(versions, key=lambda version: [int(part) for part in version.split(".")])


def require_start_on_oldest_glibc(program: Path) -> None:
    """Runs the program on the compiler's own, old copy of glibc. Symbol versions alone do not prove that it can."""
    loader = next(PREFIX.glob("*-linux-gnu/sysroot/lib64/ld-linux*"))
    # That loader mishandles a program given as its argument, so a copy of the program names it as its interpreter.
    trial = program.with_name("trial")
    output_of("patchelf", "--set-interpreter", loader, "--output", trial, program)
    output_of("env", f"LD_LIBRARY_PATH={loader.parent}", trial, "run", "--runs", "1")
    trial.unlink()


def fill(top: Path) -> Contents:
    shutil.copytree(HERE / "archive", top, dirs_exist_ok=True)
    program = (top / "bin" / "descent-lab").rename(top / "libexec" / "descent-lab")
    (top / "bin").rmdir()
    plugins = plugins_of(*PLUGINS)
    libraries = libraries_of([program, *plugins.values()], needed_by, PREFIX / "lib")
    for name in libraries:
        require_checked_licence(name)
    copies = {top / "lib" / name: path for name, path in libraries.items()}
    copies |= {top / QT.relative_to(PREFIX) / "plugins" / place: path for place, path in plugins.items()}
    for target, source in copies.items():
        copy_for_any_system(source, target)
    # RPATH, unlike RUNPATH, comes before LD_LIBRARY_PATH, which a cluster's modules fill with other libraries.
    output_of("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", program)
    require_start_on_oldest_glibc(program)
    return Contents(top / "descent-lab", list(copies.values()), HOW_TO_START.format(oldest_glibc([program, *copies])))
