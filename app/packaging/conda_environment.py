"""What a package takes from the conda-forge environment that it was built in: libraries, and their licences."""
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PREFIX = Path(os.environ["CONDA_PREFIX"]).resolve()
QT = (PREFIX / "Library" if os.name == "nt" else PREFIX) / "lib" / "qt6"
# These packages are compiled into the program, so they cannot be found from its shared libraries.
COMPILED_IN = ["eigen", "libboost-headers", "fast_float", "nlohmann_json", "cli11"]
# These packages are parts of a larger one, which holds their licence.
LICENCE_FROM = {"libfreetype6": "freetype"}


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str
    files: frozenset[str]
    unpacked: Path


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def installed_packages() -> dict[str, Package]:
    records = [json.loads(path.read_text(encoding="utf-8")) for path in (PREFIX / "conda-meta").glob("*.json")]
    return {record["name"]: Package(record["name"], record["version"], record["license"], frozenset(record["files"]),
                                    Path(record["extracted_package_dir"])) for record in records}


def plugins_of(*patterns: str) -> dict[Path, Path]:
    """Returns Qt's plugins that match, by their place within the folder of plugins."""
    return {path.relative_to(QT / "plugins"): path for pattern in patterns for path in (QT / "plugins").glob(pattern)}


def libraries_of(binaries: list[Path], needed_by: Callable[[Path], list[str]], *folders: Path) -> dict[str, Path]:
    """Returns the shared libraries that the binaries load, directly or not, by the names they load them under.

    `needed_by` lists those of one binary, apart from the system's own. Each must be in one of the folders.
    """
    libraries: dict[str, Path] = {}
    waiting = list(binaries)
    while waiting:
        binary = waiting.pop()
        for name in set(needed_by(binary)) - set(libraries):
            places = [folder / name for folder in folders if (folder / name).exists()]
            if not places:
                sys.exit(f"{binary} needs {name}, which is not in the environment")
            libraries[name] = places[0].resolve()
            waiting.append(libraries[name])
    return libraries


def copy_all(copies: dict[Path, Path]) -> None:
    for target, source in copies.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)


def copy_notices(package: Package, licensed: Package, folder: Path) -> None:
    folder.mkdir(parents=True)
    if (licensed.unpacked / "info" / "licenses").is_dir():
        shutil.copytree(licensed.unpacked / "info" / "licenses", folder, dirs_exist_ok=True)
    for name in licensed.files:
        if name.startswith("share/licenses/"):
            shutil.copy(PREFIX / name, folder)
    if not any(folder.iterdir()):
        sys.exit(f"{package.name} has no licence in {licensed.unpacked}. If that cache was cleaned, remove {PREFIX}")
    shutil.copytree(package.unpacked / "info" / "recipe", folder / "recipe")


def write_notices(taken: list[Path], folder: Path) -> list[Package]:
    """Copies the licences of the packages that these files come from, and returns those packages."""
    installed = installed_packages()
    files = {path.relative_to(PREFIX).as_posix() for path in taken}
    packages = [package for name, package in sorted(installed.items()) if package.files & files or name in COMPILED_IN]
    for package in packages:
        copy_notices(package, installed[LICENCE_FROM.get(package.name, package.name)], folder / package.name)
    shutil.copy(next(PREFIX.glob("[lL]ib/**/mpl-data/fonts/ttf/LICENSE_DEJAVU")), folder)
    for module in ("base", "svg", "charts"):  # These list the third-party code in Qt, with its copyrights.
        shutil.copy(next(QT.glob(f"sbom/qt{module}-*.spdx")), folder / "qt6-main")
    return packages


@dataclass(frozen=True)
class Contents:
    """What a system's `fill` has put into the package's folder."""
    program: Path
    taken: list[Path]  # The environment's files that were copied.
    how_to_start: str
