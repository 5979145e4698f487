"""Bad input, limits and a hostile machine: one clear message, and no file touched."""

import ctypes
import os
import pty
import resource
import signal
import struct
import subprocess
import time
import zlib
from pathlib import Path

from support import COMMAND, PROGRAM, WINDOWS, CliTest, posix_only, solid, speckles

SANITIZED = b"__asan_init" in Path(PROGRAM).read_bytes()
CONTROL_C_EXIT = 0xC000013A


def limit(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


# AddressSanitizer reserves terabytes of addresses, so it has to enforce the cap itself.
ASAN_CAP = os.environ.get("ASAN_OPTIONS", "") + ":max_allocation_size_mb=128"
MEMORY_CAP = ({"env": {**os.environ, "ASAN_OPTIONS": ASAN_CAP}} if SANITIZED
              else {} if WINDOWS else limit(resource.RLIMIT_AS, 128 << 20))


def press_ctrl_c(process):
    if not WINDOWS:
        return process.send_signal(signal.SIGINT)
    # Wine starts a thread from its signal handler, which deadlocks if that interrupted malloc.
    # So the signal goes to one of Wine's own threads, which only wait.
    idle = next(task for task in Path(f"/proc/{process.pid}/task").iterdir()
                if (task / "comm").read_text().startswith("wine_sechost"))
    ctypes.CDLL(None).tgkill(process.pid, int(idle.name), signal.SIGINT)


def png_claiming(width, height):
    chunk = lambda body: struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(bytes(64))) + chunk(b"IEND"))


class FailureTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("a.png", speckles(32, 32))
        for name in ("out.png", "out.json", "out.gif", "out.webp"):
            self.write(name, "yesterday's work")

    def render(self, *words, output="out.png"):
        return ["render", *words, "-o", output]


class BadInput(FailureTest):
    def test_wrong_usage_is_status_2(self):
        for words, phrase in (
            (["frobnicate"], "frobnicate"),
            (["render", "a.png"], "--output"),
            (self.render(), "INPUT"),
            (self.render("a.png", output="out.mp4"), ".gif"),
            (self.render("a.png", "--fps", "nan"), "--fps"),
            (self.render("a.png", "--fps", 0), "--fps"),
            (self.render("a.png", "--seed", -1), "--seed"),
            (self.render("a.png", "--size", 64), "512x512"),
            (self.render("a.png", "--play", "die:0"), "LENGTH"),
            (self.render("a.png", "--set", "flash"), "EFFECT.PARAM=VALUE"),
            (self.render("a.png", "--background", "reddish"), "colour"),
            (self.render("a.png", "--time", 1, "--duration", 1), "excludes"),
        ):
            with self.subTest(words):
                self.refuses(words, phrase, status=2)

    def test_mistakes_name_the_cause_and_the_nearest_name(self):
        self.write("cut.png", (self.folder / "a.png").read_bytes()[:200])
        self.write("empty.png", "")
        self.write("empty/notes.txt", "")
        self.write("m.fx.toml", "")
        self.write("cut.json", '{"frames":\n[')
        self.write("atlas.json", {"meta": {"image": "a.png", "frameTags": [{"name": "walk", "from": 0, "to": 0}]},
                                  "frames": {"idle": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}})
        for words, *phrases in (
            (["missing.png"], "missing.png: ", "no such file"),
            (["empty"], "empty: ", "folder holds no image"),
            (["cut.png"], "cut.png: ", "cannot be decoded"),
            (["empty.png"], "empty.png: ", "empty"),
            (["m.fx.toml"], "--material"),
            (["cut.json"], "cut.json:2: ", "JSON"),
            (["atlas.json", "--frame", "idel"], "atlas.json: ", 'Did you mean "idle"'),
            (["atlas.json", "--animation", "wlak:once"], 'Did you mean "walk"'),
            (["a.png", "--frame", "1"], "a.png: ", "grid"),
            (["a.png", "--grid", "5x5"], "5x5", "32x32"),
            (["a.png", "--play", "dies"], 'Did you mean "die"'),
            (["a.png", "--set", "flahs.color=#fff"], "--set", '"flash"'),
            (["a.png", "--set", "flash.colour=#fff"], "--set", "color"),
            (["a.png", "--set", "flash.amount=nan"], "--set"),
            (["a.png", "--set", "dissolve.noise=missing.png"], "missing.png"),
            (["a.png", "--view", "edge"], '"edge"', "--play"),
            (["a.png", "--duration", 0], "too short"),
        ):
            with self.subTest(words):
                self.refuses(self.render(*words), *phrases)

    def test_scene_mistakes_name_their_line(self):
        for keys, phrase in (
            ("postion = [1, 1]", '"position"'),
            ('play = ["hit", "dies"]', '"die"'),
            ("play = [{ at = 1 }]", "clip"),
            ("pause = [1, 2]", "[[0.25, 1.5]]"),
            ("pause = [[2, 1]]", "from 2"),
            ("time_scale = -1", "from 0"),
            ("rotation = inf", "rotation"),
            ("set = { amount = 1 }", "flash.color"),
            ('set = { flash.amount = "lots" }', "amount"),
            ('material = "missing.fx.toml"', "missing.fx.toml"),
        ):
            with self.subTest(keys):
                scene = self.scene(f"size = [4, 4]\n[[actors]]\nrect = [1, 1]\n{keys}\n")
                self.refuses(self.render(scene), "test.scene.toml:4: ", phrase)

    def test_no_input_is_overwritten_under_any_name(self):
        os.symlink("a.png", self.folder / "link.png")
        self.write("noise.png", speckles(32, 32))
        self.write("hero.json", {"meta": {"image": "a.png"},
                                 "frames": {"f": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}})
        self.write("1.png", speckles(2, 2))
        for words, output in (
            (["a.png"], "./a.png"),
            (["a.png"], "link.png"),
            (["hero.json"], "a.png"),
            (["hero.json", "--play", "hit"], "hero.png"),
            (["a.png", "--set", "dissolve.noise=noise.png"], "noise.png"),
            (["1.png", "--play", "hit"], "%d.png"),
        ):
            with self.subTest(words):
                self.refuses(self.render(*words, output=output), "is an input")


