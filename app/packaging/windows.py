"""Fills the Windows archive. This has never been run on Windows."""
import os
import re
from pathlib import Path

from conda_environment import PREFIX, Contents, copy_all, libraries_of, output_of, plugins_of

FOLDERS = [PREFIX / "Library" / "bin", PREFIX]
HOW_TO_START = """\
    bin\\descent-lab.exe           opens the window, whose Help menu has the manual
    bin\\descent-lab.exe --help    lists the commands

This folder can lie anywhere, and needs Windows 10 (1903) or later."""


def comes_with_windows(name: str) -> bool:
    """Visual C++'s runtime may be in System32 too, but the environment has it, since other machines may not."""
    if name.startswith(("api-ms-", "ext-ms-", "ucrtbase")):
        return True
    in_environment = any((folder / name).exists() for folder in FOLDERS)
    return not in_environment and Path(os.environ["SYSTEMROOT"], "System32", name).exists()


def needed_by(binary: Path) -> list[str]:
    names = re.findall(r"^ +(\S+\.dll)$", output_of("dumpbin", "/dependents", binary).lower(), re.MULTILINE)
    return [name for name in names if not comes_with_windows(name)]


def fill(top: Path) -> Contents:
    program = top / "bin" / "descent-lab.exe"
    plugins = plugins_of("platforms/qwindows.dll")
    libraries = libraries_of([program, *plugins.values()], needed_by, *FOLDERS)
    copies = {top / "bin" / name: path for name, path in libraries.items()}
    copies |= {top / "plugins" / place: path for place, path in plugins.items()}
    copy_all(copies)
    (top / "bin" / "qt.conf").write_text("[Paths]\nPrefix = ..\nPlugins = plugins\n", encoding="utf-8")
    return Contents(program, list(copies.values()), HOW_TO_START)
