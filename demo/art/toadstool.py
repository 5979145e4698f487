#!/usr/bin/env python3
"""Writes toadstool.glb beside this file: a skinned character with the animations idle, walk and
wave. Lengths are metres; it stands on y = 0 and faces +z."""

import json
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import atan2, cos, degrees, hypot, pi, radians, sin
from pathlib import Path

Vec = tuple[float, float, float]
Place = Callable[[Vec], Vec]
Weights = dict[str, float]
Profile = Sequence[tuple[float, float, str]]  # Radius, height and colour, from the top down.
Pose = dict[str, Vec]  # Degrees about x, y and z for each joint; "lift" moves the hips.

SKELETON: dict[str, tuple[str, Vec]] = {  # Each joint's parent, and its place in the model.
    "hips": ("", (0, 0.24, 0)),
    "head": ("hips", (0, 0.48, 0)),
    "cap": ("head", (0, 0.82, 0)),
    "sprout": ("cap", (0, 1.2, -0.12)),
    "scarf": ("hips", (-0.17, 0.45, -0.2)),
    "arm.l": ("hips", (0.23, 0.39, 0)),
    "hand.l": ("arm.l", (0.36, 0.39, 0)),
    "arm.r": ("hips", (-0.23, 0.39, 0)),
    "hand.r": ("arm.r", (-0.36, 0.39, 0)),
    "leg.l": ("hips", (0.115, 0.22, 0)),
    "leg.r": ("hips", (-0.115, 0.22, 0)),
}
JOINTS = list(SKELETON)
CREAM, INK, TEAL, LEATHER = "#fff0d8", "#231a2e", "#19b5ac", "#8a5236"


def add(a: Vec, b: Vec, factor: float = 1) -> Vec:
    return (a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor)


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def quaternion(angles: Vec) -> tuple[float, float, float, float]:
    sx, sy, sz = (sin(radians(angle) / 2) for angle in angles)
    cx, cy, cz = (cos(radians(angle) / 2) for angle in angles)
    return (sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz,
            cx * cy * sz - sx * sy * cz, cx * cy * cz + sx * sy * sz)


def place(at: Vec, angles: Vec = (0, 0, 0), scale: Vec = (1, 1, 1), then: Place | None = None) -> Place:
    x, y, z, w = quaternion(angles)

    def move(point: Vec) -> Vec:
        point = (point[0] * scale[0], point[1] * scale[1], point[2] * scale[2])
        twist = cross((x, y, z), point)
        moved = add(at, add(add(point, twist, 2 * w), cross((x, y, z), twist), 2))
        return then(moved) if then else moved

    return move


def linear(color: str) -> list[float]:
    shares = [byte / 255 for byte in bytes.fromhex(color[1:])]
    return [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]


def rigid(joint: str) -> Callable[[Vec], Weights]:
    return lambda _: {joint: 1}


def blend(first: str, second: str, axis: int, start: float, end: float) -> Callable[[Vec], Weights]:
    def weights(point: Vec) -> Weights:
        share = min(max((point[axis] - start) / (end - start), 0), 1)
        return {first: 1 - share, second: share}

    return weights


@dataclass
class Mesh:
    positions: list[Vec] = field(default_factory=list)
    normals: list[Vec] = field(default_factory=list)
    uvs: list[tuple[float, float]] = field(default_factory=list)
    colors: list[str] = field(default_factory=list)
    weights: list[Weights] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    def lathe(self, profile: Profile, sides: int, where: Place, skin: Callable[[Vec], Weights],
              faceted: bool = False) -> None:
        """Turns a profile about y. A faceted one has its rings staggered."""
        def point(ring: int, side: int) -> Vec:
            radius, height, _ = profile[ring]
            angle = 2 * pi * (side % sides - faceted * ring / 2) / sides
            return where((-radius * sin(angle), height, -radius * cos(angle)))

        faces = []
        smooth: dict[Vec, Vec] = {}
        for ring in range(len(profile) - 1):
            for side in range(sides):
                a, b, c, d = (ring, side), (ring + 1, side), (ring + 1, side + 1), (ring, side + 1)
                for face in ((a, b, c), (a, c, d)):
                    p, q, r = (point(*corner) for corner in face)
                    if len({p, q, r}) == 3:
                        normal = cross(add(q, p, -1), add(r, p, -1))
                        faces.append((face, normal))
                        for shared in (p, q, r):
                            smooth[shared] = add(smooth.get(shared, (0, 0, 0)), normal, 1 / hypot(*normal))
        made: dict[tuple[int, int, Vec], int] = {}
        for face, flat in faces:
            for ring, side in face:
                position = point(ring, side)
                normal = flat if faceted else smooth[position]
                self.indices.append(made.setdefault((ring, side, normal), len(self.positions)))
                if self.indices[-1] == len(self.positions):
                    self.positions.append(position)
                    self.normals.append(add((0, 0, 0), normal, 1 / hypot(*normal)))
                    self.uvs.append((side / sides, ring / (len(profile) - 1)))
                    self.colors.append(profile[ring][2])
                    self.weights.append(skin(position))

    def ball(self, color: str, where: Place, skin: Callable[[Vec], Weights], sides: int = 10) -> None:
        rings = sides // 2
        profile = [(round(sin(pi * i / rings), 6), cos(pi * i / rings), color) for i in range(rings + 1)]
        self.lathe(profile, sides, where, skin)


