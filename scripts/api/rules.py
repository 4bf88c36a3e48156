"""The rules of docs/architecture.md: who may include what, and how public structs may be used."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from headers import ROOT, Declaration, finish, read_headers

# Of the folders outside src/, the others that each may include from. Tests, benchmarks and the
# browser may include from all but src/.
OUTER_ROOMS: dict[str, list[str]] = {
    "include": [],
    "examples": [],
    "adapters": [],
    "io": [],
    "workshop": ["io"],
    "app": ["io", "workshop"],
}

# Headers that only some of src/ may include. Other modules see a hand through hand/view.h.
PRIVATE_HEADERS: dict[Path, list[str]] = {
    Path("src/hand/hand.h"): ["hand", "interaction"],
    Path("src/hand/reach.h"): ["hand", "interaction"],
    Path("src/interaction/hold.h"): ["interaction"],
}


def may_include(source: Path, header: Path, rooms: list[str]) -> bool:
    folder, other = source.parts[0], header.parts[0]
    if other == "include":
        return True
    if header in PRIVATE_HEADERS and source.parts[1] not in PRIVATE_HEADERS[header]:
        return False
    if folder == "src":
        above = rooms[: rooms.index(source.parts[1]) + 1]
        return other == "src" and header.parts[1] in above
    if other == "adapters" and "include" in header.parts:
        return folder not in ("include", "io", "workshop")
    if folder in OUTER_ROOMS:
        return other in (folder, *OUTER_ROOMS[folder])
    return other != "src"


def include_faults() -> Iterator[str]:
    rooms = re.findall(r"\| `src/(\w+)/`", (ROOT / "docs/architecture.md").read_text())
    listing = ["git", "ls-files", "-co", "--exclude-standard", "*.[ch]", "*.[ch]pp", "*.inc"]
    for source in map(Path, subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()):
        if source.parts[0] == "src" and source.parts[1] not in rooms:
            yield f"{source}: docs/architecture.md does not list its room"
            continue
        for name in re.findall(r'#\s*include\s*["<](.+?)[">]', (ROOT / source).read_text()):
            folders = (str(source.parent), "", "tests", "src")
            places = [ROOT / folder / name for folder in folders]
            places += [adapter / name for adapter in ROOT.glob("adapters/*/include")]
            header = next((place.resolve() for place in places if place.is_file()), None)
            if header and not may_include(source, header.relative_to(ROOT), rooms):
                yield f"{source} may not include {header.relative_to(ROOT)}"


def struct_faults(items: list[Declaration]) -> Iterator[str]:
    sized = {item.name for item in items if item.is_sized}
    for item in items:
        will_grow = item.kind == "struct" and re.search("_(desc|state|options|hooks)$", item.name)
        if will_grow and not item.is_sized:
            yield f"{item.name} may grow, so it must start with its size"
        if item.kind in ("struct", "function"):
            for name in sized.intersection(re.findall(r"(\w+) +\w", item.bare_code)):
                yield f"{item.name} has a {name} by value, which stops that from growing"


def main() -> None:
    headers = read_headers()
    items = [item for header in headers for item in header.declarations]
    faults = [*include_faults(), *struct_faults(items)]
    finish(faults, "Includes and public structs keep to the rules.")


if __name__ == "__main__":
    main()
