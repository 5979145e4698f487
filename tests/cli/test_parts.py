"""Actors of many parts, and blend modes, in scenes."""

import json

import numpy as np

from support import CliTest, solid, speckles

RED, BLUE, GREEN = (255, 0, 0, 255), (0, 0, 255, 255), (0, 255, 0, 255)
WHITE, CLEAR = (255, 255, 255, 255), (0, 0, 0, 0)


def part(keys):
    return f"[[actors.parts]]\n{keys}\n"


def blob():
    """48x32: a ring whose colours have no symmetry, so that a part out of place shows."""
    y, x = np.mgrid[0:32, 0:48] + 0.5
    away = np.hypot((x - 24) / 22, (y - 16) / 14)
    alpha = np.clip((1 - away) * 8, 0, 1) * np.clip((away - 0.2) * 8, 0, 1)
    return np.dstack([40 + 4 * x, 30 + 6 * y, 220 - 3 * x, 255 * alpha]).round()


class Parts(CliTest):
    def cut_in_six(self, picture):
        """Six files, each stored another way, and the parts that put them together again."""
        ways = [(lambda p: p, ""), (np.rot90, "rotation = 90"), (np.fliplr, "flip_x = true"),
                (np.flipud, "flip_y = true"), (lambda p: np.rot90(p, 2), "rotation = 180"),
                (lambda p: np.fliplr(np.rot90(p)), "rotation = 90\nflip_x = true")]
        text = ""
        for index, (store, keys) in enumerate(ways):
            x, y = index % 3 * 16, index // 3 * 16
            name = self.write(f"{index}.png", store(picture[y:y + 16, x:x + 16]))
            text += part(f'sprite = "{name}"\nposition = [{x + 8}, {y + 8}]\n{keys}')
        return text

    def test_a_picture_cut_in_six_looks_like_the_uncut_sprite(self):
        self.write("whole.png", blob())
        parts = self.cut_in_six(blob())
        clips = ("hit", "burn", "select", "spawn", "teleport", "die")
        plays = ["", *(f'play = {{ clip = "{clip}", length = 0.4 }}' for clip in clips)]
        plays[-1] += "\nflip_x = true\nrotation = 90\nscale = 1.5"

        def row(look):
            return self.still(self.scene(f"size = [{96 * len(plays)}, 96]\n" + "".join(
                f"[[actors]]\nposition = [{48 + 96 * i}, 48]\nseed = 3\n{play}\n{look}\n"
                for i, play in enumerate(plays))), "--background", "#203040", time=0.17)

        uncut = row('sprite = "whole.png"')
        for index in range(1, len(plays)):
            self.assertGreater(np.abs(uncut[:, 96 * index:][:, :96] - uncut[:, :96]).max(), 20)
        self.assert_looks_like(row(parts), uncut, within=2)

    def test_two_parts_have_one_outline(self):
        picture = self.still(self.scene(
            "size = [40, 24]\n[[actors]]\nposition = [20, 12]\n"
            'set = { outline.amount = 1, outline.width = 2, outline.corners = "square" }\n'
            + part('rect = [16, 16]\ntint = "#f00"\nposition = [-100, 7]')
            + part('rect = [16, 16]\ntint = "#00f"\nposition = [-84, 7]')))
        expected = solid(40, 24, CLEAR)
        expected[2:22, 2:38], expected[4:20, 4:20], expected[4:20, 20:36] = WHITE, RED, BLUE
        self.assert_looks_like(picture, expected, within=1)

    def test_no_part_shows_through_another_in_a_fade(self):
        picture = self.still(self.scene(
            'size = [3, 1]\nbackground = "#000"\n[[actors]]\nposition = [1.5, 0.5]\nopacity = 0.5\n'
            + part('rect = [2, 1]\ntint = "#f00"\nposition = [1, 0.5]')
            + part('rect = [2, 1]\ntint = "#00f"\nposition = [2, 0.5]')))
        self.assert_looks_like(picture, [[(128, 0, 0, 255), (0, 0, 128, 255), (0, 0, 128, 255)]], 1)

    def test_size_is_the_frame_that_the_pivot_is_in(self):
        picture = self.still(self.scene(
            "size = [8, 1]\n[[actors]]\nsize = [6, 1]\npivot = [1, 0]\nposition = [8, 0]\n"
            + part("rect = [1, 1]\nposition = [0.5, 0.5]")))
        self.assert_looks_like(picture, [[WHITE if x == 2 else CLEAR for x in range(8)]])

    def test_parts_animate_and_pixel_art_stays_crisp(self):
        body = speckles(2, 2)
        self.write("body.png", body)
        self.write("hat.png", np.hstack([solid(2, 1, color) for color in (RED, GREEN, BLUE)]))
        frames = self.frames(self.scene(
            "size = [2, 3]\npixel_art = true\n[[actors]]\nposition = [1, 1.5]\n"
            + part('sprite = "body.png"\nposition = [1, 2]')
            + part('sprite = "hat.png"\ngrid = [2, 1]\nposition = [1, 0.5]')),
            "--fps", 10, "--scale", 3)
        self.assertEqual(len(frames), 3)
        for frame, hat in zip(frames, (RED, GREEN, BLUE)):
            expected = np.vstack([solid(2, 1, hat), body]).repeat(3, 0).repeat(3, 1)
            self.assert_looks_like(frame, expected)

    def test_a_burning_crowd_is_one_draw(self):
        self.write("dot.png", solid(4, 4, RED))
        actor = ('[[actors]]\nplay = "burn"\n' + part('sprite = "dot.png"')
                 + part('sprite = "dot.png"\nposition = [4, 0]'))
        done = self.run_cli("render", self.scene("size = [8, 8]\n" + 50 * actor), "--time", 0.5,
                            "--stats", "-o", "crowd.png")
        self.assertEqual(json.loads(done.stdout)["draw_calls"], 1)

    def test_blend_modes_of_actors_and_of_parts(self):
        self.write("two.png", np.array([[(100, 50, 0, 255), (200, 200, 200, 0)]]))
        grey = (100, 100, 100, 255)
        rows = {"add": (200, 150, 100, 255), "multiply": (39, 20, 0, 255),
                "screen": (161, 130, 100, 255), "normal": (100, 50, 0, 255)}
        text = 'size = [6, 4]\nbackground = "#646464"\n'
        for y, blend in enumerate(rows):
            picture = 'sprite = "two.png"\n'
            mode = f'blend = "{blend}"\n'
            text += f"[[actors]]\nposition = [1, {y + 0.5}]\n{mode}{picture}"
            text += f"[[actors]]\nposition = [3, {y + 0.5}]\n{mode}" + part(picture + "position = [1, 0.5]")
            text += f"[[actors]]\nposition = [5, {y + 0.5}]\n" + part(picture + mode + "position = [1, 0.5]")
        self.assert_looks_like(self.still(self.scene(text)),
                               [[color, grey] * 3 for color in rows.values()], within=1)

    def test_faults_are_named_at_their_line(self):
        square = "rect = [2, 2]\n"
        for text, line, phrase in (
                (square + part(square), 3, "Give it to one of its"),
                (square + "size = [4, 4]", 4, "has none"),
                (square + 'blend = "ad"', 4, "add"),
                ("parts = []", 3, "[[actors.parts]]"),
                ("[actors.parts]\n" + square, 3, "[[actors.parts]]"),
                (part("position = [1, 1]"), 3, "a part needs"),
                (part(square + 'play = "hit"'), 5, "above the actor's first"),
                (part(square + "postion = [1, 1]"), 5, "position"),
                (part('sprite = "gone.png"'), 4, "gone.png"),
                (part(square + "scale = 1e9"), 3, "16,384"),
                (part(square + "position = [-9000, 0]") + part(square + "position = [9000, 0]"),
                 3, "18002x2"),
                (part(square) * 4097, 3, "4,096")):
            with self.subTest(text[:60]):
                scene = self.scene(f"size = [4, 4]\n[[actors]]\n{text}\n")
                self.refuses(["check", scene], f"{scene}:{line}", phrase)

    def test_a_fault_in_an_idle_effect_is_reported(self):
        self.write("bad.glsl", '/* actorfx\ntargets = ["sprite", "mesh"]\n*/\n'
                   "void on_color(inout Pixel p) {\n  fx_paint(p, missing, amount);\n}\n")
        self.write("bad.fx.toml", '[effects.bad]\nsource = "bad.glsl"\namount = 0\n')
        actor = '[[actors]]\nmaterial = "bad.fx.toml"\n'
        for text in (actor + part("rect = [2, 2]"),
                     "camera = { position = [2, 2, 4] }\n" + actor + 'shape = "cube"'):
            scene = self.scene("size = [4, 4]\n" + text)
            self.refuses(["render", scene, "-o", "out.png"], "bad.glsl:5", "missing")
            self.refuses(["check", scene], "bad.glsl:5", "missing")
