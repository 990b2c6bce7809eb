"""The committed solids, and where each goes in the table. Needs no OpenSCAD."""

from __future__ import annotations

import json
from dataclasses import dataclass
from math import radians
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).parent
FACTS = HERE / "fit" / "assembly.json"

Pose = NDArray[np.float64]


def move(x: float = 0, y: float = 0, z: float = 0) -> Pose:
    pose = np.eye(4)
    pose[:3, 3] = x, y, z
    return pose


def turn(axis: str, degrees: float) -> Pose:
    a, b = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    pose = np.eye(4)
    pose[a, a] = pose[b, b] = np.cos(radians(degrees))
    pose[b, a] = np.sin(radians(degrees))
    pose[a, b] = -pose[b, a]
    return pose


@dataclass(frozen=True)
class Assembly:
    printed: dict[str, int]  # how many of each
    placed: dict[str, tuple[str, Pose]]  # a piece's shape and pose, with the lids shut
    loose: list[str]
    hinge: tuple[float, float, float]  # Gold's
    lid_open: float
    well_ramp: float
    coin_floor: float
    ornament: dict[str, tuple[float, ...]]  # the heights at which a shape is engraved or raised

    @classmethod
    def load(cls) -> Assembly:
        facts = json.loads(FACTS.read_text())
        facts["printed"] = dict(facts["printed"])
        facts["ornament"] = {shape: tuple(heights) for shape, heights in facts["ornament"]}
        facts["placed"] = {
            name: (shape, np.array(pose, float)) for name, shape, pose in facts["placed"]
        }
        return cls(**facts)

    @property
    def shapes(self) -> list[str]:
        return sorted({*self.printed, *self.loose, *(shape for shape, _ in self.placed.values())})

    def file(self, shape: str) -> Path:
        return HERE / ("stl" if shape in self.printed else "fit") / f"{shape}.stl"

    def pose(self, name: str, lid: float = 0) -> Pose:
        """Where a piece is when the lids are open by `lid` degrees."""
        shut = self.placed[name][1]
        seat, _, piece = name.partition("-")
        if piece not in ("lid", "magnet"):
            return shut
        hinge = turn("z", 0 if seat == "gold" else 180) @ move(*self.hinge)
        return hinge @ turn("x", -lid) @ np.linalg.inv(hinge) @ shut
