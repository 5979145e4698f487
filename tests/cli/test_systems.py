"""What differs between systems: where the GL context comes from, and how paths are spelled."""

import json
import os
import subprocess
import unittest

from support import ROOT, WINDOWS, CliTest, posix_only, speckles

ART = ROOT / "demo/art"
PICTURES = (
    [ART / "knight.png", "--play", "burn", "--set", "outline.amount=1", "--time", 0.4],
    [ART / "mage-idle.json", "--pixel-art", "--play", "heal", "--scale", 4, "--time", 0.3],
    [ART / "toadstool.glb", "--play", "freeze", "--size", "160x160", "--time", 0.3],
)


class Contexts(CliTest):
    def picture(self, words, **options):
        self.run_cli("render", *words, "-o", "picture.png", **options)
        return self.read("picture.png")

    @posix_only
    def test_a_driver_without_opengl_es_3(self):
        env = {**os.environ, "MESA_GLES_VERSION_OVERRIDE": "2.0", "DISPLAY": ""}
        for words in PICTURES:
            self.assert_looks_like(self.picture(words, env=env), self.picture(words), within=2)

    @posix_only
    def test_a_display_without_egl(self):
        reader, writer = os.pipe()
        screen = subprocess.Popen(["Xvfb", "-displayfd", str(writer)], pass_fds=[writer],
                                  stderr=subprocess.DEVNULL)
        self.addCleanup(screen.wait)
        self.addCleanup(screen.terminate)
        os.close(writer)
        with open(reader) as announced:
            display = ":" + announced.readline().strip()
        env = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": "none.json", "DISPLAY": display}
        self.assert_looks_like(self.picture(PICTURES[0], env=env), self.picture(PICTURES[0]), within=2)


@unittest.skipUnless(WINDOWS, "these are for the Windows program")
class Windows(CliTest):
    def linux(self, *words):
        subprocess.run([os.environ["ACTORFX_LINUX"], *map(str, words)], cwd=self.folder, check=True)

    def test_pictures_are_those_of_linux(self):
        for words in (*PICTURES, [ROOT / "demo/hero.scene.toml", "--time", 1]):
            with self.subTest(words):
                self.run_cli("render", *words, "-o", "windows.png")
                self.linux("render", *words, "-o", "linux.png")
                self.assert_looks_like(self.read("windows.png"), self.read("linux.png"), within=2)

    def test_exports_are_those_of_linux(self):
        words = ["export", "cocos", ROOT / "presets/burn.fx.toml", "-o"]
        self.run_cli(*words, "windows")
        self.linux(*words, "linux")
        files = lambda name: {path.relative_to(self.folder / name): path.read_bytes()
                              for path in (self.folder / name).rglob("*") if path.is_file()}
        self.assertGreater(len(files("linux")), 10)
        self.assertEqual(files("windows"), files("linux"))

    def test_drive_letters_backslashes_and_chinese(self):
        picture = speckles(8, 8)
        self.write("美术 资源/僵尸😀.png", picture)
        drive = "Z:" + str(self.folder).replace("/", "\\")
        for _ in "new", "replaced":
            self.run_cli("render", "美术 资源\\僵尸😀.png", "--play", "hit", "--padding", 0,
                         "-o", drive + "\\输出\\表\\僵尸.png")
        self.assertEqual(sorted(os.listdir(self.folder / "输出/表")), ["僵尸.json", "僵尸.png"])
        described = json.loads((self.folder / "输出/表/僵尸.json").read_text("utf-8"))
        self.assertEqual(described["meta"]["image"], "僵尸.png")
        self.assert_looks_like(self.still(drive + "\\美术 资源\\僵尸😀.png"), picture, within=1)
        self.refuses(["render", "美术 资源\\没有.png", "-o", "a.png"], "没有.png: ", "no such file")

    def test_an_input_in_other_letters_is_still_the_input(self):
        self.write("art/hero.png", speckles(8, 8))
        self.refuses(["render", "art/hero.png", "-o", "ART\\HERO.PNG"], "is an input")

    def test_a_name_that_is_not_utf_8(self):
        self.write("a.gltf", {"asset": {"version": "2.0"}, "buffers": [{"uri": "%CD%BC%FF.bin", "byteLength": 4}]})
        self.refuses(["check", "a.gltf"], "no such file")

    def test_wildcards(self):
        for name in "a.png", "图.png":
            self.write(name, speckles(2, 2))
        self.assertEqual(self.run_cli("check", "*.png").stdout, "a.png: ok\n图.png: ok\n")
