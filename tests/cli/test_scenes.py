"""What scenes and the options about an actor put into pixels."""

import json

import numpy as np
from PIL import Image

from support import ROOT, CliTest, encode, solid, speckles

WHITE, BLACK, CLEAR = (255, 255, 255, 255), (0, 0, 0, 255), (0, 0, 0, 0)


def dot(x, keys):
    """An actor that fills the pixel at x of a scene one pixel high."""
    return f"[[actors]]\nrect = [1, 1]\nposition = [{x + 0.5}, 0.5]\n{keys}\n"


class Scenes(CliTest):
    def test_a_hit_spares_the_neighbour_exactly(self):
        scene = self.scene('size = [2, 1]\nencoding = "linear"\n'
                           + dot(0, 'tint = [0.08, 0.22, 0.72]\nplay = ["hit"]')
                           + dot(1, "tint = [0.72, 0.16, 0.10]"))
        frames = self.frames(scene, "--fps", 25)
        self.assertEqual(len(frames), 6)
        for index, hit in ((0, WHITE), (2, (161, 175, 226, 255)), (5, (20, 56, 184, 255))):
            self.assert_looks_like(frames[index], [[hit, (184, 41, 26, 255)]])

    def test_a_crowd_with_a_colour_each_is_one_draw(self):
        colors = speckles(200, 1)
        scene = self.scene("size = [200, 1]\n" + "".join(
            dot(x, 'play = "hit"\nset = { flash.color = "#%02x%02x%02x" }' % tuple(color[:3]))
            for x, color in enumerate(colors[0])))
        done = self.run_cli("render", scene, "--time", 0, "--stats", "-o", "crowd.png")
        stats = json.loads(done.stdout)
        self.assertEqual((stats["frames"], stats["actors"], stats["draw_calls"]), (1, 200, 1))
        self.assertTrue(stats["renderer"])
        self.assert_looks_like(self.read("crowd.png"), colors, within=1)

    def test_each_actor_keeps_its_own_time(self):
        self.write("rise.fx.toml", """
            [clips.rise]
            hold = true
            flash.amount = { from = 0, to = 1, duration = 1 }
            [clips.real]
            clock = "real"
            hold = true
            flash.amount = { from = 0, to = 1, duration = 1 }""")
        amounts = {
            'play = ["rise"]': lambda t: t,
            'play = [{ clip = "rise", at = 0.5 }]': lambda t: t - 0.5,
            'play = [{ clip = "rise", at = -0.25 }]': lambda t: t + 0.25,
            'play = [{ clip = "rise", length = 0.5 }]': lambda t: 2 * t,
            'play = [{ clip = "rise", speed = 4 }]': lambda t: 4 * t,
            'play = ["rise"]\ntime_scale = 0.5': lambda t: t / 2,
            'play = ["rise"]\npause = [[1, 1.5], [0.25, 1.25]]': lambda t: min(t, 0.25) + max(t - 1.5, 0),
            'play = ["real"]\npause = [[0, 9]]': lambda t: t,
        }
        scene = self.scene(f'size = [{len(amounts)}, 1]\nencoding = "linear"\n' + "".join(
            dot(x, f'material = "rise.fx.toml"\ntint = "#000"\n{keys}')
            for x, keys in enumerate(amounts)))
        frames = self.frames(scene, "--fps", 4)
        self.assertEqual(len(frames), 10, "the paused clip ends last, at 2.25 s")
        for index, frame in enumerate(frames):
            expected = [255 * np.clip(amount(index / 4), 0, 1) for amount in amounts.values()]
            np.testing.assert_allclose(frame[0, :, 0], expected, atol=1)

    def test_placement(self):
        picture = speckles(4, 2)
        self.write("art/a.png", picture)
        placements = {
            "": picture,
            "flip_x = true": picture[:, ::-1],
            "flip_y = true": picture[::-1],
            "rotation = 90": np.rot90(picture, -1),
            "scale = [2, 3]": picture.repeat(2, 1).repeat(3, 0),
            "opacity = 0.4": picture * [1, 1, 1, 0.4],
        }
        text = f'size = [{10 * len(placements)}, 10]\nfilter = "nearest"\n'
        expected = np.zeros((10, 10 * len(placements), 4))
        for index, (keys, shown) in enumerate(placements.items()):
            text += f'[[actors]]\nsprite = "a.png"\nposition = [{10 * index + 5}, 5]\n{keys}\n'
            top, left = 5 - len(shown) // 2, 10 * index + 5 - len(shown[0]) // 2
            expected[top:top + len(shown), left:left + len(shown[0])] = shown
        self.assert_looks_like(self.still(self.write("art/a.scene.toml", text)), expected, within=1)

    def test_another_texture_makes_another_material(self):
        self.write("dark.png", solid(64, 64, BLACK))
        self.write("light.png", solid(64, 64, WHITE))
        scene = self.scene("size = [3, 1]\n" + "".join(
            dot(x, f'set = {{ dissolve.amount = 0.5, dissolve.noise = "{name}.png" }}')
            for x, name in enumerate(("dark", "dark", "light"))))
        done = self.run_cli("render", scene, "--stats", "-o", "out.png")
        self.assertEqual(json.loads(done.stdout)["draw_calls"], 2)
        self.assert_looks_like(self.read("out.png"), [[CLEAR, CLEAR, WHITE]])

    def test_one_actors_wide_outline_follows_the_shape_all_the_way_out(self):
        self.write("dot.png", np.pad(solid(4, 4, BLACK), ((14, 14), (14, 14), (0, 0))))
        picture = self.still(self.scene("size = [128, 64]\n" + "".join(
            f'[[actors]]\nsprite = "dot.png"\nposition = [{x}, 32]\n'
            f"set = {{ outline.amount = 1, outline.width = {width} }}\n"
            for x, width in ((32, 28), (96, 1)))))
        y, x = np.abs(np.mgrid[0:64, 0:64] - 31.5)
        distance = np.hypot(np.maximum(x - 2, 0), np.maximum(y - 2, 0))
        alpha = picture[:, :64, 3]
        self.assertEqual((alpha[distance < 27].min(), alpha[distance > 29].max()), (255, 0))

    def test_options_replace_the_scenes_keys(self):
        scene = self.scene('size = [1, 1]\nbackground = "#00f"\n'
                           + dot(0, 'set = { flash.color = "#0f0", flash.amount = 1 }'))
        picture = self.still(scene, "--size", "2x1", "--scale", 2, "--background", "#000",
                             "--set", "flash.color=#ff0000")
        self.assert_looks_like(picture, [[(255, 0, 0, 255)] * 2 + [BLACK] * 2] * 2)

    def test_seeds_count_from_the_first_actor(self):
        burning = "rect = [16, 16]\nset = { dissolve.amount = 0.5 }\n"
        picture = self.still(self.scene("size = [48, 16]\n" + "".join(
            f"[[actors]]\n{burning}position = [{8 + 16 * index}, 8]\n{seed}\n"
            for index, seed in enumerate(("", "", "seed = 1")))))
        first, second, third = np.hsplit(picture, 3)
        self.assertGreater(np.abs(first - second).max(), 100)
        self.assert_looks_like(third, second, within=1)


