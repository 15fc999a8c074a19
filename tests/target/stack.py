"""The most stack that a call can use, from the machine code of a linked program.

A function's frame is all that it takes from the stack pointer. A call through a pointer may reach
any function whose address the program holds and whose parameters fit, as GCC's dumps give them.
If the pointer is a struct's member, and the sources only ever set that to functions by name, it
reaches just those. A query's `visit` is set by the code that makes the query, so it reaches just
what the nearest file on the way there stores in it.
The core has no recursion, so no pointer is followed to a function that is already running; a
direct call to one is an error. A pointer that nothing fits is the caller's own function.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from harness import run

CONDITION = "(eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?"
JUMP = re.compile(rf"bx?{CONDITION}(\.[nw])?|cbn?z|jr?|b(eq|ne|lt|ge|gt|le)[uz]?")
TAKES_ADDRESS = re.compile(r"R_ARM_(ABS32|THM_MOVW_ABS_NC)|R_RISCV_(32|HI20|PCREL_HI20)")


def signature(parameters):
    """What a function and a pointer to it agree on, whatever typedefs they use: how many
    parameters there are, which are pointers, and the structs that they name."""
    while "(" in parameters:
        parameters = re.sub(r"\([^()]*\)", "", parameters)
    kinds = []
    for parameter in parameters.split(","):
        struct = re.search(r"struct (\w+)", parameter)
        kinds.append((struct[1] if struct else "") + "*" * parameter.count("*"))
    return tuple(kinds)


class Dumps:
    """From -fdump-tree-optimized, by (file, function): its signature, and the signature and
    member of each pointer that it calls. Namesakes in files of one name are taken together."""

    def __init__(self, files, sources=()):
        self.own, self.called = defaultdict(set), defaultdict(set)
        self.sources = {}  # of the functions that are not static
        for file in files:
            source = file.name.split(".")[0] + ".c"
            for text in file.read_text().split("\n;; Function ")[1:]:
                name = re.match(r"\S+ \(([\w.]+)", text)[1]
                parameters, body = re.search(r"(?s)\n[^\n(]* \(([^\n]*)\)\n\{\n(.*)", text).groups()
                self.sources[name] = source
                for key in (source, name), ("", name):
                    self.own[key].add(signature(parameters))
                    self.called[key] |= self.pointers_called(parameters, body)
        self.read_stores(sources)

    def read_stores(self, sources):
        """Finds the functions that each member is given. One that is given a variable has None."""
        self.stored, self.visitors = defaultdict(set), defaultdict(set)
        for source in sources:
            stores = re.findall(r"(?:\.|->)(\w+) =([^=,;}][^,;}]*)", source.read_text())
            for member, value in stores:
                names = re.findall(r"\w+", value)
                known = {name for name in names if ("", name) in self.own or name == "NULL"}
                self.stored[member] |= known or {None}
                if member == "visit":
                    self.visitors[source.name] |= known

    def may_hold(self, member, name):
        stored = self.stored.get(member, {None})
        return None in stored or name in stored

    @staticmethod
    def pointers_called(parameters, body):
        declaration = r"\(\*[^()]*\) \(((?:[^()\n]|\([^()\n]*\))*)\)(?: const)? ([\w.$]+)"
        types = {name: kinds for kinds, name in re.findall(declaration, f"{parameters}\n{body}")}
        called = re.findall(r"(?m)^ +(?:\S+ = )?([\w.$]*_\d+)(?:\(D\))? \(", body)
        members = dict(re.findall(r"(?m)^ +(\S+) = .*(?:->|\.)([a-z]\w*);$", body))
        found = ((types.get(name, types.get(re.sub(r"_\d+$", "", name))), members.get(name))
                 for name in called)
        return {(signature(kinds), member) for kinds, member in found if kinds is not None}


@dataclass(eq=False)
class Function:
    name: str
    file: str  # empty unless the function is static
    start: int
    end: int
    frame: int = 0
    calls: set = field(default_factory=set)
    tail_calls: set = field(default_factory=set)  # made once the frame is given back
    calls_a_pointer: bool = False  # other than as a tail call


def stack_taken(operation, operands):
    if operation.startswith("push") or operation.startswith("stmdb") and operands[:3] == "sp!":
        return 4 * len(operands[operands.index("{"):].split(","))
    if operation.startswith("sub") and (match := re.match(r"sp, (?:sp, )?#(\d+)", operands)):
        return int(match[1])
    if match := re.search(r"^sp,sp,-(\d+)|\[sp, #-(\d+)\]!", operands):
        return int(match[1] or match[2])
    return 0


class Program:
    """One that was linked with -g and --emit-relocs."""

    def __init__(self, triple, path, dumps):
        self.triple, self.path = triple, path
        self.functions = self.read_symbols()
        self.read_code()
        self.read_frames()
        self.pointed_at = self.read_addresses()
        self.through_pointers = {f: self.fitting(f, dumps) for f in self.functions}
        self.dumps, self.known = dumps, {}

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
        self.owners = {address: function for function in functions
                       for address in range(function.start, function.end, 2)}
        return functions

    def read_code(self):
        listing = self.tool("objdump", "--disassemble", "--no-show-raw-insn")
        instructions = re.findall(r"(?m)^ *(\w+):\t(\S+)\t?([^@;\n]*)", listing)
        for address, operation, operands in instructions:
            if function := self.owners.get(int(address, 16)):
                function.frame += stack_taken(operation, operands.strip())
                self.read_branch(function, operation, operands.strip())

    def read_branch(self, function, operation, operands):
        is_call = operation in ("bl", "blx", "jal", "jalr")
        if not is_call and not JUMP.fullmatch(operation):
            return
        if direct := re.search(r"(\w+) <", operands):
            target = int(direct[1], 16)
            callee = self.owners.get(target)
            assert callee, f"{function.name} branches to {operands}, which is in no function"
            # libgcc's routines jump into each other with their frames in place.
            edges = function.calls if is_call or function.name[:2] == "__" else function.tail_calls
            if callee is not function or is_call and target == function.start:
                edges.add(callee)
        elif is_call:
            function.calls_a_pointer = True

    def read_frames(self):
        """A frame too large for one instruction shows in the unwinding tables."""
        for entry in self.tool("readelf", "--debug-dump=frames-interp").split("\n\n"):
            if span := re.search(r"FDE .* pc=(\w+)\.\.(\w+)", entry):
                function = self.owners.get(int(span[1], 16))
                if function and function.end == int(span[2], 16):
                    bases = re.findall(r"(?m)^\w+ (\w+)\+(\d+)", entry)
                    assert all(base in ("r13", "sp") for base, _ in bases), \
                        f"{function.name} has a frame of unknown size"
                    function.frame = max([function.frame, *(int(size) for _, size in bases)])

    def read_addresses(self):
        """The functions whose address is in the code or the data."""
        found = set()
        for section in self.tool("readelf", "--relocs", "--wide").split("Relocation section")[1:]:
            if ".debug" not in section.splitlines()[0]:
                for words in map(str.split, section.splitlines()):
                    if len(words) > 4 and TAKES_ADDRESS.fullmatch(words[2]):
                        found |= {f for f in self.functions
                                  if f.name == words[4] and f.start == int(words[3], 16) & ~1}
        return found

    def fitting(self, function, dumps):
        called = dumps.called[function.file, function.name]
        assert called or not function.calls_a_pointer, f"{function.name} calls an unknown pointer"

        def fits(callee):
            own = dumps.own.get((callee.file, callee.name))  # none for assembly, or for an alias
            return any((not own or kinds in own) and dumps.may_hold(member, callee.name)
                       for kinds, member in called)

        return {self.owners[callee.start] for callee in self.pointed_at if fits(callee)}

    def deepest(self, name):
        """The bytes that a call can take, and the functions that take them."""
        function = next(f for f in self.functions if f.name == name and not f.file)
        return self.below(self.owners[function.start], ())

    def query_maker(self, chain):
        files = (link.file or self.dumps.sources.get(link.name) for link in reversed(chain))
        return next((file for file in files if self.dumps.visitors.get(file)), None)

    def below(self, function, above):
        chain = (*above, function)
        # Only the part of the chain since the last function that a pointer can reach is certain.
        certain = max((i for i, link in enumerate(above) if link in self.pointed_at), default=0)
        assert function not in above[certain:], f"recursion: {[link.name for link in chain]}"
        maker = self.query_maker(chain)
        key = function, frozenset(self.pointed_at.intersection(above)), maker
        if key not in self.known:
            visitors = self.dumps.visitors
            pointers = {callee for callee in self.through_pointers[function].difference(chain)
                        if callee.file == maker or callee.name not in visitors.get(callee.file, ())}
            calls = function.calls | (pointers if function.calls_a_pointer else set())
            used, names = max((self.below(callee, chain) for callee in calls), default=(0, []))
            nested = function.frame + used, [f"{function.name} {function.frame}", *names]
            tails = function.tail_calls | pointers - calls
            self.known[key] = max([nested, *(self.below(callee, chain) for callee in tails)])
        return self.known[key]
