"""Compares the API's binary interface with scripts/api/baseline.abi. --renew rewrites that.

The interface is read from a library of empty functions that is built from the headers, so it does
not depend on the build's flags or on which engines are installed. symbols.py checks that the real
libraries export just those functions.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from headers import ROOT, Declaration, Header, read_headers

BASELINE = Path(__file__).with_name("baseline.abi")


def may_grow(item: Declaration) -> bool:
    return item.is_sized or (item.kind == "struct" and "may gain fields" in item.comment)


def in_c(item: Declaration) -> str:
    """With an engine's own types made opaque, so that no engine's headers are needed."""
    code = item.bare_code.replace("JPH::ObjectLayer", "uint16_t")
    code = code.replace("JPH::BodyID ", "uint32_t ")
    code = re.sub(r"\b(?:JPH::|bt)([A-Z]\w+) [*&]", r"struct \1 *", code)
    return f"typedef {code[:-1]} {item.name};" if code.startswith("struct") else code


def stub_source(headers: list[Header]) -> Iterator[str]:
    constants = []
    for header in headers:
        is_c = header.path.suffix == ".h"
        if is_c:
            yield f'#include "{header.path}"'
        for item in header.declarations:
            if item.is_exported:
                yield in_c(item)[:-1] + " {}"
            # A class that derives from an engine's is all inline, and so is not in the library.
            elif item.kind in ("struct", "enum") and not re.match(r"struct \w+ :", item.code):
                yield "" if is_c else in_c(item)
                yield f"void reach_{item.name}({item.name} *unused) {{}}"
            elif item.code.startswith("#") and not re.search("VERSION|_MOST_", item.name):
                constants.append(f"value_of_{item.name} = {item.name}")
    yield f"enum constants {{{', '.join(constants)}}};"
    yield "void reach_constants(enum constants *unused) {}"


def describe(headers: list[Header], folder: Path) -> Path:
    (folder / "palpa.c").write_text("\n".join(stub_source(headers)) + "\n")
    includes = sorted({f"-I{header.path.parents[1]}" for header in headers})
    compile_it = ["gcc", "-w", "-g", "-shared", "-fPIC", *includes, "palpa.c", "-o", "palpa.so"]
    subprocess.run(compile_it, cwd=folder, check=True)
    options = ["--no-architecture", "--no-corpus-path", "--no-comp-dir-path", "--no-show-locs"]
    options += ["--no-elf-needed", "--no-parameter-names", "--type-id-style", "hash"]
    subprocess.run(["abidw", *options, "--out-file", "now.abi", "palpa.so"], cwd=folder, check=True)
    return folder / "now.abi"


def undo_growth(path: Path, growable: set[str]) -> None:
    """Takes out what may be added, since abidiff's own suppressions would hide breaks beside it.

    A new field must start past the old struct's end: an old program's padding holds anything.
    """
    old, new = ElementTree.parse(BASELINE), ElementTree.parse(path)
    sizes = {each.get("name"): each.get("size-in-bits") for each in old.iter("class-decl")}
    for struct in new.iter("class-decl"):
        old_size = sizes.get(struct.get("name"))
        if old_size and struct.get("name") in growable:
            for member in struct.findall("data-member"):
                if int(member.attrib["layout-offset-in-bits"]) >= int(old_size):
                    struct.remove(member)
                    struct.set("size-in-bits", old_size)
    old_values = {each.get("name") for each in old.iter("enumerator")}
    for enum in new.iter("enum-decl"):
        for value in enum.findall("enumerator"):
            if value.get("name") not in old_values:
                enum.remove(value)
    # libabigail reads only the quotes that it writes.
    path.write_text(ElementTree.tostring(new.getroot(), "unicode").replace('"', "'"))


def main() -> None:
    headers = read_headers()
    with tempfile.TemporaryDirectory() as folder:
        now = describe(headers, Path(folder))
        if "--renew" in sys.argv:
            BASELINE.write_text(now.read_text())
            print(f"Wrote {BASELINE.relative_to(ROOT)}.")
            return
        has_grown = now.read_text() != BASELINE.read_text()
        items = [item for header in headers for item in header.declarations]
        undo_growth(now, {item.name for item in items if may_grow(item)})
        # To abidiff, a new name for a field is harmless. To a program's source it is not.
        compare = ["abidiff", "--harmless", "--no-added-syms", str(BASELINE), str(now)]
        if subprocess.run(compare, check=False).returncode:
            raise SystemExit("This breaks programs that were built with the released headers.")
    advice = " It has grown: make abi-baseline protects what is new." if has_grown else ""
    print("The ABI is compatible with its baseline." + advice)


if __name__ == "__main__":
    main()
