"""Atlases and real files, against frames that the test cuts out itself."""

import json
import plistlib
import re

import numpy as np
from PIL import Image

from support import SAMPLES, CliTest, needs_samples, solid, speckles


def upright(sheet, x, y, width, height, rotated, left, top, size):
    stored = np.rot90(sheet[y:y + width, x:x + height]) if rotated else sheet[y:y + height, x:x + width]
    picture = np.zeros((size[1], size[0], 4), int)
    picture[top:top + height, left:left + width] = stored
    return picture


def cut_frames(path, sheet):
    if path.suffix == ".plist":
        numbers = lambda text: [int(number) for number in re.findall(r"\d+", text)]
        # sourceColorRect says directly what the reader works out from the offset.
        return [upright(sheet, *numbers(entry["frame"]), entry["rotated"],
                        *numbers(entry["sourceColorRect"])[:2], numbers(entry["sourceSize"]))
                for entry in plistlib.loads(path.read_bytes())["frames"].values()]
    entries = json.loads(path.read_text())["frames"]
    return [upright(sheet, *map(entry["frame"].get, "xywh"), entry["rotated"],
                    *map(entry["spriteSourceSize"].get, "xy"), list(map(entry["sourceSize"].get, "wh")))
            for entry in (entries.values() if isinstance(entries, dict) else entries)]


