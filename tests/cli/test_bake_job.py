"""`actorfx bake` as a batch job: folders, what is up to date, bad files and Ctrl-C."""

import signal
import subprocess

from baked import GREEN, RED, BakeTest, Sheet
from support import COMMAND, posix_only, solid, speckles


class Job(BakeTest):
    def baked_by(self, *words):
        lines = self.run_cli("bake", *words, "-o", "out").stdout.splitlines()
        return [line.split()[1].rstrip(":") for line in lines if " cell" in line]

    def test_a_folder_gives_a_sheet_for_each_character(self):
        self.write_hero("art/hero")
        self.write("art/bosses/大 王.PNG", solid(4, 4, RED))
        self.write("art/readme.txt", "not art")
        self.write("art/._hero.png", "not art")
        for index in range(3):
            self.write(f"art/bat_fly{index}.png", speckles(4, 4, index))
        done = self.run_cli("bake", "--clip", "hit", "art", "-o", "art/out")
        self.assertEqual([line.split(":")[0] for line in done.stdout.splitlines()],
                         ["[1/3] bat_fly", "[2/3] hero", "[3/3] bosses/大 王", "3 baked, 0 up to date, 0 failed"])
        self.assertEqual(Sheet(self, "art/out/bat_fly").span("bat_fly"), slice(0, 3))
        self.assertEqual(Sheet(self, "art/out/bosses/大 王").size, (4, 4))
        # Its own output is not taken for input.
        for art, out in (("art", "art/out"), ("art/", "art/out/")):
            self.assertIn("0 baked, 3 up to date", self.run_cli("bake", art, "--clip", "hit", "-o", out).stdout)
        self.assertEqual(self.baked_by("art", "--separate")[:3], ["bat_fly0", "bat_fly1", "bat_fly2"])
        self.assertEqual(self.baked_by("art/bat_fly%d.png"), ["bat_fly"])

    def test_only_what_has_changed_is_baked_again(self):
        self.write_hero("art/hero")
        self.write("art/slime.png", solid(4, 4, GREEN))
        self.write("m.fx.toml", "[effects.flash]\namount = 0.5")
        words = ("art", "--material", "m.fx.toml")
        both = ["hero", "slime"]
        self.assertEqual(self.baked_by(*words), both)
        before = self.snapshot()
        self.assertEqual(self.baked_by(*words), [])
        self.assertEqual(self.snapshot(), before)

        self.write("art/hero.png", speckles(48, 10))
        self.assertEqual(self.baked_by(*words), ["hero"])
        self.write("out/slime.json", "{}")
        self.assertEqual(self.baked_by(*words), ["slime"])
        self.write("out/hero.png", (self.folder / "out/hero.png").read_bytes()[:-20])
        self.assertEqual(self.baked_by(*words), ["hero"])
        self.write("m.fx.toml", "[effects.flash]\namount = 0.6")
        self.assertEqual(self.baked_by(*words), both)
        self.assertEqual(self.baked_by(*words, "--trim"), both)
        self.assertEqual(self.baked_by(*words, "--trim", "--force"), both)
        self.assertEqual(self.baked_by(*words, "--trim"), [])

    def test_an_earlier_bakes_strips_go_unless_they_were_edited(self):
        self.write("hero.png", solid(4, 4, RED))
        words = ("hero.png", "--for", "gamemaker", "--clip", "hit", "die", "--frames")
        self.bake(*words, 2)
        self.write("out/hero_die_strip2.png", solid(8, 4, GREEN))
        self.bake(*words, 3)
        self.assertEqual(self.outputs(), ["hero.json", "hero.png", "hero_die_strip2.png", "hero_die_strip3.png",
                                          "hero_hit_strip3.png", "hero_strip1.png"])

    def test_it_carries_on_past_bad_files_and_lists_them_at_the_end(self):
        for name in ("art/a.png", "art/z.png", "more/A.png", "art/locked.png"):
            self.write(name, solid(4, 4, RED))
        self.write("art/broken.png", "not a picture")
        self.write("out/broken.png", "yesterday's work")
        self.write("out/locked.json/file", "a folder is in the way")
        done = self.run_cli("bake", "art", "more", "gone.png", "-o", "out", status=1)
        self.assertEqual(self.outputs(), ["a.json", "a.png", "broken.png", "locked.json/file", "z.json", "z.png"])
        self.assertEqual((self.folder / "out/broken.png").read_text(), "yesterday's work")
        self.assertEqual(done.stdout.splitlines()[-1], "2 baked, 0 up to date, 4 failed")
        errors = done.stderr.splitlines()
        self.assertEqual([line.split(": ")[1] for line in errors], ["art/broken.png", "art/locked.png", "more/A.png", "gone.png"])
        self.assertIn("has the same name", errors[2])

    def test_no_input_is_overwritten(self):
        self.write_hero("art/hero")
        self.write("other/hero.png", solid(4, 4, RED))
        self.write("art/slime.png", solid(4, 4, RED))
        before = self.snapshot()
        self.assertIn("overwritten", self.run_cli("bake", "art/hero.json", "-o", "art", status=1).stderr)
        self.assertIn("overwritten", self.run_cli("bake", "other/hero.png", "art/slime.png", "-o", "art", status=1).stderr)
        self.assertEqual(self.snapshot(), before)

    def test_a_mistake_that_is_not_one_files_is_told_once(self):
        self.write("art/a.png", solid(4, 4, RED))
        self.write("art/b.png", solid(4, 4, RED))
        self.refuses(("bake", "art", "-o", "out", "--clip", "dye"), "--clip", '"die"')
        self.refuses(("bake", "art", "-o", "out", "--material", "gone.fx.toml"), "gone.fx.toml")
        self.refuses(("bake", "art", "-o", "out", "--for", "unreal"), "godot", status=2)
        self.refuses(("bake", "-o", "out", "--clip", "die"), "INPUT", status=2)

    def test_limits(self):
        self.write("a.png", solid(40, 40, RED))
        words = ("bake", "a.png", "-o", "out")
        self.refuses((*words, "--clip", "hit", "--frames", 10_000), "10,000 cells")
        self.refuses((*words, "--scale", 500), "16384")
        self.refuses((*words, "--clip", "hit", "--frames", 50, "--pixel-art", "--scale", 10, "--for", "gamemaker"), "wider than")
        self.write("a.png", speckles(80, 80))
        self.refuses((*words, "--keep-palette"), "4,096 colours")

    @posix_only
    def test_ctrl_c_keeps_whole_sheets_and_the_next_run_goes_on(self):
        for index in range(400):
            self.write(f"art/{index:03}.png", solid(4, 4, RED))
        words = ["bake", "art", "--separate", "--clip", "hit", "--frames", "40", "-o", "out"]
        bake = subprocess.Popen([*COMMAND, *words], cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(bake.kill)
        bake.stdout.readline()
        bake.send_signal(signal.SIGINT)
        self.assertIn(b"interrupted", bake.communicate(timeout=300)[1])
        self.assertEqual(bake.returncode, -signal.SIGINT)
        done = len(self.outputs()) // 2
        self.assertEqual(self.outputs(), [f"{index:03}.{kind}" for index in range(done) for kind in ("json", "png")])
        for path in sorted((self.folder / "art").iterdir())[done + 1:]:
            path.unlink()
        self.assertIn(f"1 baked, {done} up to date", self.run_cli(*words).stdout)
