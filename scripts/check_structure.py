#!/usr/bin/env python3
"""Checks the code's layers and phases against docs/architecture.md, and the docs' links to headings."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/architecture.md"


def names_under(heading: str) -> list[str]:
    """The name in backticks that starts each table row or numbered item of a section."""
    section = PAGE.read_text(encoding="utf-8").split(f"# {heading}\n")[1].split("\n#")[0]
    names = re.findall(r"^(?:\||\d+\.) `(\w+)/?`", section, re.MULTILINE)
    if not names:
        sys.exit(f"{PAGE.name} lists nothing under '{heading}'")
    return names


def layer_faults(folder: Path, prefix: str, layers: list[str]) -> Iterator[str]:
    """A file in one of the folder's layers may include only from it and from those before it."""
    for path in sorted(folder.glob("*/**/*.[ch]pp")):
        place = path.relative_to(ROOT)
        own = path.relative_to(folder).parts[0]
        if own not in layers:
            yield f"{place}: {PAGE.name} has no layer '{own}'"
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            used = re.match(rf"#include {prefix}(\w+)/", line)
            if used and used[1] not in layers[: layers.index(own) + 1]:
                yield f"{place}:{number}: '{own}' may not use '{used[1]}', which is not before it"


def phase_faults(file: str, function: str, phases: list[str]) -> Iterator[str]:
    """The function calls just those phases, in that order."""
    source = (ROOT / file).read_text(encoding="utf-8")
    body = source.split(f" {function}(")[1].split("\n}\n")[0]
    own = set(re.findall(r"^\S.*?(\w+)\(", source, re.MULTILINE))
    called = [name for name in re.findall(r"\b(\w+)\(", body) if name in own]
    if called != phases:
        yield f"{file}: {function} calls {called}, but {PAGE.name} lists {phases}"


def anchor_faults() -> Iterator[str]:
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for file, anchor in re.findall(r"\]\(([\w./]*)#([\w-]+)\)", page.read_text(encoding="utf-8")):
            target = (page.parent / file if file else page).read_text(encoding="utf-8")
            headings = re.findall(r"^#+ (.*)", target.lower(), re.MULTILINE)
            if anchor not in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]:
                yield f"{page.relative_to(ROOT)}: there is no heading for the link to {file}#{anchor}"


def main() -> None:
    layers = names_under("Layers")
    faults = [
        *layer_faults(ROOT / "include/mote", "<mote/", layers),
        *layer_faults(ROOT / "src", '(?:<mote/|")', layers),
        *layer_faults(ROOT / "src/runtime", '"runtime/', names_under("The runtime's folders")),
        *layer_faults(ROOT / "src/gpu", '"gpu/', names_under("The GPU's folders")),
        *phase_faults("src/runtime/world/update.cpp", "World::update", names_under("An update")),
        *phase_faults("src/runtime/step/step_worker.cpp", "StepWorker::play", names_under("A step")),
        *anchor_faults(),
    ]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