class Limits(FailureTest):
    def sparse(self, name, size):
        with open(self.folder / name, "wb") as file:
            file.truncate(size)
        return name

    def test_each_is_refused_just_past_its_edge_in_little_memory(self):
        text_limit = (64 << 20) + 1
        deep = "[" * 65 + "]" * 65
        for words, phrase in (
            ([self.write("wide.png", png_claiming(16385, 16384))], "16384"),
            ([self.write("tall.png", png_claiming(16384, 16385))], "16384"),
            ([self.write("wide.scene.toml", "size = [16385, 1]")], "16384"),
            (["a.png", "--size", "16385x16384"], "16384"),
            (["a.png", "--scale", 512.02], "16385x16385"),
            (["a.png", "--padding", 8177], "16384"),
            (["a.png", "--play", "hit", "--size", "8193x8192", "--duration", 0.1], "sheet"),
            (["a.png", "--play", "hit", "--duration", 10001, "--fps", 1], "10,000"),
            ([self.sparse("big.scene.toml", text_limit)], "64 MiB"),
            ([self.sparse("big.json", text_limit)], "64 MiB"),
            ([self.sparse("big.plist", text_limit)], "64 MiB"),
            (["a.png", "--material", self.sparse("big.fx.toml", text_limit)], "64 MiB"),
            ([self.sparse("big.glb", (512 << 20) + 1)], "512 MiB"),
            ([self.write("deep.json", deep)], "64"),
            ([self.write("deep.scene.toml", "a = " + deep)], "64"),
            ([self.write("deep.plist", "<plist><dict>" + "<array>" * 64 + "</array>" * 64 + "</dict></plist>")], "64"),
            ([self.write("crowd.scene.toml", "size = [1, 1]\n" + "[[actors]]\nrect = [1, 1]\n" * 1_000_001)],
             "1,000,000"),
        ):
            with self.subTest(words):
                self.refuses(self.render(*words), phrase, **MEMORY_CAP)

    def test_the_widest_image_still_renders(self):
        picture = speckles(16384, 1)
        self.assert_looks_like(self.still(self.write("wide.png", picture)), picture, within=1)

    @posix_only
    def test_running_out_of_memory_is_a_message(self):
        if SANITIZED:
            self.skipTest("AddressSanitizer ends the program itself")
        self.write("large.png", png_claiming(16384, 16384))
        self.refuses(self.render("large.png"), "memory", **MEMORY_CAP)

    @posix_only
    def test_a_driver_without_memory_never_gives_a_wrong_picture(self):
        if SANITIZED:
            self.skipTest("AddressSanitizer needs more addresses than any of these caps")
        self.write("page.png", solid(4096, 4096, [200, 40, 10, 255]))
        scene = self.scene('size = [128, 128]\n[[actors]]\nsprite = "page.png"\n'
                           "grid = [128, 128]\nframe = 0\nposition = [64, 64]")
        outcomes = set()
        for megabytes in [400, 460, 520, 620, 760, 64000]:
            self.write("out.png", "as it was")
            done = subprocess.run([*COMMAND, "render", scene, "-o", "out.png"], cwd=self.folder,
                                  capture_output=True, **limit(resource.RLIMIT_AS, megabytes << 20))
            outcomes.add(done.returncode == 0)
            if done.returncode == 0:
                self.assert_looks_like(self.read("out.png"), solid(128, 128, [200, 40, 10, 255]), within=1)
            else:
                self.assertEqual((self.folder / "out.png").read_text(), "as it was")
        self.assertEqual(outcomes, {False, True})


