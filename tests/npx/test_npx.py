"""The npm package's command, which $ACTORFX names, beside the native program."""

import os
import resource
import shutil
import subprocess
import time
from pathlib import Path
from urllib.parse import unquote, urlparse

from support import PROGRAM, ROOT, CliTest, speckles

NATIVE = os.environ["ACTORFX_NATIVE"]


class SameAsNative(CliTest):
    def assert_same(self, *words, status=0):
        """Both say the same and leave the same bytes. Outputs must go under out/."""
        out = self.folder / "out"
        results = []
        for program in NATIVE, PROGRAM:
            done = subprocess.run([program, *map(str, words)], cwd=self.folder, capture_output=True)
            self.assertEqual(done.returncode, status, done.stderr)
            files = {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}
            self.assertTrue(files or done.stdout or done.stderr)
            results.append({"stdout": done.stdout, "stderr": done.stderr, **files})
            shutil.rmtree(out, ignore_errors=True)
        self.assertEqual(results[0].keys(), results[1].keys())
        self.assertEqual([key for key in results[0] if results[0][key] != results[1][key]], [])

    def test_presets_export(self):
        for name in "burn", "die", "digitize", "freeze", "hit", "petrify", "select", "teleport":
            with self.subTest(name):
                self.assert_same("export", "cocos", ROOT / f"presets/{name}.fx.toml", "-o", "out")
        self.assert_same("export", "cocos", ROOT / "demo/mesh.fx.toml", "--target", "mesh", "-o", "out/a")
        for dialect in "es100", "es300", "330":
            self.assert_same("export", "glsl", ROOT / "demo/hero.fx.toml", "--dialect", dialect, "-o", "out")

    def test_noise_images_of_every_codec_export(self):
        for name in "云.PNG", "云.jpg", "云.webp":
            self.write("美术 1/" + name, speckles(64, 64)[..., :3])
            text = f"\ufeffuse = ['die']\r\neffects.dissolve.noise = '美术 1\\{name}'\r\n"
            self.assert_same("export", "cocos", self.write("僵尸.fx.toml", text), "-o", "out/特效")

    def test_noise(self):
        for kind in "perlin", "simplex", "voronoi", "value":
            self.assert_same("noise", "--kind", kind, "--seed", 4_000_000_000, "-o", "out/n.png")

    def test_effects(self):
        for words in [], ["--json"], ["dissolve"], ["burn"]:
            self.assert_same("effects", *words)

    def test_mistakes(self):
        self.write("cut.jpg", (self.folder / self.write("a.jpg", speckles(9, 9)[..., :3])).read_bytes()[:300])
        self.write("bad.fx.toml", "\n[effects.flash]\ncolour = 1")
        self.write("cut.plist", "<plist>\n<dict")
        self.assert_same("check", "cut.jpg", "bad.fx.toml", "cut.plist", "没有.png", ".",
                         ROOT / "demo/art/mage-idle.json", status=1)
        self.assert_same("export", "cocos", "bad.fx.toml", status=2)
        self.assert_same("noise", "--size", "many", "-o", "out/n.png", status=2)


class Node(CliTest):
    def test_what_needs_opengl_says_so(self):
        self.refuses(["render", ROOT / "demo/art/slime.png", "-o", "new/a.gif"], "Node.js", "editor")
        done = self.run_cli("check", ROOT / "demo/mesh.scene.toml")
        self.assertIn("shaders were not compiled", done.stderr)

    def test_a_failed_write_loses_nothing(self):
        self.write("n.png", "yesterday's work")
        full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))}
        for output in "n.png", "new/folder/n.png":
            self.refuses(["noise", "-o", output], "Free some space", **full)
        (self.folder / "n.png").chmod(0o444)
        self.refuses(["noise", "-o", "n.png"], "read-only")

    def test_an_input_is_not_overwritten(self):
        self.write("fx/m.dissolve.noise.png", speckles(64, 64))
        self.write("m.fx.toml", "use = ['die']\neffects.dissolve.noise = 'link/m.dissolve.noise.png'")
        os.symlink("fx", self.folder / "link")
        before = self.snapshot()
        done = self.run_cli("export", "cocos", "m.fx.toml", "-o", "fx", "--force", status=1)
        self.assertIn("is an input", done.stderr)
        self.assertEqual(self.snapshot(), before)

    def test_editor_opens_the_page_in_the_browser(self):
        opener = self.folder / self.write("xdg-open", '#!/bin/sh\necho "$1" >said && mv said opened\n')
        opener.chmod(0o755)
        done = self.run_cli("editor", env={**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}"})
        deadline = time.monotonic() + 120  # Only there to end a test that has failed.
        while not (self.folder / "opened").exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        address = (self.folder / "opened").read_text().strip()
        self.assertIn(address, done.stdout)
        self.assertIn("<title>", Path(unquote(urlparse(address).path)).read_text("utf-8"))

    def test_editor_gives_the_address_where_nothing_opens_pages(self):
        os.symlink(shutil.which("node"), self.folder / "node")
        done = self.run_cli("editor", env={"PATH": str(self.folder)})
        self.assertIn("dist/editor/index.html", done.stdout)
        self.assertIn("No browser could be started", done.stderr)
