"""Clips that are stopped, played backwards and undone, as scenes and --play ask for them."""

from support import CliTest, speckles

RISE = """
clips.rise = { hold = true, flash.amount = { from = 0, to = 1, duration = 1 } }
clips.lit = { loops = "forever", flash.amount = 1 }
"""


class ClipLife(CliTest):
    def setUp(self):
        super().setUp()
        self.picture = speckles(12, 12)
        self.write("hero.png", self.picture)
        self.write("rise.fx.toml", RISE)

    def dot(self, plays):
        """A black pixel in linear light, so that its level is the flash's amount."""
        return self.scene('size = [1, 1]\nencoding = "linear"\n[[actors]]\nrect = [1, 1]\n'
                          'position = [0.5, 0.5]\ntint = "#000"\nmaterial = "rise.fx.toml"\n'
                          f"play = [{plays}]")

    def assert_amounts(self, plays, amounts):
        """One for each frame of the scene, at four a second."""
        frames = self.frames(self.dot(plays), "--fps", 4)
        self.assert_looks_like([frame[0, 0] for frame in frames],
                               [[255 * amount] * 3 + [255] for amount in amounts], within=1)

    def test_spawn_ends_with_the_whole_actor_after_a_death(self):
        for death in ("die", "teleport"):
            words = ("hero.png", "--padding", 0, "--play", death, "--play", "spawn@2.5")
            self.assertEqual(self.still(*words, time=2.25)[..., 3].max(), 0)
            self.assert_looks_like(self.still(*words, time=3.5), self.picture)

    def test_ice_thaws(self):
        words = ("hero.png", "--padding", 0, "--play", "freeze", "--play", "freeze:2.2:reverse@2")
        self.assert_looks_like(self.still(*words, time=3.6), self.still(*words, time=0.3), within=1)
        self.assertGreater(abs(self.still(*words, time=2) - self.picture).mean(), 20)
        self.assert_looks_like(self.still(*words, time=4.2), self.picture)

    def test_a_scene_lasts_until_a_fade_is_over(self):
        self.assert_amounts('{ clip = "lit", stop = 0.5, fade = 1 }', [1, 1, 1, 0.75, 0.5, 0.25, 0])

    def test_a_scene_lasts_until_a_clip_that_turned_round_is_back(self):
        self.assert_amounts('"rise", { clip = "rise", at = 0.5, reverse = true }',
                            [0, 0.25, 0.5, 0.25, 0])

    def test_a_scene_does_not_wait_for_a_death_that_spawn_cut_short(self):
        frames = self.frames("hero.png", "--play", "die", "--play", "spawn@0.5", "--fps", 4)
        self.assertEqual(len(frames), 7)

    def test_a_stop_that_makes_no_sense_is_refused(self):
        for plays, phrase in (('{ clip = "lit", fade = 1 }', "a fade and no stop"),
                              ('{ clip = "lit", at = 2, stop = 1 }', "stop")):
            self.refuses(["render", self.dot(plays), "-o", "out.png"], "test.scene.toml:8", phrase)