def add_body(mesh: Mesh) -> None:
    skin = blend("hips", "head", 1, 0.36, 0.56)
    mesh.lathe([(0, 0.9, CREAM), (0.2, 0.88, "#f3d7b4"), (0.235, 0.76, CREAM), (0.262, 0.62, CREAM),
                (0.262, 0.48, CREAM), (0.268, 0.34, CREAM), (0.245, 0.23, "#f8e0bf"),
                (0.165, 0.16, "#e9c59f"), (0, 0.14, "#e9c59f")], 16, place((0, 0, 0)), skin)

    def on_face(turn: float, height: float, size: Vec, out: float = 0.25, roll: float = 0) -> Place:
        return place((0, height, out), (0, 0, roll), size, place((0, 0, 0), (0, turn, 0)))

    for side in (-1, 1):
        mesh.ball(INK, on_face(side * 23, 0.675, (0.039, 0.058, 0.022), 0.243), skin, 12)
        mesh.ball("#ffffff", on_face(side * 23 - 2.5, 0.697, (0.015, 0.018, 0.008), 0.26), skin, 8)
        mesh.ball("#ff9a94", on_face(side * 40, 0.6, (0.045, 0.027, 0.016), 0.254), skin, 8)
    grin = [(0, 0.0, "#5c2233"), (1, 0.0, "#5c2233"), (0.85, -0.55, "#5c2233"), (0.5, -0.88, "#c2485a"),
            (0, -1, "#f0707c")]
    mesh.lathe(grin, 8, on_face(0, 0.612, (0.04, 0.046, 0.016), 0.256), skin)

    wrap = [(0.24, 0.52, TEAL), (0.292, 0.505, "#3ad1c2"), (0.31, 0.465, TEAL), (0.29, 0.425, "#12928f"),
            (0.24, 0.41, "#12928f")]
    mesh.lathe(wrap, 12, place((0, 0, -0.04), (5, 0, 0)), skin, faceted=True)
    tail = [(0, 0.03, TEAL), (0.05, 0, TEAL), (0.085, -0.16, "#3ad1c2"), (0.075, -0.24, TEAL), (0, -0.33, TEAL)]
    for angles in ((62, 40, 0), (35, 75, 0)):
        mesh.lathe(tail, 4, place((-0.18, 0.47, -0.22), angles, (1, 1, 0.35)), rigid("scarf"), faceted=True)


