"""Checks today's Mote against the tree of an earlier release.

check.py RELEASE c-interface LIBRARY INCLUDE_FOLDER
check.py RELEASE words TOOL
check.py RELEASE files TOOL [SCRIPT...]
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SONAME = "libmote_c.so.0.1"
COMMANDS = ("check", "sim", "render", "bake", "view", "describe")


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def lost(kind, before, now):
    if not before:
        sys.exit(f"found no {kind} in the release, so this check is broken")
    return [f"lost {kind}: {name}" for name in sorted(set(before) - set(now))]


def layout_program(header):
    """A C program that prints each field's place, each struct's size and each constant."""
    lines = []
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", header, re.DOTALL):
        for declaration in body.split(";")[:-1]:
            field = re.search(r"\(\*(\w+)\)|(\w+)(?:\[\d+\])?$", declaration)
            member = field[1] or field[2]
            lines.append(f"offsetof({name}, {member})")
            lines.append(f"sizeof((({name}*)0)->{member})")
        # A struct that starts with its own size may grow.
        if not body.lstrip().startswith("size_t size;"):
            lines.append(f"sizeof({name})")
    for body in re.findall(r"typedef enum \w+ \{(.*?)\}", header, re.DOTALL):
        lines += re.findall(r"MOTE_\w+", body)
    prints = "".join(f'printf("{line} = %zu\\n", (size_t){line});\n' for line in lines)
    return f"#include <mote/mote.h>\n#include <stdio.h>\nint main(void) {{\n{prints}}}\n"


def check_c_interface(release, library, include):
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(release.glob("include/mote/**/*.h")))
    header = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    prototypes = re.findall(r"^MOTE_API [^;]*;", header, re.MULTILINE)
    functions = [re.search(r"(\w+)\(", prototype)[1] for prototype in prototypes]
    exported = output_of("nm", "--dynamic", "--defined-only", library).split()
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "layout.c"), Path(folder, "layout")
        # Declaring each function again is an error if its type has changed.
        source.write_text(layout_program(header) + "\n".join(prototypes), encoding="utf-8")
        layouts = []
        for headers in (release / "include", include):
            output_of("cc", f"-I{headers}", source, "-o", program)
            layouts.append(output_of(program).splitlines())
    return [
        *lost("soname", [f"[{SONAME}]"], output_of("readelf", "--dynamic", library).split()),
        *lost("function", functions, exported),
        *lost("layout", *layouts),
    ]


def script_words(reference):
    """Each block of a script reference, its attributes, and the words that those take."""
    words = []
    for section in reference.split("\n#")[1:]:
        block = section.split("\n")[0].strip("# ")
        for name, takes in re.findall(r"^\| `(\w+)`[^|]*\|[^|]*\|([^|]*)\|", section, re.MULTILINE):
            choices = re.findall(r"\w+", takes)[1:] if takes.startswith(" word:") else []
            words += [f"{block} {name} {choice}" for choice in ["", *choices]]
    return words


def check_words(release, tool):
    reference = (release / "docs/reference.md").read_text(encoding="utf-8")
    source = (release / "src/tool/main.cpp").read_text(encoding="utf-8")
    helps = "".join(output_of(tool, *command, "--help") for command in [(), *zip(COMMANDS)])
    today = output_of(tool, "describe", "--markdown")
    return [
        *lost("script word", script_words(reference), script_words(today)),
        *lost("flag", re.findall(r'"(--[a-z-]+)"', source), re.findall(r"--[a-z-]+", helps)),
    ]


def check_files(release, tool, *samples):
    """Each script opens with all its systems and no warning, and plays. A baked sheet draws."""
    media = ("--media", release / "effects")
    sheets = sorted(release.glob("tests/tool/format*/*.sheet.particle"))
    problems = [] if sheets else ["found no baked sheet in the release"]
    for script in [*sorted(release.glob("effects/*.particle")), *map(Path, samples), *sheets]:
        report = json.loads(output_of(tool, "check", "--strict", "--json", script, *media))
        text = script.read_text(encoding="utf-8")
        names = re.findall(r'^particle_system "?([^\s"]+)', text, re.MULTILINE)
        problems += lost(f"system of {script.name}", names, report["files"][0]["systems"])
        summary = json.loads(output_of(tool, "sim", script, "--time", "1", "--json", *media))
        if summary["emitted"] == 0:
            problems.append(f"{script.name} emits nothing")
    with tempfile.TemporaryDirectory() as folder:
        for sheet in sheets:
            pictures = [Path(folder, f"{time}.png") for time in (0, 0.7)]
            for picture in pictures:
                output_of(tool, "render", sheet, "--time", picture.stem, "--out", picture)
            if pictures[0].read_bytes() == pictures[1].read_bytes():
                problems.append(f"{sheet.name} draws nothing")
    return problems


def main():
    checks = {"c-interface": check_c_interface, "words": check_words, "files": check_files}
    if len(sys.argv) < 4 or sys.argv[2] not in checks:
        sys.exit(__doc__)
    sys.exit("\n".join(checks[sys.argv[2]](Path(sys.argv[1]), *sys.argv[3:])) or 0)


if __name__ == "__main__":
    main()
