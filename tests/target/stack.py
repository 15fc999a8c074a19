"""The most stack that a call can use, from the machine code of a linked program.

A function's frame is the sum of all that it takes from the stack pointer. A call through a pointer
is followed by the name of the struct member in its statement, to every function that the core
stores in a member of that name. A call through a parameter is followed to all that its callers
pass. A scene has one kind of ground, so each kind is followed apart.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from harness import run

CALLERS_OWN = {"height", "slope", "on_round"}
CONDITION = "(eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?"


@dataclass(eq=False)
class Function:
    name: str
    file: str  # empty unless the function is static
    start: int
    end: int
    frame: int = 0
    calls: set = field(default_factory=set)  # of functions, and of members' names
    tail_calls: set = field(default_factory=set)  # made once the frame is given back


def stack_taken(operation, operands):
    if operation.startswith("push") or operation.startswith("stmdb") and operands[:3] == "sp!":
        return 4 * len(operands[operands.index("{"):].split(","))
    if operation.startswith("sub") and (match := re.match(r"sp, (?:sp, )?#(\d+)", operands)):
        return int(match[1])
    if match := re.search(r"^sp,sp,-(\d+)|\[sp, #-(\d+)\]!", operands):
        return int(match[1] or match[2])
    if re.match(r"sp, ?(sp, ?)?[a-z]\w+$", operands):
        raise AssertionError(f"a frame of unknown size: {operation} {operands}")
    return 0


class Program:
    def __init__(self, triple, path, sources):
        self.triple, self.path = triple, path
        self.functions = self.read_symbols()
        self.sources = {source.name: source.read_text() for source in sources}
        self.read_code()

    def tool(self, name, *arguments):
        return run(f"{self.triple}-{name}", *arguments, self.path).stdout

    def read_symbols(self):
        functions, file = [], ""
        for words in map(str.split, self.tool("readelf", "--syms", "--wide").splitlines()):
            if len(words) == 8 and words[3] == "FILE":
                file = words[7]
            elif len(words) == 8 and words[3] == "FUNC":
                start = int(words[1], 16) & ~1
                owner = file if words[4] == "LOCAL" else ""
                functions.append(Function(words[7], owner, start, start + int(words[2])))
        # Some of libgcc's assembly states no size, and aliases share a start.
        functions.sort(key=lambda function: (function.start, function.end))
        for function, following in zip(functions, functions[1:]):
            if function.end == function.start:
                function.end = following.start
        return functions

    def function_at(self, address):
        return next((f for f in reversed(self.functions) if f.start <= address < f.end), None)

    def named(self, name, file=""):
        found = [f for f in self.functions if f.name == name and f.file in (file, "")]
        return self.function_at(max(found, key=lambda f: f.file).start) if found else None

    def read_code(self):
        listing = self.tool("objdump", "--disassemble", "--no-show-raw-insn")
        instructions = re.findall(r"(?m)^ *(\w+):\t(\S+)\t?([^@;\n]*)", listing)
        for address, operation, operands in instructions:
            if function := self.function_at(int(address, 16)):
                function.frame += stack_taken(operation, operands.strip())
                self.read_branch(function, address, operation, operands.strip())

    def read_branch(self, function, address, operation, operands):
        is_call = operation in ("bl", "blx", "jal", "jalr")
        is_jump = re.fullmatch(rf"bx?{CONDITION}(\.[nw])?|cbn?z|jr?|b(eq|ne|lt|ge)[uz]?", operation)
        if not is_call and not is_jump or operands == "lr":
            return
        # libgcc's routines jump into each other with their frames in place.
        edges = function.calls if is_call or function.name[:2] == "__" else function.tail_calls
        if direct := re.search(r"(\w+) <", operands):
            target = int(direct[1], 16)
            callee = self.function_at(target)
            assert callee, f"{function.name} branches to {operands}, which is in no function"
            if callee is not function or is_call and target == function.start:
                edges.add(callee)
        else:
            callees = self.called_at(function, address)
            assert callees or not is_call, f"{function.name} calls an unknown pointer at {address}"
            edges.update(callees)  # a jump with none is a switch or a return

    def called_at(self, function, address):
        file, line = self.tool("addr2line", address, "-e").split()[0].rsplit(":", 1)
        if not Path(file).is_file():
            return []
        source = Path(file).read_text()
        start = sum(map(len, source.splitlines(keepends=True)[:int(line) - 1]))
        statement = re.split("[;{}]", source[:start])[-1] + re.split("[;{]", source[start:])[0]
        if members := re.findall(r"(?:->|\.)(\w+)\(", statement):
            return members
        # A local pointer, or a choice between functions made on the spot.
        pointers = re.findall(r"(\w+)\(", statement)
        values = re.findall(r"\([^()]*\?[^()]*\)\(", statement)
        values += [v for name in pointers for v in re.findall(rf"\b{name}\b[^;=]*=([^;]*)", source)]
        return self.mentioned_in(" ".join(values), Path(file).name) or self.passed_to(function)

    def passed_to(self, function):
        """For a pointer that is a parameter: the functions and members that callers pass."""
        found = set()
        for file, text in self.sources.items():
            for arguments in re.findall(rf"(?m)^ .*\b{function.name}\(([^;]*)\);", text):
                found |= self.mentioned_in(re.sub(r"(->|\.)\w+", "", arguments), file)
                found |= set(re.findall(r"kind->(\w+)", arguments))
        return found

    def mentioned_in(self, expression, file):
        """The functions that it names without calling them."""
        return {self.named(name, file) for name in re.findall(r"\w+(?![\w(])", expression)} - {None}

    @cache
    def stores(self, member, kind):
        """The functions that each file stores in a member, with one kind of ground."""
        tables = re.compile(r"trundle_ground_kind (\w+) = \{.*?\};", re.DOTALL)
        found = {}
        for file, text in self.sources.items():
            text = tables.sub(lambda table: table[0] if table[1] == kind else "", text)
            values = re.findall(rf"(?:->|\.){member} =([^,;}}]*)", text)
            if stored := self.mentioned_in(" ".join(values), file):
                found[file] = stored
        return found

    @cache
    def file_of(self, function):
        definition = re.compile(rf"(?m)^\w.*\b{function.name}\([^;{{]*\{{")
        files = (file for file, text in self.sources.items() if definition.search(text))
        return function.file or next(files, "")

    def callees(self, edge, kind, chain):
        if isinstance(edge, Function):
            return {edge}
        stores = self.stores(edge, kind)
        # Where several files fill a member, it was the nearest caller among them that did.
        for caller in reversed(chain[:-1]):
            if self.file_of(caller) in stores:
                return stores[self.file_of(caller)]
        return set().union(*stores.values())

    def deepest(self, function, kind, above=()):
        """The bytes that a call can take on one kind of ground, and the functions that do."""
        chain = (*above, function)
        assert function not in above, f"recursion: {[link.name for link in chain]}"

        def below(edges):
            return max((self.deepest(callee, kind, chain) for edge in edges
                        for callee in self.callees(edge, kind, chain)), default=(0, []))

        used, names = below(function.calls)
        nested = function.frame + used, [f"{function.name} {function.frame}", *names]
        return max(nested, below(function.tail_calls))

    def unfollowed_members(self, kinds):
        """Members that are called, but that the core is never seen to fill."""
        edges = {edge for f in self.functions for edge in f.calls | f.tail_calls}
        members = {edge for edge in edges if isinstance(edge, str)} - CALLERS_OWN
        return {m for m in members if not any(self.stores(m, kind) for kind in kinds)}