def add_cap(mesh: Mesh) -> None:
    tilt = place((0, 0.84, -0.02), (-17, 0, 5))
    dome = [(0, 0.39, "#ff6048"), (0.17, 0.372, "#fd5844"), (0.32, 0.3, "#f44a3f"), (0.44, 0.18, "#e93c3e"),
            (0.515, 0.04, "#d9303f"), (0.5, -0.03, "#b9243f"), (0.45, -0.045, "#b9243f")]
    mesh.lathe(dome, 14, tilt, rigid("cap"), faceted=True)
    gills = [(0.46, -0.042, "#ffe2b8"), (0.33, -0.05, "#f0c596"), (0.16, -0.02, "#c58f68")]
    mesh.lathe(gills, 14, tilt, rigid("cap"), faceted=True)

    spots = ((12, 2, 0.1), (-42, 3, 0.075), (58, 3, 0.07), (-75, 1, 0.08), (100, 2, 0.09), (-105, 3, 0.08),
             (150, 3, 0.075), (165, 1, 0.07), (-155, 2, 0.095), (-8, 3.4, 0.04), (70, 1, 0.055), (-38, 1.4, 0.045))
    for turn, along, size in spots:
        ring, share = int(along), along % 1 or 0.5
        (r0, h0, _), (r1, h1, _) = dome[ring], dome[ring + 1]
        at = (0, h0 + (h1 - h0) * share - 0.008, (r0 + (r1 - r0) * share) * 0.975)
        spot = place(at, (degrees(atan2(h0 - h1, r1 - r0)), 0, 0), (size, 0.03, size * 0.9),
                     place((0, 0, 0), (0, turn, 0), then=tilt))
        mesh.lathe([(0, 1, "#fffaf0"), (0.75, 0.7, "#fffaf0"), (1, 0, CREAM), (0.9, -1, CREAM)], 8, spot,
                   rigid("cap"))

    sway = blend("cap", "sprout", 1, 1.2, 1.27)
    stalk = [(0, 0.1, "#6cc644"), (0.012, 0.09, "#6cc644"), (0.02, -0.02, "#3f9b45")]
    mesh.lathe(stalk, 5, place((0, 0.39, 0), then=tilt), sway)
    leaf = [(0, 1, "#b6ee5e"), (0.3, 0.68, "#8fdc4d"), (0.27, 0.3, "#6cc644"), (0, 0, "#4fae45")]
    for lean, size in ((-58, 0.19), (62, 0.14)):
        mesh.lathe(leaf, 4, place((0, 0.47, 0), (20, 0, lean), (size, size, size * 0.4), tilt), sway, faceted=True)


def add_limbs(mesh: Mesh) -> None:
    for side, name in ((1, "l"), (-1, "r")):
        arm = [(0, 0.29, CREAM), (0.04, 0.28, CREAM), (0.063, 0.24, CREAM), (0.058, 0.195, CREAM),
               (0.044, 0.16, CREAM), (0.046, 0.09, CREAM), (0.056, 0, "#f8e0bf"), (0, -0.03, "#f8e0bf")]
        mesh.lathe(arm, 8, place((side * 0.22, 0.39, 0), (0, 0, -90 * side)),
                   blend(f"arm.{name}", f"hand.{name}", 0, side * 0.3, side * 0.42))
        leg = rigid(f"leg.{name}")
        boot = [(0, 0.25, CREAM), (0.052, 0.22, "#e9c59f"), (0.052, 0.14, "#e9c59f"), (0.08, 0.14, "#c58a55"),
                (0.082, 0.105, "#c58a55"), (0.068, 0.1, LEATHER), (0.075, 0, "#693c2c"), (0, 0, "#693c2c")]
        mesh.lathe(boot, 8, place((side * 0.115, 0, 0)), leg, faceted=True)
        toe = [(0, 0.092, "#a0633f"), (0.05, 0.08, "#a0633f"), (0.08, 0.04, LEATHER), (0.08, 0, "#693c2c"),
               (0, 0, "#693c2c")]
        mesh.lathe(toe, 8, place((side * 0.122, 0, 0.055), (0, side * 10, 0), (1, 1, 1.25)), leg, faceted=True)


def idle(t: float) -> Pose:
    return {"lift": (0, 0.008 * cos(2 * t) - 0.008, 0), "head": (2 * sin(2 * t), 9 * sin(t), 3 * sin(t)),
            "cap": (2 * sin(2 * t - 1), 0, 3 * sin(t - 0.8)), "sprout": (0, 0, 14 * sin(2 * t - 1.5)),
            "scarf": (8 * sin(2 * t), 10 * sin(t), 0),
            "arm.l": (0, 0, -44 + 5 * sin(2 * t)), "hand.l": (0, -18, -14),
            "arm.r": (0, 0, 44 - 5 * sin(2 * t)), "hand.r": (0, 18, 14)}


def walk(t: float) -> Pose:
    return {"lift": (0, 0.022 + 0.018 * cos(2 * t), 0), "hips": (4, 7 * sin(t), 3 * cos(t)),
            "head": (-3, -9 * sin(t), -2 * cos(t)), "cap": (4 * sin(2 * t - 1), 0, 4 * cos(t - 1)),
            "sprout": (16 * sin(2 * t - 2), 0, 10 * cos(t - 2)), "scarf": (22 + 14 * sin(2 * t), 16 * sin(t), 0),
            "leg.l": (38 * sin(t), 0, 0), "leg.r": (-38 * sin(t), 0, 0),
            "arm.l": (0, -38 * sin(t), -40), "hand.l": (0, -30, -8),
            "arm.r": (0, -38 * sin(t), 40), "hand.r": (0, 30, 8)}


