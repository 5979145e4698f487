import json

import numpy as np

from support import ROOT, SAMPLES, CliTest, encode, needs_samples

TOADSTOOL = ROOT / "demo" / "art" / "toadstool.glb"
CUBE = """size = [48, 48]
camera = { position = [0, 0, 4] }
{}
[[actors]]
shape = "cube"
"""
RISE = """/* actorfx
targets = ["mesh"]
pieces = { count = 2000, travel = [0, "size.y", 0, 0] }
*/
void on_piece(inout Piece q) {
  q.position.y -= 0.95;
  q.right = vec2(0.02, 0.0);
  q.down = vec2(0.0, 0.02);
  q.color = vec4(0.0, 0.0, 1.0, 1.0);
}
"""


class Meshes(CliTest):
    def cube(self, settings="", actor=""):
        return self.scene(CUBE.replace("{}", settings) + actor)

    def test_a_lone_model_fills_its_picture_in_every_pose_and_ends_gone(self):
        frames = self.frames(TOADSTOOL, "--animation", "walk", "--play", "die:0.5", "--fps", 8, "--size", "48x64")
        self.assertEqual(len(frames), 5)
        self.assertEqual(frames[0].shape, (64, 48, 4))
        solid = frames[0][..., 3] == 255
        self.assertGreater(solid.any(axis=0).sum(), 48 * 0.7)
        rows = np.flatnonzero(solid.any(axis=1))
        red, green = frames[0][rows[0] + 14, 24, :2]
        self.assertGreater(red, 1.5 * green, "the red cap is on top")
        for frame in frames:
            self.assertEqual(frame[..., 3].sum(), frame[1:-1, 1:-1, 3].sum())
        self.assertEqual(frames[-1][..., 3].max(), 0)

    def test_a_part_is_hidden_from_the_command_line_and_in_a_scene(self):
        corners = np.array([[-1, -1, 0], [1, -1, 0], [0, 1, 0]], "f4")
        self.write("a.bin", corners.tobytes())
        def model(name, *nodes):
            return self.write(name, {
                "asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": 36}],
                "bufferViews": [{"buffer": 0, "byteLength": 36}], "nodes": [{"mesh": 0} | node for node in nodes],
                "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})
        model("bare.gltf", {"name": "Body"})
        model("armed.gltf", {"name": "Body"}, {"name": "2H_Sword", "translation": [1, 0, 1]},
              {"name": "Shield", "translation": [-1, 0, 1]})
        self.assert_looks_like(self.still("--hide", "*sword,Shield", "armed.gltf", "--size", "32x32"),
                               self.still("bare.gltf", "--size", "32x32"))
        scene = "size = [32, 32]\ncamera = { position = [0, 0, 6] }\n[[actors]]\n"
        self.assert_looks_like(self.still(self.scene(scene + "model = 'armed.gltf'\nhide = ['2H*', 'Shield']")),
                               self.still(self.scene(scene + "model = 'bare.gltf'")))
        self.refuses(["render", "armed.gltf", "--hide", "Axe", "-o", "out.png"], '"Axe"', '"2H_Sword", "Shield"')

    def test_parts_are_one_actor_with_one_front(self):
        parts = """size = [48, 48]
camera = { position = [0, 0, 8] }
[[actors]]
set = { "wipe.amount" = 0.55 }
[[actors.parts]]
shape = "cube"
position = [-1, 0, 0]
[[actors.parts]]
shape = "cube"
position = [1, 0, 0]
"""
        alpha = self.still(self.scene(parts))[..., 3]
        self.assertEqual(alpha[:, :24].max(), 0)
        self.assertEqual(alpha[24, 30:36].min(), 255)

    def test_a_lone_model_leaves_room_for_its_pieces(self):
        self.write("rise.glsl", RISE)
        self.write("rise.fx.toml", 'effects.rise = { source = "rise.glsl", amount = 1 }')
        picture = self.still(TOADSTOOL, "--material", "rise.fx.toml", "--size", "64x64")
        blue = (picture[..., 2] > 200) & (picture[..., 0] < 50) & (picture[..., 3] > 0)
        self.assertGreater(blue[:24].sum(), 100)
        self.assertEqual(picture[0, :, 3].max(), 0)

    def test_an_animation_gives_one_loop_or_holds_its_end(self):
        words = (TOADSTOOL, "--fps", 4, "--size", "24x24", "--animation")
        loop, once = self.frames(*words, "walk"), self.frames(*words, "walk:once")
        self.assertEqual((len(loop), len(once)), (3, 4))
        self.assertFalse(np.array_equal(loop[0], loop[1]))
        self.assert_looks_like(once[3], once[0])

    def test_tone_mapping_keeps_a_colour_and_edges_are_smooth(self):
        picture = self.still(self.cube(actor="rotation = [0, 0, 10]"), "--set", "flash.amount=1",
                             "--set", "flash.color=#4080c0")
        alpha = picture[..., 3]
        self.assertLessEqual(np.abs(picture[alpha > 0][:, :3] - [0x40, 0x80, 0xC0]).max(), 1)
        self.assertGreaterEqual(len(np.unique(alpha)), 7)
        # The near face, 3.5 away, under a field of view of 40 degrees.
        side = 24 / (3.5 * np.tan(np.radians(20)))
        self.assertAlmostEqual(alpha.sum() / 255, side**2, delta=3)

    def test_bloom_spreads_only_light_beyond_white(self):
        def beside(bloom, red):
            scene = self.cube(f'background = "#000"\nbloom = {bloom}',
                              f"set = {{ flash.amount = 1, flash.color = [{red}, 0, 0] }}")
            return self.still(scene)[24, 12]

        self.assertEqual(list(beside("true", 1)), [0, 0, 0, 255])
        self.assertEqual(list(beside("false", 8)), [0, 0, 0, 255])
        glow = beside("true", 8)
        self.assertGreater(glow[0], 40)
        self.assertEqual(glow[2], 0)

    def test_a_shadow_on_the_ground_goes_with_its_actor(self):
        scene = self.scene("""size = [48, 48]
            camera = { position = [0, 8, 0] }
            light = { direction = [1, -1, 0], ambient = "#000" }
            ground = "#fff"
            [[actors]]
            shape = "cube"
            position = [0, 1.5, 0]
            play = ["die"]""")
        self.assertEqual(list(self.still(scene)[24, 36]), [0, 0, 0, 255])
        facing = 0.5**0.5
        daylight = encode(np.array([0.7, 0.66, 0.58]) * facing * (1.5 - 0.5 * facing**2))
        self.assert_looks_like(self.still(scene, time=2), np.full((48, 48, 4), [*daylight, 255]), within=1)

    def test_a_crowd_is_one_draw_and_one_for_its_shadows(self):
        crowd = "".join(f'[[actors]]\nshape = "cube"\nposition = [{i}, 0, -9]\n' for i in range(50))
        done = self.run_cli("render", self.cube(actor=crowd), "--play", "die", "--time", 1, "--stats", "-o", "a.png")
        stats = json.loads(done.stdout)
        self.assertEqual((stats["actors"], stats["draw_calls"]), (51, 2))

    def test_the_stage_keeps_its_props_and_dims_its_middle_row(self):
        picture = self.still(ROOT / "demo" / "stage.scene.toml", "--scale", 0.1, "--play", "die", time=2)
        bright, dim, coloured = picture[[14, 27, 42], 40, :3]
        self.assertGreater(bright.min(), 2 * dim.max())
        self.assertGreater(coloured[0], coloured[1] + 20)

    def test_an_effect_for_sprites_draws_a_warning(self):
        done = self.run_cli("render", self.cube(), "--set", "shadow.amount=1", "-o", "a.png")
        self.assertIn('"shadow" does not apply to meshes', done.stderr)

    def test_a_lone_model_has_room_for_a_wide_outline_or_wave(self):
        for effect, setting in (("outline", "width=12"), ("wave", "strength=0.3")):
            alpha = self.still(TOADSTOOL, "--size", "64x64", "--set", f"{effect}.amount=1", f"{effect}.{setting}")[..., 3]
            self.assertGreater(alpha.sum(), 255 * 300)
            self.assertEqual(alpha.sum(), alpha[1:-1, 1:-1].sum(), effect)

    def test_fronts_of_presets_run_the_same_way_as_on_a_sprite(self):
        for preset, time, top_shows in (("spawn", 0.25, False), ("digitize", 0.9, False), ("burn", 0.9, True)):
            alpha = self.still(self.cube(), "--play", preset, time=time)[..., 3]
            self.assertEqual(alpha[:24].sum() > alpha[24:].sum(), top_shows, preset)
            self.assertGreater(alpha.sum(), 0, preset)

    def test_mistakes_are_named(self):
        self.refuses(["render", TOADSTOOL, "--frame", "3", "-o", "a.png"], "toadstool.glb: ", "for sprites")
        self.refuses(["render", TOADSTOOL, "--animation", "Walk", "-o", "a.png"], "toadstool.glb", "walk")
        self.refuses(["render", self.write("cut.GLB", TOADSTOOL.read_bytes()[:9000]), "-o", "a.png"], "cut.GLB", "cut short")
        for settings, actor, phrase in (("", 'model = "a.glb"', "either a model or a shape"),
                                        ("light = { direction = [0, 0, 0] }", "", "no direction"),
                                        ("light = { shadow = true }", "", "shadows"),
                                        ("[lights.dim]", 'light = "din"', "dim")):
            self.refuses(["render", self.cube(settings, actor), "-o", "a.png"], "test.scene.toml:", phrase)

    @needs_samples
    def test_every_sample_shows(self):
        models = sorted(SAMPLES.glob("gltf/*/*.gl*"))
        self.assertTrue(models)
        for model in models:
            picture = self.still(model, "--size", "32x32")
            self.assertGreater((picture[..., 3] == 255).mean(), 0.1, model)
