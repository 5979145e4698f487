"""The files of tests/fixtures/format2 never change: every later release must draw them like this."""

import numpy as np

from support import ROOT, CliTest, solid

FOLDER = ROOT / "tests" / "fixtures" / "format2"
WHITE, RED, GREEN, BLUE = np.array([(1, 1, 1), (1, 0, 0), (0, 1, 0), (0, 0, 1)], float)


def mix(start, end, share):
    return start + (end - start) * share


class ReleasedFiles(CliTest):
    def assert_shows(self, scene, colors):
        expected = np.dstack([colors, np.ones(colors.shape[:2])]) * 255
        self.assert_looks_like(self.still(FOLDER / scene, time=1), expected.round(), within=1)

    def test_the_scene_of_sprites(self):
        grey, tint = np.full(3, 0.5), np.array([0.25, 0.5, 0])
        expected = solid(80, 8, 0.5)[..., :3]
        cut, added, multiplied, screened, parts, wiped, backwards, fading, revealed, beaded = (
            expected[2:6, left:left + 4] for left in range(2, 80, 8))
        cut[:] = GREEN
        added[:] = grey + tint
        multiplied[:] = grey * tint
        screened[:] = 1 - (1 - grey) * (1 - tint)
        parts[:, :2], parts[:, 2:] = mix(grey, RED, 0.5), mix(grey, BLUE, 0.5)
        # A quarter is gone from the world's left, although the actor is flipped.
        wiped[:, 1:] = WHITE
        backwards[:] = mix(WHITE, GREEN, 1 - 1 / 4)
        fading[:] = mix(WHITE, GREEN, 2 / 4 * (1 - 0.5 / 2))
        revealed[:] = WHITE
        # Both beads follow the flash's colour, and the body hides the top of the first.
        expected[5:7, 74:78] = BLUE
        beaded[:3], beaded[3, :2] = WHITE, WHITE
        self.assert_shows("parade.scene.toml", expected)

    def test_the_scene_of_models(self):
        expected = np.zeros((16, 32, 3))
        # Each part is a square of 2 units. At 90 degrees and a distance of 4, a unit is 2 pixels.
        for x, y, color in ((-5, 0, WHITE), (2, 2, RED), (5, -2, BLUE), (5, 0, BLUE)):
            expected[8 - 2 * (y + 1):8 - 2 * (y - 1), 16 + 2 * (x - 1):16 + 2 * (x + 1)] = color
        self.assert_shows("armoury.scene.toml", expected)

    def test_the_effect_library_compiles(self):
        self.assertEqual(self.run_cli("check", FOLDER / "library.glsl").stderr, "")
