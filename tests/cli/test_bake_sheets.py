"""What `actorfx bake` puts into a sheet, and the form that each engine gets."""

import json
import plistlib
import re

import numpy as np

from baked import BLUE, GREEN, RED, BakeTest, Sheet, bounds, box, tag, untrimmed
from support import ROOT, solid, speckles

TOADSTOOL = ROOT / "demo/art/toadstool.glb"
SWELL = """
    [clips.swell]
    hold = true
    outline.amount = 1
    outline.width = { from = 0, to = 3, duration = 0.3 }
    [clips.pulse]
    loops = "forever"
    flash.amount = { from = 0, to = 1, duration = 2 }"""


class Cells(BakeTest):
    def test_frames_tags_and_durations_are_kept_and_each_clip_adds_a_tag(self):
        sheet = self.bake(self.write_hero(), "--clip", "hit", "die:0.5", "--frames", 6)
        self.assertEqual(sheet.tags, self.TAGS + [tag("hit", 4, 9, repeat="1"), tag("die", 10, 15, repeat="1")])
        self.assertEqual([frame["filename"] for frame in sheet.frames[:4]], [f"hero {i}.aseprite" for i in range(4)])
        self.assertEqual(sheet.durations()[:4], self.DURATIONS)
        self.assertEqual((sum(sheet.durations("hit")), sum(sheet.durations("die"))), (200, 500))
        self.assert_looks_like([sheet.around_pivot(cell, 4, 10, 12, 10) for cell in sheet.cells[:4]], self.poses)
        hit, die = sheet.cells[sheet.span("hit")], sheet.cells[sheet.span("die")]
        self.assertTrue((hit[0][hit[0][..., 3] > 0] == 255).all())
        self.assert_looks_like([hit[-1], die[0]], [sheet.cells[0]] * 2)
        self.assertFalse(die[-1][..., 3].any())
        self.assertEqual(self.done.stderr, "")

    def test_an_untouched_frame_is_exact_at_every_alpha(self):
        picture = speckles(64, 255)
        picture[..., 3] = np.arange(1, 256)[:, None]
        self.assert_looks_like(self.bake(self.write("hero.png", picture)).cells, [picture])

    def test_a_still_effect_is_in_every_frame_and_the_cell_grows_round_the_pivot(self):
        sheet = self.bake(self.write_hero(), "--pixel-art", "--scale", 2, "--set", "outline.amount=1",
                          "outline.width=2", "outline.corners=square")
        for cell, pose in zip(sheet.cells, self.poses):
            np.testing.assert_array_equal(np.array(bounds(cell)) - np.tile(sheet.pivot, 2),
                                          2 * (np.array(bounds(pose)) + (-2, -2, 2, 2) - (4, 10, 4, 10)))

    def test_a_clip_is_what_render_draws(self):
        self.write("hero.png", speckles(20, 16))
        sheet = self.bake("hero.png", "--clip", "incinerate:1", "--fps", 4, "--seed", 5)
        truth = self.frames("hero.png", "--play", "incinerate:1", "--fps", 4, "--seed", 5, "--padding", 40)
        self.assert_looks_like([sheet.around_pivot(cell, 50, 48, 100, 96) for cell in sheet.cells[1:]], truth, within=3)
        self.assertEqual(sheet.durations("incinerate"), [250] * 5)

    def test_an_endless_clip_loops_with_the_animation_under_it(self):
        self.write("m.fx.toml", SWELL)
        self.write("hero.png", np.hstack([solid(4, 4, (255, 0, 0, 255)), solid(4, 4, (0, 0, 255, 255))]))
        sheet = self.bake("hero.png", "--grid", "4x4", "--material", "m.fx.toml", "--clip", "pulse:0.44",
                          "--frames", 4, "--animation", "all")
        self.assertEqual(sheet.tags, [tag("all", 0, 1), tag("pulse", 2, 5)])
        self.assertEqual(sheet.durations("pulse"), [110] * 4)
        # Two turns of the animation, under a flash that rises and never reaches its end.
        centres = np.array([cell[2, 2] for cell in sheet.cells[2:]])
        self.assertEqual([(red == 255, blue == 255) for red, _, blue, _ in centres], [(True, False), (False, True)] * 2)
        self.assertTrue(centres[0, 1] == 0 and (np.diff(centres[:, 1]) > 0).all() and centres[3, 1] < 255)

    def test_loose_pictures_of_other_sizes_become_tags_round_one_pivot(self):
        self.write("hero.png", np.hstack([solid(4, 8, RED), solid(6, 8, GREEN), solid(2, 8, BLUE)]))
        feet = {"pivot": {"x": 0.5, "y": 1}}
        self.write("hero.json", {"frames": {"run_10": {"frame": box(0, 0, 4, 8), **feet},
                                            "hat": {"frame": box(4, 0, 6, 2), **feet},
                                            "run_2": {"frame": box(10, 0, 2, 4), **feet}},
                                 "animations": {"stutter": ["run_2", "run_2", "hat"]}, "meta": {"image": "hero.png"}})
        sheet = self.bake("hero.json")
        shown = lambda name: [tuple(np.array(bounds(cell)) - np.tile(sheet.pivot, 2)) for cell in sheet.cells[sheet.span(name)]]
        run = shown("run")[::-1] if sheet.tags[1]["direction"] == "reverse" else shown("run")
        self.assertEqual(run, [(-1, -4, 1, 0), (-2, -8, 2, 0)])
        self.assertEqual(shown("stutter"), [(-1, -4, 1, 0), (-1, -4, 1, 0), (-3, -2, 3, 0)])

    def test_trimming_loses_nothing_and_stores_equal_cells_once(self):
        words = (self.write_hero(), "--clip", "hit", "die", "--frames", 4)
        whole, trimmed = self.bake(*words), self.bake(*words, "--trim")
        self.assert_looks_like(trimmed.cells, whole.cells)
        self.assertEqual(trimmed.rects[0][2:], (5, 7))
        self.assertEqual(trimmed.rects[7], trimmed.rects[0])
        self.assertLess(trimmed.image.size, whole.image.size / 2)

    def test_linear_filtering_shows_no_neighbour_and_no_dark_fringe(self):
        colors = np.array([RED, GREEN, BLUE] * 3)
        tiles = np.stack([solid(8, 8, color) for color in colors])
        tiles[3:6, :3] = tiles[3:6, :, 6:] = tiles[6:, 2:6, 2:6] = 0
        self.write("hero.png", np.hstack(tiles))
        for more in ((), ("--trim",)):
            sheet = self.bake("hero.png", "--grid", "8x8", *more)
            for (x, y, w, h), color in zip(sheet.rects, colors):
                # Every sample between four texels, out to the frame's very edge, with straight alpha.
                texels = sheet.image[y - 1:y + h + 1, x - 1:x + w + 1]
                mixed = (texels[:-1, :-1] + texels[1:, :-1] + texels[:-1, 1:] + texels[1:, 1:]) / 4
                self.assertTrue((mixed[mixed[..., 3] > 0][:, :3] == color[:3]).all(), (more, x, y))
            x, y, w, h = sheet.rects[0]
            self.assertTrue((sheet.image[y - 1:y + h + 1, x - 1:x + w + 1] == RED).all(), "tiles must meet")

    def test_a_palette_is_kept(self):
        palette = np.random.default_rng(3).integers(0, 256, (12, 3))
        strip = np.zeros((16, 32, 4), int)
        for left in (4, 20):
            strip[4:, left:left + 8] = np.dstack([palette[np.arange(96).reshape(12, 8) % 12], np.full((12, 8), 255)])
        words = (self.write("hero.png", strip), "--grid", "16x16", "--pixel-art", "--clip", "heal", "--frames", 6)
        colors = lambda sheet: {tuple(pixel) for pixel in sheet.image[sheet.image[..., 3] > 0]}
        self.assertGreater(len(colors(self.bake(*words))), 50)
        sheet = self.bake(*words, "--keep-palette")
        self.assertEqual(colors(sheet), {(*rgb, 255) for rgb in palette})
        self.assert_looks_like(sheet.around_pivot(sheet.cells[0], 8, 8, 16, 16), strip[:, :16])
        self.assertFalse((sheet.cells[4] == sheet.cells[0]).all())

    def test_size_fixes_the_cell_and_says_what_it_cuts(self):
        self.write("hero.png", solid(8, 8, RED))
        self.write("m.fx.toml", SWELL)
        words = ("hero.png", "--material", "m.fx.toml", "--clip", "swell", "--frames", 2, "--size")
        sheet = self.bake(*words, "16x20")
        self.assertEqual((sheet.size, bounds(sheet.cells[0]), self.done.stderr), ((16, 20), (4, 6, 12, 14), ""))
        self.assertEqual(self.bake(*words, "10x10").size, (10, 10))
        self.assertIn("cut off", self.done.stderr)

    def test_a_clip_with_a_tags_name_is_told_apart(self):
        self.write_hero(tags=[tag("hit", 0, 1), tag("hit", 2, 3)])
        self.assertEqual([entry["name"] for entry in self.bake("hero.json", "--clip", "hit").tags], ["hit"] * 3)
        self.assertIn('"hit#3"', self.done.stderr)
        self.assertEqual(list(self.bake("hero.json", "--clip", "hit", "--for", "pixi").data["animations"]),
                         ["hit", "hit#2", "hit#3"])


