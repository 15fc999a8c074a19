"""Holds the C of a checkout to its design: includes run one way and never in a circle, and no two
types share a name. Usage: structure.py ROOT. It prints each fault, and exits 1 if there is one."""

import os
import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SEARCHED = "core/include", "tools", "platform"
CORE_LAYERS = ["core/include", "core/src/fixed", "core/src/ground", "core/src/path",
               "core/src/vehicle", "core/src/surface", "core/src"]


def part_of(file):
    """The layer of the core, the library or the program that a file belongs to."""
    folders = file.parent.parts
    return "/".join(folders[:3 if folders[:2] in (("core", "src"), ("tools", "lib")) else 2])


def is_program(part):
    return part in ("tools/cli", "tools/view", "tools/compare", "tools/generate")


def objection(user, used):
    """Why one part may not include another, if it may not."""
    if user == used or used == "core/include":
        return None
    if user in CORE_LAYERS and used in CORE_LAYERS:
        is_below = CORE_LAYERS.index(used) < CORE_LAYERS.index(user)
        return None if is_below else f"{used} is a layer above {user}"
    if used == "core/src/fixed" and user in ("core/selftest", "tools/generate"):
        return None  # one tests its arithmetic, and the other writes its tables
    if user.startswith("core/"):
        return f"{used} is not a layer below {user}"
    if used.startswith("core/"):
        return "only the core's public headers may be used outside it"
    return f"{used} is a program" if is_program(used) else None


def read_sources(root):
    """The text of each file, by its path from the root, without comments."""
    files = (file for top in ("core", "platform", "tools") for file in (root / top).rglob("*"))
    return {file.relative_to(root): re.sub(r'(?s)("(?:\\.|[^"\\\n])*")|/\*.*?\*/|//[^\n]*', r"\1",
                                           file.read_text())
            for file in sorted(files) if file.suffix in (".c", ".h", ".cpp")}


def includes_of(file, sources):
    for name in re.findall(r'(?m)^\s*#\s*include\s*["<](.+?)[">]', sources[file]):
        for folder in file.parent, *SEARCHED, "core/src", "core":
            if (found := Path(os.path.normpath(Path(folder) / name))) in sources:
                yield found
                break


def circles(edges, group):
    """Each circle among the groups that the files fall into."""
    graph = defaultdict(set)
    for user, used in edges:
        if group(user) != group(used):
            graph[group(used)].add(group(user))
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            circle = error.args[1]
            yield "includes run in a circle: " + " > ".join(map(str, circle))
            graph[circle[1]].remove(circle[0])


def types_in(text):
    names = set(re.findall(r"\b(?:struct|union|enum) (\w+) \{", text))
    while (flat := re.sub(r"\{[^{}]*\}", "", text)) != text:
        text = flat
    for declaration in re.findall(r"\btypedef\b([^;]*);", text):
        declaration = re.sub(r"\(\*(\w+)\)", r" \1", declaration)
        is_opaque = re.fullmatch(r" (?:struct|union|enum) (\w+) \1", declaration)
        if not is_opaque:
            names.add(re.findall(r"\w+", re.split(r"[(\[]", declaration)[0])[-1])
    return names


def faults(root):
    sources = read_sources(root)
    edges = [(file, used) for file in sources for used in includes_of(file, sources)]
    for file, used in edges:
        if reason := objection(part_of(file), part_of(used)):
            yield f"{file} includes {used}, but {reason}"
    yield from circles(edges, str)
    yield from circles(edges, part_of)

    homes = defaultdict(list)
    for file, text in sources.items():
        for name in types_in(text):
            homes[name].append(str(file))
    for name, files in sorted(homes.items()):
        if len(files) > 1:
            yield f"{len(files)} types are called {name}: in {', '.join(files)}"


if __name__ == "__main__":
    found = list(faults(Path(sys.argv[1])))
    for fault in found:
        print(fault)
    sys.exit(1 if found else 0)
