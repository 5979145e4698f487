"""Sheets, sequences, GIF and WebP, as another program decodes them."""

import json
import plistlib

import numpy as np

from support import ROOT, CliTest, solid, speckles

KNIGHT = ROOT / "demo/art/knight.png"
SCROLL = ("--set", "flow.amount=1", "--filter", "nearest", "--set")


class Baking(CliTest):
    def setUp(self):
        super().setUp()
        self.picture = speckles(12, 10)
        self.write("a.png", self.picture)

    def test_gif_delays_keep_the_total(self):
        self.run_cli("render", "a.png", "--play", "die", "--duration", 1, "-o", "a.gif")
        _, delays = self.read_animation("a.gif")
        self.assertEqual((len(delays), set(delays), sum(delays)), (30, {30, 40}, 1000))

    def test_a_gif_too_fast_for_viewers_is_slowed_and_says_so(self):
        done = self.run_cli("render", "a.png", "--play", "die", "--duration", 1, "--fps", 60,
                            "-o", "a.gif")
        _, delays = self.read_animation("a.gif")
        self.assertEqual((min(delays), sum(delays)), (20, 1000))
        self.assertIn("at most 50 frames a second", done.stderr)

    def test_a_dissolve_leaves_no_trail_and_ends_empty(self):
        words = (KNIGHT, "--play", "die", "--fps", 5, "--scale", 0.5)
        self.run_cli("render", *words, "-o", "die.gif")
        shown = [frame[..., 3] > 0 for frame in self.read_animation("die.gif")[0]]
        truth = self.frames(*words)
        self.assertEqual(len(shown), 11)
        for before, now, true in zip(shown, shown[1:], truth[1:]):
            self.assertFalse((now & ~before).any())
            self.assertFalse((now & (true[..., 3] == 0)).any())
            self.assertTrue(now[true[..., 3] == 255].all())
        self.assertTrue(shown[0].any() and not shown[-1].any())

    def test_a_gif_of_few_colours_is_exact_over_any_background(self):
        for background in ("#0000", "#123"):
            words = ("a.png", *SCROLL, "flow.velocity=1,0", "--fps", 4, "--padding", 3,
                     "--background", background)
            self.run_cli("render", *words, "-o", "a.gif")
            self.assert_looks_like(self.read_animation("a.gif")[0], self.frames(*words))

    def test_a_gif_palette_beats_a_fixed_one_on_a_gradient(self):
        y, x = np.mgrid[0:64, 0:64] * 4
        gradient = np.dstack([x, y, (x + y) // 2, np.full_like(x, 255)])
        self.run_cli("render", self.write("g.png", gradient), "-o", "g.gif")
        error = (self.read("g.gif") - gradient)[..., :3]
        # The best 16x16 grid of colours is off by 4.5 rms; dithering may add half as much.
        self.assertLess(np.sqrt((error ** 2).mean()), 6.7)

    def test_a_translucent_gif_keeps_its_coverage(self):
        self.write("ghost.png", solid(32, 32, (255, 255, 255, 100)))
        done = self.run_cli("render", "ghost.png", "-o", "ghost.gif")
        self.assertAlmostEqual(self.read("ghost.gif")[..., 3].mean(), 100, delta=12)
        self.assertIn("--background", done.stderr)

    def test_webp_is_lossless_with_soft_alpha(self):
        words = ("a.png", "--play", "hit", "--play", "die:0.4@0.3", "--padding", 3)
        self.run_cli("render", *words, "-o", "a.webp")
        frames, delays = self.read_animation("a.webp")
        self.assert_looks_like(frames, self.frames(*words))
        self.assertEqual((len(delays), set(delays), sum(delays[:21])), (22, {33, 34}, 700))

    def test_a_webp_too_fast_for_browsers_is_slowed_and_says_so(self):
        done = self.run_cli("render", "a.png", "--play", "hit", "--duration", 0.2, "--fps", 120,
                            "-o", "a.webp")
        _, delays = self.read_animation("a.webp")
        self.assertEqual((min(delays), sum(delays)), (11, 200))
        self.assertIn("at most 90 frames a second", done.stderr)

    def test_a_sheet_holds_its_frames_and_loads_back(self):
        words = ("a.png", "--play", "die:0.4")
        self.run_cli("render", *words, "--plist", "-o", "out/a & b.png")
        truth = self.frames(*words)
        sheet = self.read("out/a & b.png")
        descriptor = json.loads((self.folder / "out/a & b.json").read_text())
        boxes = [entry["frame"] for entry in descriptor["frames"]]
        self.assert_looks_like([sheet[b["y"]:b["y"] + b["h"], b["x"]:b["x"] + b["w"]] for b in boxes],
                               truth)
        self.assertEqual(sum(entry["duration"] for entry in descriptor["frames"]), 433)
        self.assertEqual(descriptor["meta"]["size"], {"w": len(sheet[0]), "h": len(sheet)})
        plist = plistlib.loads((self.folder / "out/a & b.plist").read_bytes())
        self.assertEqual(plist["metadata"]["textureFileName"], "a & b.png")
        self.assertEqual([entry["textureRect"] for entry in plist["frames"].values()],
                         ["{{%(x)d,%(y)d},{%(w)d,%(h)d}}" % box for box in boxes])
        self.assert_looks_like(self.frames("out/a & b.json"), truth, within=1)
        self.assert_looks_like(self.frames("out/a & b.plist", "--animation-fps", 30), truth, within=1)

    def test_cells_grow_to_fit_and_the_pivot_stays_on_the_body(self):
        self.write("swell.fx.toml", """
            [clips.swell]
            hold = true
            outline.amount = 1
            outline.width = { from = 0, to = 3, duration = 0.1 }""")
        self.write("feet.json", {"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 12, "h": 10},
                                                  "pivot": {"x": 0.25, "y": 1}}},
                                 "meta": {"image": "a.png"}})
        self.run_cli("render", "feet.json", "--material", "swell.fx.toml", "--play", "swell",
                     "--columns", 4, "-o", "s.png")
        self.assertEqual(self.read("s.png").shape[:2], (16, 4 * 18))
        pivot = json.loads((self.folder / "s.json").read_text())["frames"][0]["pivot"]
        np.testing.assert_allclose([pivot["x"] * 18, pivot["y"] * 16], [3 + 3, 3 + 10], atol=1e-3)

    def test_a_cell_holds_an_outline_that_is_stretched(self):
        self.write("box.png", solid(14, 20, (255, 0, 0, 255)))
        alpha = self.still("box.png", "--filter", "nearest", "--set", "outline.amount=1", "outline.width=2",
                           "outline.corners=square", "squash.amount=1", "squash.height=1", "squash.scale=2")[..., 3]
        self.assertEqual((alpha == 255).sum(), 2 * (14 + 4) * 2 * (20 + 4))

    def test_an_endless_motion_gives_one_seamless_loop(self):
        # 12 texels in 2 s across and 10 in 3 s down meet again after 6 s.
        frames = self.frames("a.png", *SCROLL, "flow.velocity=0.5,0.33333333", "--fps", 0.6666667)
        self.assertEqual(len(frames), 4)
        self.assert_looks_like(frames, [np.roll(self.picture, (5 * i, 9 * i), (0, 1))
                                        for i in range(4)], within=1)

    def test_a_loop_closes_on_a_whole_frame(self):
        frames = self.frames("a.png", *SCROLL, "flow.velocity=0.123,0", "--fps", 0.5)
        self.assert_looks_like(frames, [np.roll(self.picture, 3 * i, 1) for i in range(4)], within=1)

    def test_frames_left_from_a_longer_render_are_pointed_out(self):
        self.write("out/07.png", self.picture)
        done = self.run_cli("render", "a.png", "--play", "hit", "-o", "out/%02d.png")
        self.assertIn("out/07.png: it is left from before", done.stderr)
        self.assertEqual(len(list((self.folder / "out").iterdir())), 8)

    def test_a_png_of_what_does_not_move_is_a_still(self):
        self.run_cli("render", "a.png", "--set", "flash.amount=0", "-o", "b.PNG")
        self.assert_looks_like(self.read("b.PNG"), self.picture)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a.png", "b.PNG"])
