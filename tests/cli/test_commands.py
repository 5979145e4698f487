"""noise, effects and check, and files as editors save them."""

import json

import numpy as np
from PIL import Image

from support import ROOT, CliTest, solid, speckles

EFFECT = """/* actorfx
help = "Paints the actor."
[params]
color = { type = "color", default = "#00ff00", help = "The paint." }
*/
void on_color(inout Pixel p) {
  fx_paint(p, color.rgb, amount);
}
"""


class Commands(CliTest):
    def test_noise_is_grey_even_and_tiling(self):
        made = []
        for kind, seed in (("perlin", 1), ("perlin", 2), ("simplex", 1), ("voronoi", 1), ("value", 1)):
            self.run_cli("noise", "--kind", kind, "--size", 64, "--cells", 3, "--octaves", 2,
                         "--seed", seed, "-o", "n.png")
            with Image.open(self.folder / "n.png") as image:
                self.assertEqual((image.mode, image.size), ("L", (64, 64)))
                noise = np.asarray(image).astype(int)
            self.assertAlmostEqual((noise < 0.4 * 255).mean(), 0.4, delta=0.01)
            steps = np.abs(noise - np.roll(noise, 1, 1)).mean(0)
            self.assertLess(steps[0], 1.5 * steps[1:].max())
            made.append(noise.tobytes())
        self.assertEqual(len(set(made)), 5)

    def test_effects_lists_every_file_with_its_declaration(self):
        listed = json.loads(self.run_cli("effects", "--json").stdout)
        names = lambda folder: sorted(path.name.split(".")[0] for path in (ROOT / folder).iterdir())
        self.assertEqual([effect["name"] for effect in listed["effects"]], names("effects"))
        self.assertEqual([preset["name"] for preset in listed["presets"]], names("presets"))
        dissolve = next(effect for effect in listed["effects"] if effect["name"] == "dissolve")
        width = next(param for param in dissolve["params"] if param["name"] == "edge_width")
        self.assertEqual((width["default"], width["min"], width["max"]), ({"numbers": [0.1]}, 0, 1))
        self.assertEqual(dissolve["blends"], 'mode == "soft"')
        overview = self.run_cli("effects").stdout
        for name in names("effects") + names("presets"):
            self.assertIn(f"  {name} ", overview)

    def test_the_help_of_each_command_has_an_example_of_it(self):
        for command in ("render", "bake", "noise", "effects", "check", "export cocos", "export glsl"):
            self.assertIn(f"For example: actorfx {command} ", self.run_cli(*command.split(), "--help").stdout)

    def test_effects_shows_one_entry(self):
        self.assertIn("dissolve.edge_color=#ff8000 ", self.run_cli("effects", "dissolve").stdout)
        self.assertEqual(self.run_cli("effects", "hit").stdout, (ROOT / "presets/hit.fx.toml").read_text())
        self.assertIn("paint.color=#00ff00 ", self.run_cli("effects", self.write("paint.glsl", EFFECT)).stdout)
        self.refuses(["effects", "disolve"], 'Did you mean "dissolve"')

    def test_check_warns_at_the_line_and_still_passes(self):
        self.write("thin.fx.toml", "[effects.dissolve]\n\nedge_width = 0.001\n")
        done = self.run_cli("check", "thin.fx.toml")
        self.assertRegex(done.stderr, r"warning: thin.fx.toml:3: .*aliases")

    def test_an_effect_whose_reach_is_0_still_draws_the_body(self):
        body = speckles(8, 8)
        self.write("body.png", body)
        self.write("m.fx.toml", """per_actor = ["shadow.softness"]
            effects.shadow = { amount = 1, softness = 0 }
            effects.outline = { amount = 1, width = 0 }
            effects.glow = { amount = 1, reach = 0 }""")
        self.assert_looks_like(self.still("body.png", "--material", "m.fx.toml", "--padding", 0), body, within=1)

    def test_check_goes_through_every_kind_of_file(self):
        self.write("a.png", speckles(4, 4))
        atlas = lambda width: {"frames": {"f": {"frame": {"x": 0, "y": 0, "w": width, "h": 4}}},
                               "meta": {"image": "a.png"}}
        good = ["a.png", self.write("good.fx.toml", 'use = ["hit"]'), self.write("good.glsl", EFFECT),
                self.write("good.json", atlas(4)),
                self.write("good.toml", 'size = [4, 4]\n[[actors]]\nsprite = "a.png"')]
        broken_on_meshes = EFFECT.replace("[params]", 'targets = ["sprite", "mesh"]\n[params]').replace(
            "amount);", 'amount);\n#if target == "mesh"\nnothing();\n#endif')
        bad = {
            self.write("bad.fx.toml", "\n[effects.flash]\ncolour = 1"): 'bad.fx.toml:3: .*"color"',
            self.write("bad.glsl", EFFECT.replace("color.rgb", "nothing")): "bad.glsl:7: .*nothing",
            self.write("mesh.glsl", broken_on_meshes): "mesh.glsl:10: ",
            self.write("bad.json", atlas(5)): 'bad.json: .*"f" lies outside',
            self.write("bad.scene.toml", 'size = [4, 4]\n[[actors]]\nsprite = "b.png"'):
                "bad.scene.toml:3: b.png: ",
        }
        done = self.run_cli("check", *bad, *good, status=1)
        self.assertEqual(done.stdout.splitlines(), [f"{name}: ok" for name in good])
        for pattern in bad.values():
            self.assertRegex(done.stderr, "error: " + pattern)

    def test_files_as_windows_saves_them(self):
        saved = lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
        self.write("美术 资源/图.PNG", solid(4, 2, (0, 0, 255, 255)))
        self.write("美术 资源/图.JSON", saved("""{"meta": {"image": "图.PNG"},
            "frames": {"左": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}}"""))
        self.write("美术 资源/图.PLIST", """<?xml version="1.0" encoding="UTF-16"?><plist><dict>
            <key>frames</key><dict><key>右.png</key><dict>
              <key>frame</key><string>{{2, 0}, {2, 2}}</string>
              <key>offset</key><string>{0, 0}</string>
              <key>sourceSize</key><string>{2, 2}</string></dict></dict>
            <key>metadata</key><dict><key>format</key><integer>2</integer>
              <key>textureFileName</key><string>图.PNG</string></dict></dict></plist>""".encode("utf-16"))
        self.write("美术 资源/Paint.GLSL", saved(EFFECT))
        self.write("美术 资源/英雄.FX.TOML", saved('[effects.paint]\nsource = "Paint.GLSL"\namount = 1\n'))
        scene = self.write("场景.SCENE.TOML", saved("""size = [4, 2]
            [[actors]]
            sprite = '美术 资源\\图.JSON'
            frame = "左"
            material = '美术 资源\\英雄.FX.TOML'
            position = [1, 1]
            [[actors]]
            sprite = '美术 资源\\图.PLIST'
            frame = "右"
            position = [3, 1]"""))
        self.assert_looks_like(self.still(scene), [[(0, 255, 0, 255)] * 2 + [(0, 0, 255, 255)] * 2] * 2)
