"""Rests a wheeled vehicle on uneven ground, and checks, maps and plans where it can go.

Each function follows the command of the same name, and its keywords are that command's options,
with `_` for `-`. A value is a number in metres or radians, a text such as "20mm", or a tuple.
"""

from __future__ import annotations

import contextlib
import io
import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _host
from ._host import Doubt, Error, Handle, Settings, work

__all__ = ["Doubt", "Error", "Map", "NoRoute", "Profile", "Report", "Route", "Site", "Surface",
           "Vehicle", "check", "map", "place", "route"]

FileName = str | os.PathLike[str]


class NoRoute(Exception):
    """No route was found. The message says why."""


class Site(Handle):
    """Ground of either kind."""

    description: str

    def _adopt(self, address: int, *borrowed: object) -> None:
        super().__init__("site", address, *borrowed)
        self.description = _host.written("site_describe", self).decode()

    def _open(self, keywords: dict[str, object]) -> None:
        settings = Settings(_host.FOR_SITE | _host.FOR_RANGE, keywords)
        self._adopt(work("site_open", settings), settings)

    def __repr__(self) -> str:
        return f"<trundle.{type(self).__name__} {self.description}>"


class Surface(Site):
    """Heights in metres, whose first row is the north, and NaN where they are missing. `origin` is
    the east and north of the south-west node."""

    def __init__(self, heights: ArrayLike, cell: float,
                 origin: tuple[float, float] = (0, 0)) -> None:
        rows = _host.table(heights)
        west, south = origin
        self._adopt(work("site_of_heights", rows.ctypes, *rows.shape, cell, west, south))

    @classmethod
    def open(cls, surface: FileName, **settings: object) -> Surface:
        """A file, or a built-in surface."""
        site = cls.__new__(cls)
        site._open({"surface": surface, **settings})
        return site

    @classmethod
    def from_triangles(cls, points: ArrayLike, triangles: ArrayLike) -> Surface:
        """Rows of east, north and level, and rows of three points' numbers."""
        rows, numbers = _host.table(points, 3), _host.table(triangles, 3)
        if not np.isin(numbers, np.arange(len(rows))).all():
            raise Error("each corner of a triangle must be the number of a point, from 0")
        corners = numbers.astype(np.uint32)
        site = cls.__new__(cls)
        site._adopt(work("site_of_triangles", rows.ctypes, len(rows), corners.ctypes, len(corners)))
        return site


class Profile(Site):
    """Ground along a line, in metres: stations and their levels, or rows that hold both."""

    def __init__(self, stations: ArrayLike, levels: ArrayLike | None = None,
                 **settings: object) -> None:
        columns = [stations] if levels is None else [stations, levels]
        rows = _host.table(np.column_stack([_host.numbers(each) for each in columns]), 2)
        given = Settings(_host.FOR_SITE | _host.FOR_RANGE, settings)
        self._adopt(work("site_of_profile", given, rows.ctypes, len(rows)), given)

    @classmethod
    def open(cls, profile: FileName | None = None, **settings: object) -> Profile:
        """A file or a built-in profile; or else `formula=` or `wave=`."""
        site = cls.__new__(cls)
        site._open({"profile": profile, **settings})
        return site


def _file_of(keys: dict[str, Any]) -> bytes:
    """A vehicle's file with these keys."""
    lines = [key.encode() + b" = " + b" ".join(_host.spelt(each).splitlines())
             for key, value in keys.items() if value is not None
             for each in _host.repeats(key, value)]
    return b"\n".join(lines)


class Vehicle(Handle):
    """A name or a file, which the keys of a file override. `trailer` may be a list. With
    `towed_by`, the name or else the keys give a trailer, and that gives the vehicle."""

    def __init__(self, vehicle: FileName | None = None, **keys: Any) -> None:
        with contextlib.ExitStack() as stack:
            if tower := keys.pop("towed_by", None):
                behind = keys.pop("trailer", None) or []
                if vehicle is None:
                    vehicle = Path(stack.enter_context(tempfile.TemporaryDirectory()), "keys.ini")
                    vehicle.write_bytes(_file_of({"name": "trailer", **keys}))
                    keys = {}
                keys["trailer"] = [vehicle, *_host.repeats("trailer", behind)]
                vehicle = tower
            settings = Settings(_host.FOR_RIG | _host.FOR_KEYS, {"vehicle": vehicle, **keys})
            super().__init__("rig", work("rig_open", settings))
        self.name: str = _host.functions["rig_name"](self).decode()

    def __repr__(self) -> str:
        return f"<trundle.Vehicle {self.name}>"