class Models(BakeTest):
    def write_post(self):
        """An unlit board, 1 wide and 2 high, that stands on the origin and to the right of it. It rises by 1."""
        corners = np.array([(0, 0, 0), (1, 0, 0), (1, 2, 0), (0, 0, 0), (1, 2, 0), (0, 2, 0)], "f4")
        keys = np.array([0, 1, 0, 0, 0, 0, 1, 0], "f4")
        self.write("hero.bin", corners.tobytes() + keys.tobytes())
        floats = lambda offset, count, kind, **more: dict(bufferView=0, byteOffset=offset, componentType=5126,
                                                          count=count, type=kind, **more)
        return self.write("hero.gltf", {
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "buffers": [{"uri": "hero.bin", "byteLength": 104}], "bufferViews": [{"buffer": 0, "byteLength": 104}],
            "accessors": [floats(0, 6, "VEC3"), floats(72, 2, "SCALAR"), floats(80, 2, "VEC3")],
            "materials": [{"doubleSided": True, "extensions": {"KHR_materials_unlit": {}}}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "animations": [{"name": "rise", "samplers": [{"input": 1, "output": 2}],
                            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})

    def test_angles_turn_it_about_its_pivot_at_one_scale(self):
        sheet = self.bake(self.write_post(), "--angle", 0, 60, 180, "--elevation", 0, "--pixels-per-unit", 10, "--fps", 3)
        seen = [tuple(np.array(bounds(cell)) - np.tile(sheet.pivot, 2)) for cell in sheet.cells]
        self.assertEqual(seen[:3], [(0, -20, 10, 0), (0, -20, 5, 0), (-10, -20, 0, 0)])
        self.assertEqual([entry["name"] for entry in sheet.tags], ["rise_0", "rise_60", "rise_180"])
        self.assertEqual([box[3] for box in seen[sheet.span("rise_0")]], [0, -5, -10])
        self.assertEqual(sum(sheet.durations("rise_0")), 1000)

    def test_its_size_does_not_depend_on_the_clip(self):
        words = (TOADSTOOL, "--model-animations", "none", "--scale", 0.15, "--frames", 3, "--clip")
        bodies = []
        for clip in ("die", "teleport"):
            sheet = self.bake(*words, clip, name="toadstool")
            bodies.append(sheet.around_pivot(sheet.cells[0], 30, 50, 60, 70))
        self.assertGreater((bodies[0][..., 3] == 255).sum(), 200)
        self.assert_looks_like(*bodies)


class Engines(BakeTest):
    """Each form is read as its engine's source or manual says, and must play what the Aseprite form holds."""

    PLAYED = {"idle": [0, 1], "swing": [1, 2, 3, 2], "back": [2, 1, 0, 2, 1, 0], "sway": [2, 1, 0, 1, 2, 1, 0],
              "hit": [4, 5, 6, 7]}

    def setUp(self):
        super().setUp()
        self.words = (self.write_hero(), "--clip", "hit", "--frames", 4, "--trim")
        self.run_cli("bake", *self.words, "-o", "truth")
        self.truth = Sheet(self, "truth/hero")

    def bake_for(self, engine):
        self.run_cli("bake", *self.words, "--for", engine, "-o", "out")
        return self.read("out/hero.png")

    def assert_plays(self, name, cells, pivot, durations, loops):
        steps = self.PLAYED[name]
        x, y = (round(number) for number in pivot)
        expected = [self.truth.around_pivot(self.truth.cells[step], x, y, *cells[0].shape[1::-1]) for step in steps]
        self.assert_looks_like(cells, expected)
        self.assertEqual([cell[..., 3].sum() for cell in cells], [self.truth.cells[step][..., 3].sum() for step in steps])
        np.testing.assert_allclose(durations, [self.truth.durations()[step] for step in steps], atol=0.1)
        self.assertEqual(loops, name in ("idle", "swing"))

    def test_cocos(self):
        sheet = self.bake_for("cocos")
        self.assertEqual(self.outputs(), ["hero.animations.json", "hero.plist", "hero.png"])
        frames = plistlib.loads((self.folder / "out/hero.plist").read_bytes())["frames"]
        extra = json.loads((self.folder / "out/hero.animations.json").read_text())
        numbers = lambda text: [float(number) for number in re.findall(r"[-\d.]+", text)]

        def cell(name):
            entry = frames[name + ".png"]
            rect, (w, h) = [int(n) for n in numbers(entry["textureRect"])], map(int, numbers(entry["spriteSourceSize"]))
            right, up = numbers(entry["spriteOffset"])
            return untrimmed(sheet, rect, (int((w - rect[2]) / 2 + right), int((h - rect[3]) / 2 - up)), (w, h))

        pivot = np.array([extra["anchor"]["x"], 1 - extra["anchor"]["y"]]) * self.truth.size
        self.assertEqual(list(extra["animations"]), list(self.PLAYED))
        for name, animation in extra["animations"].items():
            self.assert_plays(name, [cell(frame) for frame in animation["frames"]], pivot, animation["durations"],
                              animation["loop"])

    def test_godot(self):
        sheet = self.bake_for("godot")
        self.assertEqual(self.outputs(), ["hero.png", "hero.tres"])
        text = (self.folder / "out/hero.tres").read_text()
        self.assertTrue(text.startswith('[gd_resource type="SpriteFrames" load_steps=10 format=3]\n\n'
                                        '[ext_resource type="Texture2D" path="hero.png" id="1_sheet"]\n'))
        cells = {}
        for name, *rects in re.findall(r'id="(\w+)"]\natlas = ExtResource\("1_sheet"\)\n'
                                       r'region = Rect2\((.*)\)\nmargin = Rect2\((.*)\)', text):
            region, margin = (json.loads(f"[{rect}]") for rect in rects)
            cells[name] = untrimmed(sheet, region, margin[:2], np.add(region[2:], margin[2:]))
        listed = text.split("[resource]\nanimations = ")[1]
        animations = json.loads(re.sub(r'SubResource\((".*")\)', r"\1", listed).replace('&"', '"'))
        self.assertEqual([animation["name"] for animation in animations], list(self.PLAYED))
        for animation in animations:
            shown = [cells[frame["texture"]] for frame in animation["frames"]]
            self.assert_plays(animation["name"], shown, np.array(shown[0].shape[1::-1]) / 2,
                              [1000 * frame["duration"] / animation["speed"] for frame in animation["frames"]],
                              animation["loop"])

    def test_gamemaker(self):
        self.bake_for("gamemaker")
        meta = json.loads((self.folder / "out/hero.json").read_text())["meta"]
        self.assertEqual(len(meta["strips"]), len(self.PLAYED))
        for (name, steps), strip in zip(self.PLAYED.items(), meta["strips"]):
            self.assertEqual(strip["file"], f"hero_{name}_strip{len(steps)}.png")
            self.assert_plays(name, np.hsplit(self.read("out/" + strip["file"]), len(steps)), meta["origin"].values(),
                              np.array(strip["lengths"]) * 1000 / strip["fps"], strip["loop"])

    def test_names_stay_text(self):
        self.write_hero("a & 英雄", tags=[tag('../"x"\n<', 0, 3)])
        for engine in ("gamemaker", "cocos", "godot"):
            self.run_cli("bake", "a & 英雄.json", "--for", engine, "-o", engine)
        self.assertTrue((self.folder / "gamemaker/a & 英雄_____x____strip4.png").exists())
        plist = plistlib.loads((self.folder / "cocos/a & 英雄.plist").read_bytes())
        self.assertEqual(plist["metadata"]["textureFileName"], "a & 英雄.png")
        self.assertIn(r'"name": &"../\"x\"\n<",', (self.folder / "godot/a & 英雄.tres").read_text(encoding="utf-8"))
