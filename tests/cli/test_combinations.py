"""Effects, options and positions that must work together."""

import numpy as np

from support import CliTest, solid, speckles

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)


def cropped(picture):
    rows, columns = np.nonzero(picture[..., 3])
    return picture[rows.min():rows.max() + 1, columns.min():columns.max() + 1]


class Effects(CliTest):
    def test_what_follows_the_body_follows_a_flow(self):
        picture = solid(32, 32, (0, 0, 0, 0))
        picture[8:14, 6:13] = speckles(7, 6)
        self.write("art.png", picture)
        self.write("moved.png", np.roll(picture, (9, 12), axis=(0, 1)))
        flow = ("flow.amount=1", f"flow.offset={12 / 32},{9 / 32}")
        for style in ((), ("--pixel-art",)):
            for effect in (("outline.amount=1",), ("outline.amount=1", "outline.side=inner"), ("rim.amount=1",),
                           ("shadow.amount=1",), ("glow.amount=1", "glow.reach=4")):
                with self.subTest((style, effect)):
                    self.assert_looks_like(self.still("art.png", *style, "--set", *effect, *flow),
                                           self.still("moved.png", *style, "--set", *effect), within=1)

    def test_an_opaque_tile_keeps_its_outline_while_it_flows(self):
        self.write("tile.png", solid(16, 16, BLUE))
        for side in ("outer", "inner"):
            outlined = ("tile.png", "--pixel-art", "--set", "outline.amount=1", f"outline.side={side}")
            self.assert_looks_like(self.still(*outlined, "flow.amount=1", "flow.offset=0.25,0.5"),
                                   self.still(*outlined))

    def test_an_outline_goes_all_round_pixelated_cells(self):
        disc = solid(32, 32, (0, 0, 0, 0))
        disc[np.hypot(*np.ogrid[-15.5:16, -15.5:16]) < 10] = RED
        picture = self.still(self.write("disc.png", disc), "--set", "pixelate.amount=1", "outline.amount=1")
        body = (picture == RED).all(axis=2)
        self.assertGreater(body.sum(), 200)
        for shift in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            self.assertEqual(picture[np.roll(body, shift, axis=(0, 1)), 3].min(), 255)

    def test_a_pixel_art_outline_stays_out_of_a_translucent_body(self):
        ghost = solid(6, 6, (255, 0, 0, 100))
        picture = self.still(self.write("ghost.png", ghost), "--pixel-art", "--set", "outline.amount=1")
        self.assert_looks_like(picture[1:-1, 1:-1], ghost, within=1)

    def test_a_palette_swap_is_filtered_like_art_in_the_new_colours(self):
        choice = np.random.default_rng(1).integers(0, 3, (8, 8))
        rows = np.array([[RED, (20, 90, 200, 255), WHITE], [GREEN, (250, 200, 30, 255), WHITE]])
        self.write("palette.png", rows[:, :2])
        self.write("old.png", rows[0][choice])
        self.write("new.png", rows[1][choice])
        self.assert_looks_like(self.still("old.png", "--scale", 3, "--set", "palette.amount=1", "palette.image=palette.png"),
                               self.still("new.png", "--scale", 3), within=2)

    def test_a_hard_cut_keeps_the_level_that_equals_its_amount(self):
        self.write("body.png", solid(256, 1, RED))
        self.write("levels.png", np.dstack([np.arange(256)] * 3))
        for amount, level in ((0.2, 51), (0.4, 102), (0.6, 153), (0.8, 204)):
            alpha = self.still("body.png", "--set", "dissolve.noise=levels.png", "dissolve.edge_width=0",
                               f"dissolve.amount={amount}")[0, :, 3]
            np.testing.assert_array_equal(alpha, 255 * (np.arange(256) >= level))


class Options(CliTest):
    def test_odd_sized_pixel_art_keeps_every_texel_at_a_whole_position(self):
        art = speckles(13, 19)
        self.write("odd.png", art)
        for keys, expected in (("", art), ("flip_x = true", art[:, ::-1]), ("flip_y = true", art[::-1]),
                               ("rotation = 90", np.rot90(art, -1)), ("scale = 3", art.repeat(3, 0).repeat(3, 1))):
            scene = self.scene(f'size = [64, 64]\npixel_art = true\n[[actors]]\nsprite = "odd.png"\n'
                               f"position = [32, 32]\n{keys}\n")
            with self.subTest(keys):
                self.assert_looks_like(cropped(self.still(scene)), expected)

    def test_an_endless_clip_after_a_finite_one_is_seen(self):
        self.write("a.png", solid(4, 4, RED))
        frames = self.frames("a.png", "--play", "hit", "--play", "select:1@0.5", "--fps", 10)
        self.assertEqual(len(frames), 15)
        self.assertEqual((frames[4][..., 3] > 0).sum(), 16)
        self.assertGreater((frames[14][..., 3] > 0).sum(), 16)

    def test_once_never_lengthens_a_tag(self):
        self.write("a.png", speckles(4, 1))
        self.write("a.json", {
            "frames": [{"filename": str(x), "frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": 100} for x in range(4)],
            "meta": {"image": "a.png", "frameTags": [{"name": "t", "from": 0, "to": 3, "direction": "pingpong", "repeat": "1"}]}})
        self.assertEqual(len(self.frames("a.json", "--animation", "t:once", "--fps", 10)), 4)

    def test_a_sheet_with_a_colon_in_its_name_loads_back(self):
        self.write("a.png", solid(4, 4, RED))
        self.run_cli("render", "a.png", "--play", "hit", "-o", "f/a:b.png")
        self.assert_looks_like(self.still("f/a:b.json", "--frame", 0), solid(4, 4, WHITE))

    def test_what_does_nothing_draws_a_warning(self):
        self.write("a.png", solid(4, 4, RED))
        for words, phrase in ((("--set", "outline.width=3"), "--set outline.amount=1"),
                              (("--play", "burn:0.1", "--set", "dissolve.edge_width=0.3"), '"dissolve" show nothing'),
                              (("--play", "burn:0.1", "--set", "burn.edge_color=#00f"), "edge_ramp"),
                              (("--plist",), "not a sheet"),
                              (("--play", "hit", "--set", "flash.color=#00f", "outline.amount=0", "outline.width=3"), None)):
            warnings = self.run_cli("render", "a.png", *words, "-o", "a.webp").stderr
            with self.subTest(words):
                self.assertIn(phrase, warnings) if phrase else self.assertEqual(warnings, "")

    def test_a_shape_needs_a_camera(self):
        self.refuses(["render", self.scene('size = [4, 4]\n[[actors]]\nshape = "cube"'), "-o", "a.png"],
                     "test.scene.toml:3: ", "camera = ")
