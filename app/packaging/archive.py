"""Packs a build on conda-forge's libraries into one archive that runs anywhere: archive.py BUILD.

It runs inside that environment, and prints the archive's path.
"""
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PREFIX = Path(os.environ["CONDA_PREFIX"]).resolve()
PLUGINS = ["platforms/libqxcb.so", "platforms/libqwayland*.so", "platforms/libqoffscreen.so",
           "wayland-shell-integration/libxdg-shell.so", "wayland-decoration-client/*", "platforminputcontexts/*",
           "platformthemes/libqxdgdesktopportal.so"]
# These packages are compiled into the program, so they cannot be found from its shared libraries.
COMPILED_IN = ["eigen", "libboost-headers", "fast_float", "nlohmann_json", "cli11"]
# These packages are parts of a larger one, which holds their licence.
LICENCE_FROM = {"libfreetype6": "freetype"}
LIMIT = 80e6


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


def libraries_of(binaries: list[Path]) -> dict[str, Path]:
    """Returns the shared libraries that the binaries load, by the names they load them under. glibc is left out."""
    libraries = {}
    for name, place in re.findall(r"^\t(\S+) => (.+?)(?: \(0x\w+\))?$", output_of("ldd", *binaries), re.MULTILINE):
        if Path(place).resolve().is_relative_to(PREFIX):
            libraries[name] = Path(place).resolve()
        elif not re.match(r"lib(c|m|dl|rt|pthread)\.so", name):
            sys.exit(f"{name} is not from the environment, but {place}")
    return libraries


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


def require_computing_pages(top: Path) -> None:
    """If the archive has the engine, its program must find it."""
    page = top.with_name("trial.html")
    output_of(top / "descent-lab", "run", "--runs", "1", "--figure", page)
    if (top / "share" / "descent-lab" / "web-engine.html").exists() and b"descentLab" not in page.read_bytes():
        sys.exit("the archive's program does not find the engine for web pages")
    page.unlink()


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


def main(build: Path) -> None:
    version = output_of(build / "bin" / "descent-lab", "--version").split()[2]
    top = build / f"descent-lab-{version}-linux-{platform.machine()}"
    shutil.rmtree(top, ignore_errors=True)
    shutil.copytree(HERE / "archive", top)
    output_of("cmake", "--install", build, "--prefix", top, "--strip")
    program = (top / "bin" / "descent-lab").rename(top / "libexec" / "descent-lab")
    (top / "bin").rmdir()

    plugins = [path for pattern in PLUGINS for path in (PREFIX / "lib" / "qt6" / "plugins").glob(pattern)]
    libraries = libraries_of([program, *plugins])
    for name in libraries:
        require_checked_licence(name)
    copies = {top / "lib" / name: path for name, path in libraries.items()}
    copies |= {top / path.relative_to(PREFIX): path for path in plugins}
    for target, source in copies.items():
        copy_for_any_system(source, target)
    # RPATH, unlike RUNPATH, comes before LD_LIBRARY_PATH, which a cluster's modules fill with other libraries.
    output_of("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", program)

    installed = installed_packages()
    taken = {path.relative_to(PREFIX).as_posix() for path in copies.values()}
    packages = [package for name, package in sorted(installed.items()) if package.files & taken or name in COMPILED_IN]
    for package in packages:
        copy_notices(package, installed[LICENCE_FROM.get(package.name, package.name)], top / "notices" / package.name)
    shutil.copy(next(PREFIX.glob("lib/python*/site-packages/matplotlib/**/LICENSE_DEJAVU")), top / "notices")
    for module in ("base", "svg", "charts"):  # These list the third-party code in Qt, with its copyrights.
        shutil.copy(next(PREFIX.glob(f"lib/qt6/sbom/qt{module}-*.spdx")), top / "notices" / "qt6-main")
    glibc = oldest_glibc([program, *copies])
    require_start_on_oldest_glibc(program)
    require_computing_pages(top)
    readme = top / "README.txt"
    readme.write_text(readme.read_text(encoding="utf-8").format(
        machine=platform.machine(), glibc=glibc,
        packages="\n".join(f"    {one.name:22}{one.version:10}{one.licence}" for one in packages)), encoding="utf-8")

    archive = build / f"{top.name}.tar.gz"
    with tarfile.open(archive, "w:gz", compresslevel=6) as packed:
        packed.add(top, top.name, filter=without_owner)
    print(f"{archive}: {archive.stat().st_size / 1e6:.1f} MB, for glibc {glibc} or later")
    if archive.stat().st_size > LIMIT:
        sys.exit(f"the archive is larger than {LIMIT / 1e6:.0f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
