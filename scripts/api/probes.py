"""Checks that tests/faults/ spoils every argument of every public call; see probe.h there."""

import re
from collections.abc import Iterator

from headers import ROOT, Declaration, Header, finish, read_headers

REAL = r"float|double|palpa_(vec3|quat|pose|motion)"
# What else can be bad: pointers, ids, and the size of an output.
SPOILABLE = rf"\*|^({REAL}|palpa_\w+_id|palpa_side) |^size_t size$"
MARK = r"(NEEDED|NULLABLE|NULLABLE_INPUT|INPUT|SIZED|VALUE|SIZE)\(|CAUSE"


def arguments(text: str) -> list[str]:
    """Those of the call whose opening bracket comes just before the text."""
    found, depth = [""], 0
    for letter in text:
        depth += (letter in "({") - (letter in ")}")
        if depth < 0:
            break
        if letter == "," and depth == 0:
            found.append("")
        else:
            found[-1] += letter
    return [" ".join(each.split()) for each in found]


def read_probes() -> list[str]:
    text = "".join(path.read_text() for path in sorted(ROOT.glob("tests/faults/test_*.c")))
    return [", ".join(arguments(text[found.end() :])) for found in re.finditer(r"PROBE\w*\(", text)]


def calls_of(name: str, texts: list[str]) -> Iterator[list[str]]:
    for text in texts:
        for found in re.finditer(rf"\b{name}\(", text):
            yield arguments(text[found.end() :])


def function_faults(function: Declaration, probes: list[str]) -> Iterator[str]:
    calls = list(calls_of(function.name, probes))
    if not calls:
        yield f"tests/faults/ has no PROBE of {function.name}"
        return
    for place, parameter in enumerate(next(calls_of(function.name, [function.bare_code]))):
        is_marked = any(re.match(MARK, call[place]) for call in calls)
        if re.search(SPOILABLE, parameter) and not is_marked:
            yield f"tests/faults/ never spoils `{parameter}` of {function.name}"


def struct_faults(struct: Declaration, takers: list[str], probes: list[str]) -> Iterator[str]:
    own = " ".join(probe for probe in probes if any(f"{name}(" in probe for name in takers))
    outputs = re.findall(r"(\w+);", struct.code.partition("// The step writes these.")[2])
    for kind, field in struct.fields():
        is_spoiled = re.search(rf"(FIELD|FLOATS)\(\w+\.{field}\)", own)
        if re.fullmatch(REAL, kind) and field not in outputs and not is_spoiled:
            yield f"tests/faults/ never spoils {struct.name}'s {field}"


def c_faults(items: list[Declaration]) -> Iterator[str]:
    probes = read_probes()
    functions = [item for item in items if item.is_exported]
    names = {function.name for function in functions}
    for function in functions:
        yield from function_faults(function, probes)
    for item in items:
        if item.is_sized and (f"{item.name}_init" in names or item.name.endswith("_options")):
            takers = [each.name for each in functions if f"{item.name} *" in each.bare_code]
            yield from struct_faults(item, takers, probes)


def cpp_faults(header: Header) -> Iterator[str]:
    """The probes are C, so an engine's C++ calls are tried by hand, beside its other tests."""
    path = f"tests/{header.path.parents[2].name}/test_guest.cpp"
    test = (ROOT / path).read_text().partition("TEST(bad_arguments_are_refused)")[2]
    for item in header.declarations:
        if item.is_exported and f"{item.name}(" not in test.partition("\n}\n")[0]:
            yield f"{path}: bad_arguments_are_refused does not call {item.name}"


def main() -> None:
    headers = read_headers()
    in_c = [item for each in headers if each.path.suffix == ".h" for item in each.declarations]
    faults = list(c_faults(in_c))
    faults += [fault for each in headers if each.path.suffix != ".h" for fault in cpp_faults(each)]
    count = sum(item.is_exported for each in headers for item in each.declarations)
    finish(faults, f"All {count} public functions are given bad arguments.")


if __name__ == "__main__":
    main()