class OneSprite(CliTest):
    def setUp(self):
        super().setUp()
        self.write("black.png", solid(16, 16, BLACK))

    def test_every_alpha_keeps_its_colour(self):
        picture = speckles(256, 4)
        picture[..., 3] = np.arange(256)
        picture[0, 128] = (255, 0, 0, 128)
        baked = self.still(self.write("ramp.png", picture))
        self.assert_looks_like(baked, picture, within=1)
        self.assertEqual(tuple(baked[0, 128]), (255, 0, 0, 128))

    def test_alpha_over_an_opaque_background_stays_opaque(self):
        self.write("red.png", solid(2, 2, (255, 0, 0, 128)))
        self.assert_looks_like(self.still("red.png", "--background", "#0000ff"),
                               solid(2, 2, (128, 0, 127, 255)))

    def test_magnified_edges_have_no_dark_fringe(self):
        self.write("edge.png", np.array([[WHITE, CLEAR]]))
        picture = self.still("edge.png", "--scale", 8, "--background", "#fff")
        self.assert_looks_like(picture, solid(16, 8, WHITE), within=1)

    def test_jpeg_and_webp_inputs(self):
        source = Image.fromarray(speckles(16, 16).astype(np.uint8)).convert("RGB")
        for name, options in (("a.JPG", {"progressive": True}), ("a.webp", {"lossless": True})):
            source.save(self.folder / name, **options)
            self.assert_looks_like(self.still(name), self.read(name), within=1)

    def test_a_retimed_and_delayed_play(self):
        frames = self.frames("--play", "hit:0.4@0.2", "black.png", "--fps", 10)
        np.testing.assert_allclose([frame[0, 0, 0] for frame in frames],
                                   encode([0, 0, 1, 0.75, 0.5, 0.25, 0]), atol=1)

    def test_set_reaches_a_presets_own_instance(self):
        self.write("own.fx.toml", '[effects.blush]\neffect = "flash"\n[clips.shy]\nblush.amount = 1\n'
                                  'loops = "forever"')
        picture = self.still("black.png", "--material", "own.fx.toml", "--play", "shy",
                             "--set", "blush.color=1,0,0")
        self.assert_looks_like(picture, solid(16, 16, (255, 0, 0, 255)))

    def test_a_value_out_of_range_is_clamped_with_a_warning(self):
        done = self.run_cli("render", "black.png", "--set", "flash.amount=1.4", "flash.color=#808080",
                            "-o", "out.png")
        self.assertRegex(done.stderr, "warning: --set: .*amount")
        self.assert_looks_like(self.read("out.png"), solid(16, 16, (128, 128, 128, 255)), within=1)

    def test_the_canvas_grows_by_the_margin_unless_padded(self):
        outlined = ("black.png", "--set", "outline.amount=1", "--set", "outline.width=2")
        picture = self.still(*outlined)
        self.assertEqual(picture.shape[:2], (20, 20))
        self.assert_looks_like(picture[2:18, 2:18], solid(16, 16, BLACK))
        self.assertEqual(picture[10, 0, 3], 255)
        self.assert_looks_like(self.still(*outlined, "--padding", 5)[3:23, 3:23], picture, within=1)
        self.assert_looks_like(self.still(*outlined, "--size", "24x30")[5:25, 2:22], picture, within=1)

    def test_pixel_art_keeps_its_pixels_and_its_colours(self):
        art = ROOT / "demo/art/mage.png"
        frames = self.frames(art, "--pixel-art", "--scale", 3, "--play", "die", "--fps", 4,
                             "--set", "dissolve.edge_ramp=#400000,#ff0000,#ffff00")
        colors = lambda picture: {tuple(p) for p in picture.reshape(-1, 4) if p[3] > 0}
        ramp = {(64, 0, 0, 255), (255, 0, 0, 255), (255, 255, 0, 255)}
        seen = set().union(*map(colors, frames))
        self.assertEqual(seen, colors(self.read(art)) | ramp)
        for frame in frames:
            self.assert_looks_like(frame, frame[::3, ::3].repeat(3, 0).repeat(3, 1))

    def test_debug_views(self):
        noise = speckles(16, 16)
        self.write("noise.png", noise)
        shown = self.still("black.png", "--set", "dissolve.noise=noise.png", "dissolve.amount=0.5",
                           "--view", "noise")
        self.assert_looks_like(shown, noise[..., [0, 0, 0, 3]], within=1)
        uv = self.still("black.png", "--view", "uv")
        np.testing.assert_allclose(uv[3, :, 0], (np.arange(16) + 0.5) * 255 / 16, atol=1)