class Machine(FailureTest):
    @posix_only
    def test_a_full_disk(self):
        # Without Mesa's shader cache, the output is the only file that grows.
        options = {**limit(resource.RLIMIT_FSIZE, 1000),
                   "env": {**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"}}
        for output in ("out.gif", "out.webp", "out.png", "new/folder/%d.png"):
            with self.subTest(output):
                self.refuses(self.render("a.png", "--play", "hit", output=output),
                             "cannot be written", "Free some space", **options)
        self.refuses(["noise", "-o", "out.png"], "out.png: ", "Free some space", **options)

    def test_places_that_cannot_be_written(self):
        (os.mkdir if WINDOWS else os.mkfifo)(self.folder / "pipe.png")
        (self.folder / "out.gif").chmod(0o444)
        self.refuses(self.render("a.png", output="a.png/out.png"), "cannot be written")
        self.refuses(self.render("a.png", output="pipe.png"), "pipe.png: ", "Name a file")
        self.refuses(self.render("a.png", output="out.gif"), "out.gif: ", "read-only")

    @posix_only
    def test_a_folder_without_write_permission(self):
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o700)
        # Permissions do not bind root. Another user may not reach the program by its path.
        with open(PROGRAM, "rb") as program:
            as_nobody = {"user": 65534, "executable": f"/proc/self/fd/{program.fileno()}",
                         "pass_fds": [program.fileno()],
                         "env": {**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"}}
            self.refuses(self.render("a.png", output="new.png"), "new.png: ", "Permission denied",
                         **(as_nobody if os.geteuid() == 0 else {}))

    def start_long_bake(self, output, stderr):
        words = self.render("a.png", "--play", "die:300", "--scale", "2", output=output)
        bake = subprocess.Popen([*COMMAND, *words], cwd=self.folder, stderr=stderr,
                                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(bake.kill)
        return bake

    def test_ctrl_c_in_mid_bake(self):
        before = self.snapshot()
        for output in ("out.gif", "frames/%04d.png"):
            bake = self.start_long_bake(output, subprocess.PIPE)
            while bake.poll() is None and not any(
                    path.stat().st_size for path in self.folder.rglob("*.tmp")):
                time.sleep(0.01)
            press_ctrl_c(bake)
            self.assertIn(b"nothing was written", bake.communicate(timeout=300)[1])
            self.assertEqual(bake.returncode, CONTROL_C_EXIT & 0xFF if WINDOWS else -signal.SIGINT)
            self.assertEqual(self.snapshot(), before)

    @posix_only
    def test_a_terminal_shows_progress(self):
        terminal, its_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        bake = self.start_long_bake("out.gif", its_end)
        os.close(its_end)
        self.assertRegex(os.read(terminal, 200), rb"Frame \d+ of 9001")
        bake.terminate()
        bake.wait()

    @posix_only
    def test_no_usable_egl(self):
        self.write("broken/libEGL.so.1", "")
        self.write("m.fx.toml", 'use = ["hit"]')
        for variable, value in (("LD_LIBRARY_PATH", self.folder / "broken"),
                                ("__EGL_VENDOR_LIBRARY_FILENAMES", self.folder / "none.json")):
            env = {**os.environ, variable: str(value), "DISPLAY": "", "WAYLAND_DISPLAY": "none",
                   "XDG_RUNTIME_DIR": str(self.folder)}
            self.refuses(self.render("a.png"), "EGL", "apt install", env=env)
            self.assertIn("shaders were not compiled", self.run_cli("check", "m.fx.toml", env=env).stderr)
            self.run_cli("export", "cocos", "m.fx.toml", "-o", "fx", env=env)