class Report:
    """Each member of `trundle check --format json` is an attribute, and an item. str() gives the
    text, and it is true only if the verdict is clear."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        self.members: dict[str, Any] = json.loads(
            _host.written("report_write", handle, _host.AS_JSON))
        self.verdict: str = self.members["verdict"]
        self.reason: str = self.members["reason"]

    def __getitem__(self, name: str) -> Any:
        return self.members[name]

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("members", ()):
            raise AttributeError(name)
        return self.members[name]

    def __bool__(self) -> bool:
        return self.verdict == "clear"

    def __str__(self) -> str:
        return _host.written("report_write", self._handle, _host.AS_TEXT).decode()

    def __repr__(self) -> str:
        return f"<trundle.Report {self.verdict}: {self.reason}>"

    def plot(self, file: FileName, **settings: object) -> None:
        """Draws it, as `--plot` does. The keywords are `title`, `paper` and `scale`."""
        given = Settings(_host.FOR_DRAWING, {"plot": file, **settings})
        Path(file).write_bytes(_host.written("report_draw", self._handle, given))


@dataclass(frozen=True)
class Map:
    """A value for each node, in rows from the north, and NaN for no data. `extent` is the west,
    east, south and north edges, as matplotlib's imshow takes them."""

    values: NDArray[np.float32]
    extent: tuple[float, float, float, float]

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)


@dataclass(frozen=True)
class Route:
    """Poses with the columns of `trundle route`, and the check that passed them."""

    poses: NDArray[np.void]
    report: Report
    summary: str


def _arguments(site: Site, vehicle: Vehicle, purpose: int,
               keywords: dict[str, object]) -> tuple[Site, Vehicle, Settings]:
    """The library cannot tell one kind of handle from another."""
    if not isinstance(site, Site) or not isinstance(vehicle, Vehicle):
        raise TypeError("expected a Surface or a Profile, and then a Vehicle")
    return site, vehicle, Settings(purpose, keywords)


def place(ground: Site, vehicle: Vehicle, positions: ArrayLike,
          **settings: object) -> NDArray[np.void]:
    """A structured array with the columns of `trundle place`, and NaN where those are empty.

    On a Profile a position is a station. On a Surface it is east, north and heading, and then
    perhaps the steer and each trailer's heading."""
    arguments = _arguments(ground, vehicle, _host.FOR_PLACE, settings)
    is_line = isinstance(ground, Profile)
    rows = (_host.table(np.column_stack([_host.numbers(positions)]), 1) if is_line
            else _host.pose_table(positions))
    if len(rows):
        arguments[-1].set_rows("at" if is_line else "poses", rows)
    placer = Handle("placer", work("placer_open", *arguments), *arguments)
    statuses = np.array(list(_host.words("placer_status")))
    columns: list[tuple[str, DTypeLike]] = [
        (name, np.float64) for name in _host.words("placer_column", placer)]
    poses = np.empty(len(rows), np.dtype([*columns, ("status", statuses.dtype)], align=True))
    codes = np.empty(len(rows), np.uint8)
    work("placer_fill", placer, len(rows), poses.ctypes, poses.itemsize // 8, codes.ctypes)
    poses["status"] = statuses[codes]
    return poses


def _level_unless(ground: Site | None, settings: dict[str, object]) -> Site:
    if ground is None:
        if settings.get("walls") is None:
            raise Error("give a ground, or walls to stand on level ground")
        ground = Site.__new__(Site)
        ground._open({})
    return ground


def check(ground: Site | None, vehicle: Vehicle, **settings: object) -> Report:
    """Drives over a Profile, or along a `path` or through `poses` on a Surface.

    Those two and `walls` are files or arrays, and a `ceiling` is a file or another site. With
    walls, the ground may be None, for level."""
    arguments = _arguments(_level_unless(ground, settings), vehicle, _host.FOR_CHECK, settings)
    return Report(Handle("report", work("check", *arguments), *arguments))


def map(ground: Surface, vehicle: Vehicle, **settings: object) -> Map:
    """By default, the least clearance at each node over every heading; -1 where it is blocked."""
    address = work("map", *_arguments(ground, vehicle, _host.FOR_MAP, settings))
    raster = _host.Raster.from_address(address)
    try:
        west, north = raster.west - raster.column_cell / 2, raster.north + raster.row_cell / 2
        return Map(np.ctypeslib.as_array(raster.values, (raster.rows, raster.columns)).copy(),
                   (west, west + raster.columns * raster.column_cell,
                    north - raster.rows * raster.row_cell, north))
    finally:
        _host.functions["map_free"](address)


def route(ground: Surface | None, vehicle: Vehicle, start: ArrayLike, goal: ArrayLike,
          **settings: object) -> Route:
    """Plans from east, north and heading to a goal whose heading is optional. Raises NoRoute."""
    arguments = _arguments(_level_unless(ground, settings), vehicle, _host.FOR_ROUTE,
                           {"from": start, "to": goal, **settings})
    found = Handle("route", work("route_plan", *arguments), *arguments)
    summary = _host.functions["route_summary"](found).decode()
    text = _host.functions["route_table"](found)
    if not text:
        raise NoRoute(summary)
    poses: NDArray[Any] = np.genfromtxt(io.BytesIO(text), delimiter=",", names=True)
    report = Report(Handle(None, _host.functions["route_report"](found), found))
    return Route(np.atleast_1d(poses), report, summary)
