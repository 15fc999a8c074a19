"""The host library, through ctypes. tools/lib/host.h says what each of its functions does."""

from __future__ import annotations

import ctypes
import logging
import os
import threading
import warnings
import weakref
from collections.abc import Iterable, Iterator, Mapping
from ctypes import POINTER, byref, c_bool, c_char_p, c_double, c_int, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

FOR_SITE, FOR_RIG, FOR_PLACE, FOR_CHECK, FOR_MAP, FOR_ROUTE, FOR_DRAWING = 1, 2, 4, 8, 32, 64, 128
FOR_KEYS, FOR_RANGE = 1024, 2048
AS_TEXT, AS_JSON = 0, 1
TEXTS = str, bytes, os.PathLike


class Error(ValueError):
    """Bad input. The message is the program's own, so it spells a keyword as an option."""


class Doubt(UserWarning):
    """Something that casts doubt on a result."""


class Raster(ctypes.Structure):
    _fields_ = [("rows", c_size_t), ("columns", c_size_t), ("west", c_double), ("north", c_double),
                ("column_cell", c_double), ("row_cell", c_double),
                ("values", POINTER(ctypes.c_float))]


# ---- Declarations. A call through ctypes releases the interpreter's lock. ----

Progress = ctypes.CFUNCTYPE(c_bool, c_void_p, c_double)
P, N = c_void_p, c_size_t

# The result, and then the arguments.
SIGNATURES: dict[str, list[Any]] = {
    "context_new": [P, Progress, P],
    "context_error": [c_char_p, P],
    "context_note": [c_char_p, P, N, POINTER(c_bool)],
    "settings_new": [P, c_uint32],
    "settings_set": [c_bool, P, P, c_char_p, c_char_p],
    "settings_set_rows": [c_bool, P, P, c_char_p, P, N, N],
    "settings_set_ceiling": [None, P, P],
    "site_open": [P, P, P],
    "site_of_heights": [P, P, P, N, N, c_double, c_double, c_double],
    "site_of_triangles": [P, P, P, N, P, N],
    "site_of_profile": [P, P, P, P, N],
    "site_describe": [c_bool, P, P, P],
    "rig_open": [P, P, P],
    "rig_name": [c_char_p, P],
    "placer_open": [P, P, P, P, P],
    "placer_column": [c_char_p, P, N],
    "placer_status": [c_char_p, N],
    "placer_fill": [c_bool, P, P, N, P, N, P],
    "check": [P, P, P, P, P],
    "report_write": [c_bool, P, P, c_int, P],
    "report_draw": [c_bool, P, P, P, P],
    "map": [P, P, P, P, P],
    "route_plan": [P, P, P, P, P],
    "route_summary": [c_char_p, P],
    "route_table": [c_char_p, P],
    "route_report": [P, P],
    **{f"{kind}_free": [None, P]
       for kind in ("context", "settings", "site", "rig", "placer", "report", "map", "route")},
}

library = ctypes.CDLL(str(Path(__file__).with_name("libtrundle-host.so")))
functions = {name: library[f"trundle_{name}"] for name in SIGNATURES}
for _name, (_result, *_arguments) in SIGNATURES.items():
    functions[_name].restype, functions[_name].argtypes = _result, _arguments

libc = ctypes.CDLL(None)
libc.open_memstream.restype = P
libc.fclose.argtypes = libc.free.argtypes = [P]


# ---- Calling ----

def call(name: str, *arguments: object, stop: threading.Event | None = None,
         notes: list[tuple[str, bool]] | None = None) -> Any:
    """Calls a function in a context of its own, and raises its error."""
    progress = Progress(lambda _user, _share: stop is None or not stop.is_set())
    context = functions["context_new"](progress, None)
    try:
        result = functions[name](context, *arguments)
        is_warning = c_bool()
        while notes is not None and (text := functions["context_note"](context, len(notes),
                                                                       byref(is_warning))):
            notes.append((text.decode(), is_warning.value))
        if not result:
            raise Error(functions["context_error"](context).decode())
        return result
    finally:
        functions["context_free"](context)


def work(name: str, *arguments: object) -> Any:
    """The same for work that may be long. Python takes signals only on its main thread, and only
    between its own instructions, so the work goes to another thread while this one waits."""
    stop, done = threading.Event(), threading.Event()
    notes: list[tuple[str, bool]] = []
    outcome: list[Any] = []

    def run() -> None:
        try:
            outcome.append(call(name, *arguments, stop=stop, notes=notes))
        except Exception as error:
            outcome.append(error)
        done.set()

    threading.Thread(target=run).start()
    try:
        done.wait()
    finally:
        stop.set()
        done.wait()
    for text, is_warning in notes:
        if is_warning:
            warnings.warn(text, Doubt, stacklevel=3)
        else:
            logging.getLogger("trundle").info("%s", text)
    if isinstance(outcome[0], Exception):
        raise outcome[0]
    return outcome[0]