def wave(t: float) -> Pose:
    return idle(t) | {"head": (-4, 0, -6 + 3 * sin(2 * t)), "arm.r": (0, 14, -36 + 12 * sin(2 * t)),
                      "hand.r": (0, 0, -28 + 30 * sin(2 * t - 0.7))}


@dataclass
class Buffer:
    data: bytearray = field(default_factory=bytearray)
    views: list[dict[str, object]] = field(default_factory=list)
    accessors: list[dict[str, object]] = field(default_factory=list)

    def add(self, rows: Sequence[Sequence[float]], code: str = "f", **extra: object) -> int:
        width = len(rows[0])
        packed = b"".join(struct.pack(f"<{width}{code}", *row) for row in rows)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        stored = list(zip(*struct.iter_unpack(f"<{width}{code}", packed)))
        self.accessors.append({
            "bufferView": len(self.views) - 1, "componentType": {"B": 5121, "H": 5123, "f": 5126}[code],
            "count": len(rows), "type": {1: "SCALAR", 16: "MAT4"}.get(width, f"VEC{width}"),
            "min": [min(column) for column in stored], "max": [max(column) for column in stored], **extra})
        return len(self.accessors) - 1


def animation(buffer: Buffer, pose: Callable[[float], Pose], seconds: float) -> dict[str, object]:
    keys = 24
    poses = [pose(2 * pi * (key % keys) / keys) for key in range(keys + 1)]
    times = buffer.add([[seconds * key / keys] for key in range(keys + 1)])
    tracks = [(0, "translation", buffer.add([add(SKELETON["hips"][1], p["lift"]) for p in poses]))]
    tracks += [(JOINTS.index(joint), "rotation", buffer.add([quaternion(p[joint]) for p in poses]))
               for joint in poses[0] if joint != "lift"]
    return {"name": pose.__name__, "samplers": [{"input": times, "output": out} for _, _, out in tracks],
            "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                         for i, (node, path, _) in enumerate(tracks)]}


def joint_node(name: str) -> dict[str, object]:
    parent, at = SKELETON[name]
    node: dict[str, object] = {"name": name, "translation": add(at, SKELETON[parent][1], -1) if parent else at,
                               "rotation": quaternion(idle(0).get(name, (0, 0, 0)))}
    children = [i for i, child in enumerate(JOINTS) if SKELETON[child][0] == name]
    return node | {"children": children} if children else node


def glb(mesh: Mesh) -> bytes:
    buffer = Buffer()
    attributes = {
        "POSITION": buffer.add(mesh.positions), "NORMAL": buffer.add(mesh.normals),
        "TEXCOORD_0": buffer.add(mesh.uvs),
        "COLOR_0": buffer.add([[round(n * 65535) for n in (*linear(c), 1)] for c in mesh.colors], "H", normalized=True),
        "JOINTS_0": buffer.add([([JOINTS.index(j) if w[j] else 0 for j in w] + [0] * 3)[:4] for w in mesh.weights], "B"),
        "WEIGHTS_0": buffer.add([[*w.values(), 0, 0, 0][:4] for w in mesh.weights])}
    binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for _, (x, y, z) in SKELETON.values()]
    document = {
        "asset": {"version": "2.0", "generator": "toadstool.py"}, "scene": 0, "scenes": [{"nodes": [0, len(JOINTS)]}],
        "nodes": [*map(joint_node, JOINTS), {"name": "toadstool", "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(range(len(JOINTS))), "inverseBindMatrices": buffer.add(binds)}],
        "materials": [{"name": "toadstool", "pbrMetallicRoughness": {"metallicFactor": 0}}],
        "meshes": [{"primitives": [{"attributes": attributes, "material": 0,
                                    "indices": buffer.add([[i] for i in mesh.indices], "H")}]}],
        "animations": [animation(buffer, idle, 2), animation(buffer, walk, 0.75), animation(buffer, wave, 1)],
        "accessors": buffer.accessors, "bufferViews": buffer.views, "buffers": [{"byteLength": len(buffer.data)}]}
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer.data), b"BIN") + buffer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def main() -> None:
    mesh = Mesh()
    add_body(mesh)
    add_cap(mesh)
    add_limbs(mesh)
    Path(__file__).with_suffix(".glb").write_bytes(glb(mesh))


if __name__ == "__main__":
    main()
