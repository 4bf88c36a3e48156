"""Writes docs/api/ from the public headers. With --check, fails if it would change."""

import re
import sys
import textwrap
from collections.abc import Iterator

from headers import ROOT, Declaration, Header, finish, read_headers

FOLDER = ROOT / "docs/api"
NOTICE = "<!-- `make docs` writes this from the headers. -->"
COMMON_TYPES = ("palpa_result", "palpa_error", "palpa_world", "palpa_vec3")
Links = dict[str, str]


def page_name(header: Header) -> str:
    return f"{header.path.stem}.md"


def explanation(item: Declaration) -> str:
    """Every _init or _destroy function does the same, so it needs a comment only to say more."""
    filled = re.match(r"PALPA_API void (\w+)_init\(\1 \*", item.code)
    usual = f"Fills a {filled[1]} with its defaults. `size` is its `sizeof`. " if filled else ""
    if item.name.endswith("_destroy") and item.comment.startswith(("Null", "Destroy", "Before")):
        usual = f"Frees a {item.name.removesuffix('_destroy')}. "
    return (usual + item.comment).strip()


def linked(text: str, links: Links) -> str:
    def link(found: re.Match[str]) -> str:
        name = found[0].strip("`")
        if name in links:
            return f"[`{name}`]({links[name]})"
        return found[0] if found[0].startswith("`") else f"`{name}`"

    return re.sub(r"`[^`]*`|\b\w+\.h(?:pp)?\b|\b(?:palpa|PALPA)_\w+", link, text)


def listing(item: Declaration) -> str:
    if item.kind != "function":
        return item.code
    one_line = " ".join(item.code.split("{")[0].removeprefix("PALPA_API ").split()).rstrip(";")
    whole_parameters = re.sub(r"(?<!,) ", "\0", one_line + ";")
    return textwrap.fill(whole_parameters, 96, subsequent_indent="    ").replace("\0", " ")


def section(item: Declaration, links: Links) -> Iterator[str]:
    yield f"### {item.name}"
    yield f"```c\n{listing(item)}\n```"
    if explanation(item):
        yield linked(explanation(item), links)
    named = dict.fromkeys(re.findall(r"\bpalpa_\w+", item.bare_code))
    known = {item.name, *COMMON_TYPES, *re.findall(r"\w+", explanation(item))}
    if others := [name for name in named if name in links and name not in known]:
        yield linked("See " + ", ".join(others) + ".", links)


def header_page(header: Header, links: Links) -> Iterator[str]:
    yield f"# palpa/{header.path.name}"
    yield linked(header.introduction, links)
    yield f"In `lib{header.library}`. See also [the conventions](base.md) and [the index](README.md)."
    for title, kinds in (
        ("Functions", ("function",)),
        ("Types", ("struct", "enum", "type")),
        ("Constants", ("constant",)),
    ):
        items = [item for item in header.declarations if item.kind in kinds]
        if items:
            yield f"## {title}"
        if header.path.stem == "vector_math" and items:
            yield "```c\n" + "\n".join(map(brief, items)) + "\n```"
        else:
            for item in items:
                yield from section(item, links)


def brief(item: Declaration) -> str:
    comment = textwrap.indent(item.comment + "\n", "// ") if item.comment else ""
    return comment + listing(item).removeprefix("static inline ")


def index_page(headers: list[Header], links: Links) -> Iterator[str]:
    yield "# API reference"
    yield "[base.h](base.md) has the conventions that every call follows."
    rows = ["| Header | Library | Holds |", "| --- | --- | --- |"]
    for header in headers:
        summary = re.split(r"(?<=\.)\s", header.introduction)[0].replace("\n", " ")
        name = linked(header.path.name, links)
        rows.append(f"| {name} | `{header.library}` | {linked(summary, links)} |")
    yield "\n".join(rows)
    yield "## Functions"
    for header in headers:
        if names := [item.name for item in header.declarations if item.is_exported]:
            yield f"**{header.path.name}**\n" + linked(",\n".join(names), links)


def write_pages(headers: list[Header]) -> dict[str, str]:
    links = {header.path.name: page_name(header) for header in headers}
    for header in headers:
        for item in header.declarations:
            members = re.findall(r"PALPA_\w+", item.bare_code) if item.kind == "enum" else []
            for name in (item.name, *members):
                if name.lower().startswith("palpa_"):
                    links[name] = f"{page_name(header)}#{item.name.lower()}"
    parts = {page_name(header): header_page(header, links) for header in headers}
    parts["README.md"] = index_page(headers, links)
    return {name: "\n\n".join([NOTICE, *page]) + "\n" for name, page in parts.items()}


def main() -> None:
    headers = read_headers()
    faults = [
        f"{header.path.relative_to(ROOT)}: {item.name} needs a comment above it"
        for header in headers
        for item in header.declarations
        if item.is_exported and not explanation(item)
    ]
    pages = write_pages(headers)
    present = {path.name: path.read_text() for path in FOLDER.glob("*.md")}
    for name in sorted(pages.keys() | present.keys()):
        if pages.get(name) == present.get(name):
            continue
        if "--check" in sys.argv:
            faults.append(f"docs/api/{name} is stale: run make docs")
        elif name in pages:
            (FOLDER / name).write_text(pages[name])
        else:
            (FOLDER / name).unlink()
    finish(faults, "docs/api/ is up to date, and every function has a comment.")


if __name__ == "__main__":
    main()