class Atlases(CliTest):
    def assert_draws(self, actors, pictures, within):
        """Draws the actors one below another, in one scene."""
        expected = np.zeros((sum(map(len, pictures)), max(len(p[0]) for p in pictures), 4), int)
        text, top = f"size = [{len(expected[0])}, {len(expected)}]\n", 0
        for keys, picture in zip(actors, pictures, strict=True):
            height, width = picture.shape[:2]
            text += f"[[actors]]\n{keys}\nposition = [{width / 2}, {top + height / 2}]\n"
            expected[top:top + height, :width] = picture
            top += height
        self.assert_looks_like(self.still(self.scene(text)), expected, within)

    def test_a_rotated_trimmed_frame_and_its_mirror(self):
        body = speckles(3, 2)
        sheet = solid(8, 8, (255, 0, 255, 255))
        for v, u in np.ndindex(2, 3):
            sheet[1 + u, 4 + 2 - 1 - v] = body[v, u]
        self.write("sheet.png", sheet)
        self.write("sheet.json", {"meta": {"image": "C:\\old\\place\\sheet.png"}, "frames": {"a": {
            "frame": {"x": 4, "y": 1, "w": 3, "h": 2}, "rotated": True,
            "spriteSourceSize": {"x": 1, "y": 3, "w": 3, "h": 2}, "sourceSize": {"w": 8, "h": 6}}}})
        whole = np.zeros((6, 8, 4), int)
        whole[3:5, 1:4] = body
        actor = 'sprite = "sheet.json"\nframe = "a"\n'
        self.assert_draws([actor, actor + "flip_x = true", actor + "flip_y = true"],
                          [whole, whole[:, ::-1], whole[::-1]], within=1)

    def test_a_frame_baked_small_is_the_mean_of_its_own_texels(self):
        stripes = solid(16, 16, (0, 0, 0, 255))
        stripes[:, ::4, 1] = 200
        self.write("strip.png", np.hstack([solid(16, 16, (255, 0, 255, 255)), stripes]))
        small = self.still("strip.png", "--grid", "16x16", "--frame", 1, "--scale", 0.25)
        self.assert_looks_like(small, solid(4, 4, (0, 50, 0, 255)), within=1)

    def test_frames_drawn_small_in_a_scene_keep_to_themselves_in_one_draw(self):
        cells = [speckles(16, 16, seed) for seed in range(6)]
        self.write("strip.png", np.hstack(cells))
        text = "size = [24, 4]\n" + "".join(
            f"[[actors]]\nsprite = 'strip.png'\ngrid = [16, 16]\nframe = {index}\nscale = 0.25\n"
            f"position = [{4 * index + 2}, 2]\n" for index in range(6))
        means = np.hstack(cells).reshape(4, 4, 24, 4, 4).mean((1, 3))
        self.assert_looks_like(self.still(self.scene(text)), np.rint(means), within=1)
        stats = self.run_cli("render", self.scene(text), "-o", "out.png", "--stats").stdout
        self.assertEqual(json.loads(stats)["draw_calls"], 1)

    def test_a_small_trimmed_rotated_frame_looks_like_its_image_alone(self):
        body = speckles(37, 29)
        whole = np.zeros((51, 70, 4), int)
        whole[22:51, 19:56] = body
        sheet = solid(45, 45, (255, 0, 255, 255))
        sheet[3:40, 5:34] = np.rot90(body, -1)
        self.write("whole.png", whole)
        self.write("sheet.png", sheet)
        self.write("sheet.json", {"meta": {"image": "sheet.png"}, "frames": {
            "a": {"frame": {"x": 5, "y": 3, "w": 37, "h": 29}, "rotated": True,
                  "spriteSourceSize": {"x": 19, "y": 22, "w": 37, "h": 29},
                  "sourceSize": {"w": 70, "h": 51}},
            "b": {"frame": {"x": 0, "y": 0, "w": 5, "h": 45}},
            "c": {"frame": {"x": 35, "y": 0, "w": 10, "h": 20}}}})
        self.write("look.fx.toml", "effects.outline.amount = 1\neffects.dissolve.amount = 0.3")
        for scale in (0.45, 0.3, 0.11):
            for material in ("", "material = 'look.fx.toml'\n"):
                with self.subTest(scale=scale, material=material):
                    actor = (f"size = [48, 48]\n[[actors]]\nposition = [24.3, 24]\nrotation = 20\n"
                             f"scale = {scale}\n{material}")
                    alone = self.still(self.scene(actor + "sprite = 'whole.png'"))
                    self.assertGreater(alone[..., 3].max(), 64)
                    # Magenta frames, larger and smaller, that shrink with it off the canvas.
                    others = "".join(f"[[actors]]\nsprite = 'sheet.json'\nframe = '{name}'\n"
                                     f"scale = {scale}\nposition = [-99, 0]\n" for name in "bc")
                    packed = self.still(self.scene(actor + "sprite = 'sheet.json'\nframe = 'a'\n" + others))
                    self.assert_looks_like(packed, alone, within=1)

    def test_a_strip_plays_under_a_dissolve_that_holds_still(self):
        cells = [speckles(16, 16, seed) for seed in range(3)]
        strip = (self.write("strip.png", np.hstack(cells)), "--grid", "16x16", "--fps", 10)
        self.assert_looks_like(self.frames(*strip), cells)
        self.assert_looks_like(self.frames(*strip, "--animation", "all:once", "--duration", 0.5),
                               cells + cells[-1:] * 2)
        holes = [frame[..., 3] for frame in self.frames(*strip, "--set", "dissolve.amount=0.5")]
        self.assertEqual((holes[0].min(), holes[0].max()), (0, 255))
        np.testing.assert_array_equal(holes, holes[:1] * 3)

    @needs_samples
    def test_every_sample_atlas(self):
        paths = [path for folder in ("aseprite", "texturepacker")
                 for path in sorted((SAMPLES / folder).rglob("*"))
                 if path.suffix in (".json", ".plist") and path.with_suffix(".png").exists()]
        self.assertEqual(len(paths), 7)
        for path in paths:
            with self.subTest(path.name):
                pictures = cut_frames(path, self.read(path.with_suffix(".png")))
                self.assert_draws([f"sprite = '{path}'\nframe = {index}\nfilter = 'nearest'"
                                   for index in range(len(pictures))], pictures, within=1)

    @needs_samples
    def test_ping_pong_in_a_real_file(self):
        path = SAMPLES / "aseprite/peachy/countAndColours.json"
        pictures = cut_frames(path, self.read(path.with_suffix(".png")))
        self.assert_looks_like(self.frames(path, "--animation", "PingPong", "--fps", 2),
                               [pictures[index] for index in (15, 16, 17, 18, 17, 16)], within=1)

    @needs_samples
    def test_pngsuite_through_an_idle_material(self):
        paths = sorted((SAMPLES / "pngsuite").glob("*.png"))
        self.assertEqual(len(paths), 79)
        self.write("idle.fx.toml", 'use = ["hit", "die"]')
        self.assert_draws([f"sprite = '{path}'\nmaterial = 'idle.fx.toml'" for path in paths],
                          [self.read_any_png(path) for path in paths], within=1)

    def read_any_png(self, path):
        """Pillow clips 16-bit grey, and misses a transparent colour that is not of 8 bits."""
        depth, color_type = path.read_bytes()[24:26]
        with Image.open(path) as image:
            key = image.info.get("transparency")
            if color_type not in (0, 2) or depth in (1, 8):
                return self.read(path)
            samples = np.atleast_3d(np.asarray(image)).astype(int)
        if key is not None and depth < 8:
            key = key * 255 // (2 ** depth - 1)
        elif key is not None and color_type == 2:
            key = np.array(key) >> 8
        alpha = np.where((samples == key).all(-1), 0, 255)
        color = samples / 257 if depth == 16 and color_type == 0 else samples
        return np.dstack([np.broadcast_to(np.rint(color), (*alpha.shape, 3)), alpha]).astype(int)
