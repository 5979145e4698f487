"""Inputs for `actorfx bake`, and its sheets read without actorfx."""

import json

import numpy as np

from support import CliTest

RED, GREEN, BLUE, GOLD = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 200, 0, 255)


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def tag(name, first, last, direction="forward", **more):
    return {"name": name, "from": first, "to": last, "direction": direction, **more}


def bounds(picture):
    """Left, top, right and bottom of what is not clear."""
    rows, columns = np.nonzero(picture[..., 3])
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def untrimmed(sheet, rect, corner, size):
    """`rect` of the sheet, put at `corner` of a clear picture of `size`."""
    (x, y, w, h), (left, top) = rect, corner
    picture = np.zeros((size[1], size[0], 4), int)
    picture[top:top + h, left:left + w] = sheet[y:y + h, x:x + w]
    return picture


class Sheet:
    """One of the JSON forms."""

    def __init__(self, test, name):
        self.data = json.loads((test.folder / f"{name}.json").read_text(encoding="utf-8"))
        self.image = test.read(f"{name}.png")
        frames = self.data["frames"]
        self.frames = frames if isinstance(frames, list) else list(frames.values())
        self.tags = self.data["meta"].get("frameTags", [])
        self.rects = [tuple(frame["frame"][key] for key in "xywh") for frame in self.frames]
        self.size = tuple(self.frames[0]["sourceSize"][key] for key in "wh")
        self.cells = [untrimmed(self.image, rect, [frame["spriteSourceSize"][key] for key in "xy"], self.size)
                      for rect, frame in zip(self.rects, self.frames)]
        pivot = self.frames[0].get("pivot") or self.frames[0]["anchor"]
        self.pivot = np.round([pivot["x"] * self.size[0], pivot["y"] * self.size[1]], 2)

    def span(self, name):
        found = next(entry for entry in self.tags if entry["name"] == name)
        return slice(found["from"], found["to"] + 1)

    def durations(self, name=None):
        return [frame["duration"] for frame in (self.frames[self.span(name)] if name else self.frames)]

    def around_pivot(self, cell, left, top, width, height):
        """A part of a cell, from `left` and `top` pixels before the pivot. It is clear beyond the cell."""
        x, y = (self.pivot - (left, top)).round().astype(int) + 500
        return np.pad(cell, ((500, 500), (500, 500), (0, 0)))[y:y + height, x:x + width]


class BakeTest(CliTest):
    DURATIONS = [100, 16, 250, 100]
    TAGS = [tag("idle", 0, 1), tag("swing", 1, 3, "pingpong"), tag("back", 0, 2, "reverse", repeat="2"),
            tag("sway", 0, 2, "pingpong_reverse", repeat="3")]

    def write_hero(self, name="hero", tags=None):
        """Four frames of 12x10, with a block of another colour and place in each. Its pivot is at its feet."""
        self.poses = np.zeros((4, 10, 12, 4), int)
        for index, color in enumerate((RED, GREEN, BLUE, GOLD)):
            self.poses[index, 3 + index:, 1 + index:6 + 2 * index] = color
        self.write(f"{name}.png", np.hstack(self.poses))
        frames = [{"filename": f"hero {i}.aseprite", "frame": box(12 * i, 0, 12, 10), "duration": duration}
                  for i, duration in enumerate(self.DURATIONS)]
        key = {"frame": 0, "bounds": box(0, 0, 12, 10), "pivot": {"x": 4, "y": 10}}
        return self.write(f"{name}.json", {"frames": frames, "meta": {
            "image": f"{name.split('/')[-1]}.png", "frameTags": self.TAGS if tags is None else tags,
            "slices": [{"name": "feet", "keys": [key]}]}})

    def bake(self, *words, name="hero"):
        self.done = self.run_cli("bake", *words, "-o", "out")
        return Sheet(self, f"out/{name}")

    def outputs(self):
        return sorted(path.relative_to(self.folder / "out").as_posix()
                      for path in (self.folder / "out").rglob("*") if path.is_file())
