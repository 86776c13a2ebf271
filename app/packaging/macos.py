"""Makes the macOS bundle self-contained. This has never been run on macOS."""
import re
from pathlib import Path

from conda_environment import PREFIX, Contents, copy_all, libraries_of, output_of, plugins_of

HOW_TO_START = """\
Move descent-lab.app to Applications, and open it. It is not signed by a registered developer, so allow it under System
Settings > Privacy & Security. The commands are in descent-lab.app/Contents/MacOS/descent-lab."""


def needed_by(binary: Path) -> list[str]:
    """conda-forge's libraries name each other through @rpath, and the system's own have absolute paths."""
    return re.findall(r"^\t@rpath/(\S+)", output_of("otool", "-L", binary), re.MULTILINE)


def fill(top: Path) -> Contents:
    bundle = top / "descent-lab.app"
    inside = bundle / "Contents"
    program = inside / "MacOS" / "descent-lab"
    (top / "share" / "descent-lab").rename(inside / "Resources" / "descent-lab")
    (top / "share").rmdir()
    plugins = plugins_of("platforms/libqcocoa.dylib", "platforms/libqoffscreen.dylib")
    own_names = {place.name for place in plugins}  # otool lists a library's own name too.
    libraries = libraries_of([program, *plugins.values()], lambda path: list(set(needed_by(path)) - own_names),
                             PREFIX / "lib")
    copies = {inside / "Frameworks" / name: path for name, path in libraries.items()}
    copies |= {inside / "PlugIns" / place: path for place, path in plugins.items()}
    copy_all(copies)
    (inside / "Resources" / "qt.conf").write_text("[Paths]\nPlugins = PlugIns\n", encoding="utf-8")
    # The libraries and plugins inherit the program's search path.
    for folder in re.findall(r"^ +path (.+) \(offset", output_of("otool", "-l", program), re.MULTILINE):
        output_of("install_name_tool", "-delete_rpath", folder, program)
    output_of("install_name_tool", "-add_rpath", "@executable_path/../Frameworks", program)
    # Apple's processors run no unsigned code, but accept a signature without a certificate.
    for part in [*copies, bundle]:
        output_of("codesign", "--force", "--sign", "-", part)
    return Contents(program, list(copies.values()), HOW_TO_START)
