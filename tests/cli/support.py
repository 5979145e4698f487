"""Runs the program named by $ACTORFX in a scratch folder, and reads its files with Pillow."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

PROGRAM = os.path.abspath(os.environ["ACTORFX"])
# Under Wine, $ACTORFX_EMULATOR starts it.
COMMAND = [*os.environ.get("ACTORFX_EMULATOR", "").split(), PROGRAM]
WINDOWS = PROGRAM.endswith(".exe")
posix_only = unittest.skipIf(WINDOWS, "Windows has no such thing")
ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT.parent / "shared" / "samples"
needs_samples = unittest.skipUnless(SAMPLES.is_dir(), "the sample files are absent")


def pixels(image):
    """Rows of RGBA, as plain integers."""
    return np.asarray(image.convert("RGBA")).astype(int)


def speckles(width, height, seed=1):
    """An opaque picture in which no two texels are alike, so that any shift or turn shows."""
    picture = np.random.default_rng(seed).integers(0, 256, (height, width, 4))
    picture[..., 3] = 255
    return picture


def solid(width, height, color):
    return np.full((height, width, 4), color)


def encode(linear):
    """sRGB, from 0 to 255."""
    linear = np.asarray(linear, float)
    return 255 * np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)


class CliTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        """Text, bytes, JSON from a dict, or an image from an array."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, np.ndarray):
            Image.fromarray(content.astype(np.uint8)).save(path)
        elif isinstance(content, dict):
            path.write_text(json.dumps(content))
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def run_cli(self, *words, status=0, **options):
        done = subprocess.run([*COMMAND, *map(str, words)], cwd=self.folder, capture_output=True,
                              encoding="utf-8", errors="replace", timeout=300, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def snapshot(self):
        return {path: path.is_file() and (path.stat().st_size, path.stat().st_mtime_ns)
                for path in self.folder.rglob("*")}

    def refuses(self, words, *phrases, status=1, **options):
        """The run fails with one message that has these phrases, and changes no file."""
        before = self.snapshot()
        message = self.run_cli(*words, status=status, **options).stderr
        self.assertEqual(len(message.splitlines()), 1, message)
        for phrase in phrases:
            self.assertIn(phrase, message)
        self.assertEqual(self.snapshot(), before)

    def read(self, name):
        with Image.open(self.folder / name) as image:
            return pixels(image)

    def read_animation(self, name):
        """The frames of a GIF or WebP, and their milliseconds."""
        with Image.open(self.folder / name) as image:
            pairs = [(pixels(frame), frame.info["duration"])
                     for frame in ImageSequence.Iterator(image)]
        return [pair[0] for pair in pairs], [pair[1] for pair in pairs]

    def still(self, *words, time=0):
        self.run_cli("render", *words, "--time", time, "-o", "still.png")
        return self.read("still.png")

    def frames(self, *words):
        with tempfile.TemporaryDirectory() as out:
            self.run_cli("render", *words, "-o", f"{out}/%04d.png")
            return [self.read(path) for path in sorted(Path(out).iterdir())]

    def scene(self, text):
        return self.write("test.scene.toml", text)

    def assert_looks_like(self, actual, expected, within=0):
        """Colour does not count where both have alpha 0."""
        actual, expected = np.asarray(actual), np.asarray(expected)
        self.assertEqual(actual.shape, expected.shape)
        clear = (actual[..., 3:] == 0) & (expected[..., 3:] == 0)
        error = np.where(clear, 0, np.abs(actual - expected))
        worst = np.unravel_index(error.argmax(), error.shape)[:-1]
        self.assertLessEqual(error.max(), within,
                             f"at {worst}: {actual[worst]}, not {expected[worst]}")