def written(name: str, *arguments: object) -> bytes:
    """What a function writes to the stream that is its last argument."""
    start, size = c_void_p(), c_size_t()
    stream = libc.open_memstream(byref(start), byref(size))
    if not stream:
        raise MemoryError
    # As a handle, the stream stays open for as long as the work uses it.
    held = Handle(None, stream)
    weakref.finalize(held, lambda: (libc.fclose(stream), libc.free(start), size))
    work(name, *arguments, held)
    if libc.fflush(c_void_p(stream)) != 0:
        raise MemoryError
    return ctypes.string_at(start, size.value)


def words(name: str, *arguments: object) -> Iterator[str]:
    """The texts of a function whose last argument is an index."""
    index = 0
    while text := functions[name](*arguments, index):
        yield text.decode()
        index += 1


class Handle:
    """A handle of the library's, which keeps alive all that it borrows."""

    def __init__(self, kind: str | None, address: int, *borrowed: object) -> None:
        self._as_parameter_ = c_void_p(address)
        self.kind, self.borrowed = kind, list(borrowed)
        if kind:
            weakref.finalize(self, functions[f"{kind}_free"], address).atexit = False

    def __reduce__(self) -> str:
        raise TypeError("this object of trundle's cannot be copied or pickled")


# ---- Settings ----

def numbers(values: ArrayLike) -> NDArray[np.float64]:
    """What is masked becomes NaN."""
    if isinstance(values, np.ma.MaskedArray):
        return np.where(values.mask, np.nan, np.asarray(values, dtype=np.float64))
    return np.asarray(values, dtype=np.float64)


def table(values: ArrayLike, width: int | None = None) -> NDArray[np.float64]:
    rows = np.ascontiguousarray(numbers(values))
    if rows.ndim != 2 or width not in (None, rows.shape[1]):
        raise Error(f"expected rows of {width or 'several'} numbers, not a shape of {rows.shape}")
    return rows


def pose_table(poses: ArrayLike) -> NDArray[np.float64]:
    """A structured array, such as place or route gives, is read by its columns' names."""
    if not isinstance(poses, (np.ndarray, np.void)) or not poses.dtype.names:
        return table(np.atleast_2d(numbers(poses)) if np.size(poses) else np.empty((0, 3)))
    names = poses.dtype.names
    trailers = [poses[name] for name in names if name.endswith("_heading")]
    steer = poses["steer"] if "steer" in names else np.zeros(poses.shape)
    return table(np.column_stack([poses["east"], poses["north"], poses["heading"],
                                  *([steer, *trailers] if trailers or "steer" in names else [])]))


def spelt(value: object) -> bytes:
    """A value as a command line would have it."""
    if isinstance(value, TEXTS):
        text = os.fsencode(value)
    elif isinstance(value, Iterable):
        text = b",".join(spelt(part) for part in value)
    else:
        text = b"" if value is True or value is np.True_ else str(value).encode()
    if b"\0" in text:
        raise Error("a setting cannot hold a null character")
    return text


def repeats(name: str, value: Any) -> list[Any]:
    """The values of a setting that may be given several times."""
    if isinstance(value, TEXTS) or not isinstance(value, Iterable):
        return [value]
    parts = list(value)
    are_rows = all(isinstance(part, Iterable) and not isinstance(part, str) for part in parts)
    is_repeated = name in ("wave", "point") and (are_rows or isinstance(value, list))
    return parts if is_repeated or name == "trailer" else [parts]


class Settings(Handle):
    """Keywords, as the options of the same names."""

    def __init__(self, purpose: int, keywords: Mapping[str, Any]) -> None:
        super().__init__("settings", functions["settings_new"](purpose))
        for keyword, value in keywords.items():
            if value is not None and value is not False and value is not np.False_:
                self.set(keyword.rstrip("_").replace("_", "-"), value)

    def set_rows(self, name: str, rows: NDArray[np.float64]) -> None:
        self.borrowed.append(kept := rows.copy())
        call("settings_set_rows", self, name.encode(), kept.ctypes, *kept.shape)

    def set(self, name: str, value: Any) -> None:
        is_text = isinstance(value, TEXTS)
        if name == "ceiling" and not is_text:
            if not isinstance(value, Handle) or value.kind != "site":
                raise TypeError("a ceiling is a file, a Surface or a Profile")
            self.borrowed.append(value)
            functions["settings_set_ceiling"](self, value)
        elif name in ("path", "walls", "poses") and not is_text:
            self.set_rows(name, pose_table(value) if name == "poses" else table(value))
        else:
            for text in [spelt(each) for each in repeats(name, value)]:
                self.borrowed.append(text)
                call("settings_set", self, name.encode(), text)
