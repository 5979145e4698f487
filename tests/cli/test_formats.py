"""Each kind of 2D file, written as its tool writes it, against the pictures that went in."""

import json
import plistlib

import numpy as np
from PIL import Image

from support import SAMPLES, CliTest, needs_samples, solid, speckles

MAGENTA, CLEAR = (255, 0, 255, 255), (0, 0, 0, 0)
BODY = speckles(5, 3)
# Untrimmed it is 10x8, with 1 texel to its left, 4 to its right, 2 above it and 3 below.
WHOLE = np.pad(BODY, ((2, 3), (1, 4), (0, 0)))
BOX = {"spriteSourceSize": dict(x=1, y=2, w=5, h=3), "sourceSize": dict(w=10, h=8)}


def page(clockwise_turns=0):
    """The body at (2, 1), among neighbours that must not show."""
    stored = np.rot90(BODY, -clockwise_turns)
    picture = solid(9, 8, MAGENTA)
    picture[1:1 + len(stored), 2:2 + len(stored[0])] = stored
    return picture


def cell(**more):
    return dict(frame=dict(x=2, y=1, w=5, h=3), **BOX) | more


class FormatTest(CliTest):
    def setUp(self):
        super().setUp()
        for turns in range(4):
            self.write(f"turned{turns}.png", page(turns))

    def assert_frames(self, choices, pictures=None, within=1):
        """Each choice is a file and a frame. All are drawn in one run, which gives no warning."""
        pictures = [WHOLE] * len(choices) if pictures is None else pictures
        height, width = pictures[0].shape[:2]
        text = f"size = [{width * len(choices)}, {height}]\n" + "".join(
            f"[[actors]]\nsprite = '{name}'\nframe = '{frame}'\npivot = [0, 0]\nposition = [{width * i}, 0]\n"
            for i, (name, frame) in enumerate(choices))
        self.assertEqual(self.run_cli("render", self.scene(text), "-o", "out.png").stderr, "")
        for choice, actual, expected in zip(choices, np.hsplit(self.read("out.png"), len(choices)), pictures, strict=True):
            with self.subTest(choice):
                self.assert_looks_like(actual, expected, within)


class Descriptors(FormatTest):
    def test_the_image_is_found_under_another_name(self):
        def named(folder, image, saved_as, **meta):
            self.write(f"{folder}/{saved_as}", page())
            return self.write(f"{folder}/hero.json", {"frames": {"a": cell()}, "meta": {"image": image} | meta}), "a"
        self.write("stale/texture.png", solid(16, 16, MAGENTA))
        self.assert_frames([named("renamed", "texture.png", "hero.png"), named("case", "Sheet.PNG", "sheet.png"),
                            named("compressed", "sheet.pvr.ccz", "sheet.png"), named("below", "art/a.png", "art/A.png"),
                            named("stale", "texture.png", "hero.png", size=dict(w=9, h=8))])

    def test_an_image_that_may_be_the_wrong_one_is_named(self):
        self.write("a.json", {"frames": {"a": cell()}, "meta": {"image": "big.png", "size": dict(w=9, h=8)}})
        self.write("big.png", solid(18, 16, MAGENTA))
        self.assertIn('9x8, and "big.png" has 18x16', self.run_cli("check", "a.json").stderr)
        self.write("a.png", page())
        self.write("big.png", "damaged")
        self.refuses(["check", "a.json"], '"big.png" cannot be used')

    def test_json_of_several_pages(self):
        self.write("phaser.json", {"textures": [
            dict(image=f"turned{i}.png", frames=[cell(filename=f"f{i}", rotated=i == 1)]) for i in (0, 1)]})
        for i in (0, 1):
            self.write(f"pack-{i}.json", {"frames": {f"f{i}": cell(rotated=i == 1)}, "meta": {
                "image": f"turned{i}.png", "related_multi_packs": [f"pack-{1 - i}.json"]}})
        self.write("animate.json", json.dumps({"frames": {"走": cell()}, "meta": {"image": "turned0.png"}},
                                              ensure_ascii=False).encode("utf-16"))
        self.assert_frames([(name, frame) for name in ("phaser.json", "pack-1.json") for frame in ("f0", "f1")]
                           + [("animate.json", "走")])

    def test_xml(self):
        trim = 'x="2" y="1" frameX="-1" frameY="-2" frameWidth="10" frameHeight="8"'
        def atlas(turns, elements):
            return f'<?xml version="1.0"?>\r\n<TextureAtlas imagePath="turned{turns}.png">{elements}</TextureAtlas>'
        self.write("plain.xml", atlas(0, f'<SubTexture name="a &amp; b" width="5" height="3" {trim}/>'
                                         f'<SubTexture name="none" width="0" height="0" {trim}/>'))
        self.write("TURNED.XML", atlas(1, f'<SubTexture name="a" width="3" height="5" rotated="true" {trim}/>').encode("utf-16"))
        self.write("generic.xml", atlas(1, '<sprite n="a.png" x="2" y="1" w="3" h="5" oX="1" oY="2" oW="10" oH="8" r="y"/>'))
        self.assert_frames([("plain.xml", "a & b"), ("TURNED.XML", "a"), ("generic.xml", "a"), ("plain.xml", "none")],
                           [WHOLE] * 3 + [solid(10, 8, CLEAR)])

    def test_libgdx_and_spine_in_both_syntaxes(self):
        self.write("old.atlas", "\ufeff" + "".join(
            f"\r\nturned{turns}.png\r\nsize: 9,8\r\nformat: RGBA8888\r\nfilter: Linear,Linear\r\nrepeat: none\r\n"
            f"walk\r\n  rotate: {rotate}\r\n  xy: 2, 1\r\n  size: 5, 3\r\n  orig: 10, 8\r\n  offset: 1, 3\r\n  index: {turns}\r\n"
            for turns, rotate in ((0, "false"), (3, "true"))))
        self.write("new.atlas.txt", "\n".join(
            f"turned{turns}.png\n\tsize:9,8\narm/{turns}\n\tbounds:2,1,5,3\n\toffsets:1,3,10,8\n\trotate:{-90 * turns % 360}\n"
            for turns in range(4)))
        self.assert_frames([("old.atlas", "walk_0"), ("old.atlas", "walk_3")]
                           + [("new.atlas.txt", f"arm/{turns}") for turns in range(4)])

    def test_every_plist_format_as_text_and_binary(self):
        one = dict(frame="{{2,1},{5,3}}", offset="{-1.5,0.5}", sourceSize="{10,8}")
        formats = [dict(x=2, y=1, width=5, height=3, offsetX=-1.5, offsetY=0.5, originalWidth=-10, originalHeight=8),
                   one, one | dict(rotated=True),
                   dict(textureRect="{{2,1},{5,3}}", textureRotated=True, spriteSize="{5,3}", spriteOffset="{-1.5,0.5}",
                        spriteSourceSize="{10,8}", aliases=[])]
        self.write("turned0.plist", plistlib.dumps({"frames": {"走.png": formats[0]}}))
        names = ["turned0.plist"] + [
            self.write(f"{number}{form.name}.plist", plistlib.dumps({"frames": {"走.png": frame}, "metadata": {
                "format": number, "textureFileName": f"turned{number // 2}.png"}}, fmt=form))
            for number, frame in enumerate(formats) for form in (plistlib.FMT_XML, plistlib.FMT_BINARY)]
        self.assert_frames([(name, "走") for name in names])

    def test_premultiplied_pages(self):
        straight = solid(64, 1, (255, 255, 255, 0))
        straight[0, :, 3] = np.arange(64) * 2 + 1
        self.write("pma.png", np.repeat(straight[..., 3:], 4, -1))
        shadow = solid(64, 1, (60, 40, 70, 100))
        self.write("shadow.png", shadow)
        self.write("a.plist", plistlib.dumps({"frames": {"a": dict(x=0, y=0, width=64, height=1)},
                                              "metadata": dict(premultiplyAlpha=True, textureFileName="pma.png")}))
        self.write("new.atlas", "pma.png\npma:true\na\nbounds:0,0,64,1\n")
        for name in ("pma", "shadow"):
            self.write(f"{name}.atlas", f"{name}.png\na\n xy: 0, 0\n size: 64, 1\n")
        self.assert_frames([(name, "a") for name in ("a.plist", "new.atlas", "pma.atlas", "shadow.atlas")],
                           [straight] * 3 + [shadow])

    def test_a_polygon_hides_its_neighbour(self):
        y, x = np.mgrid[:8, :8]
        art = speckles(8, 8)
        self.write("p.png", np.pad(art, ((1, 0), (2, 0), (0, 0))))
        corners, triangles = [[2, 1], [10, 1], [2, 5], [2, 9]], [[0, 1, 2], [2, 1, 3]]
        spaced = lambda rows: " ".join(map(str, np.ravel(rows)))
        self.write("p.json", {"frames": {name: dict(frame=dict(x=2, y=1, w=8, h=8), rotated=name == "turned",
                                                    verticesUV=corners, triangles=triangles) for name in ("a", "turned")}})
        self.write("p.plist", plistlib.dumps({"frames": {"a": dict(
            textureRect="{{2,1},{8,8}}", spriteSize="{8,8}", spriteOffset="{0,0}", spriteSourceSize="{8,8}",
            verticesUV=spaced(corners), triangles=spaced(triangles))}}))
        inside = art * (x + y <= 7)[..., None]
        self.assert_frames([("p.json", "a"), ("p.plist", "a"), ("p.json", "turned")], [inside, inside, np.rot90(inside)])

    def test_aseprites_inner_padding_does_not_move_the_art(self):
        self.write("a.png", np.pad(BODY, ((2, 2), (2, 2), (0, 0))))
        self.assert_frames([(self.write("a.json", {"frames": [cell(frame=dict(x=0, y=0, w=9, h=7), duration=100)]}), 0)])

    def test_other_files_get_their_own_cure(self):
        self.write("walk1.png", page())
        self.write("tags.json", {"frames": [cell(duration=100)], "meta": {"image": "turned0.png", "frameTags": [
            {"name": "jump", "from": 2, "to": 4}]}})
        self.write("names.json", {"frames": {f"{name}{i}": cell() for i in (1, 2) for name in (
            "a", "b", "c", "d", "e", "f", "knight_with_a_sword_walk_")}, "meta": {"image": "turned0.png"}})
        for words, *phrases in [
            ([self.write("hero.aseprite", "")], "Export Sprite Sheet", "JSON"),
            ([self.write("hero.FBX", "")], "glTF"),
            ([self.write("hero.json", {"bones": []})], "skeleton"),
            ([self.write("map.xml", "<map/>")], "not an atlas"),
            ([self.write("bad.atlas", "turned0.png\na\nbounds:1,2,3")], "bad.atlas:2: ", '"bounds"'),
            (["walk1.png", "--animation", "walk"], '"walk%d.png"'),
            (["walk1.png", "--grid-spacing", 2], "needs a grid"),
            (["run%d.png"], "no image"),
            (["tags.json", "--animation", "jump"], 'no frames for "jump"', "Ignore Empty"),
            (["names.json", "--animation", "Walk"], 'Did you mean "knight_with_a_sword_walk"'),
        ]:
            with self.subTest(words):
                self.refuses(["render", *words, "-o", "out.png"], *phrases)


class Images(FormatTest):
    def test_a_grid_with_gaps_and_an_empty_last_cell(self):
        cells = [speckles(4, 3, seed) for seed in range(5)]
        sheet = solid(3 * 6, 2 * 5, MAGENTA)
        for i, picture in enumerate([*cells, solid(4, 3, CLEAR)]):
            sheet[1 + i // 3 * 5:, 1 + i % 3 * 6:][:3, :4] = picture
        self.write("walk.png", sheet)
        self.assert_looks_like(self.frames("walk.png", "--grid", "4x3", "--grid-margin", 1, "--grid-spacing", 2, "--fps", 10), cells)
        self.assert_looks_like(self.still(self.scene(
            "size = [4, 3]\n[[actors]]\nsprite = 'walk.png'\nposition = [2, 1.5]\n"
            "grid = [4, 3]\ngrid_margin = 1\ngrid_spacing = 2\nframe = 4")), cells[4])

    def test_animated_images_keep_their_frames_and_timing(self):
        """A block moves over a backdrop with a hole, so that frames are stored as patches."""
        pictures = [speckles(12, 9) // 128 * 255 for _ in range(3)]
        for i, picture in enumerate(pictures):
            picture[:2, :2] = CLEAR
            picture[3:6, 2 + 3 * i:5 + 3 * i] = MAGENTA
        pictures[2][7:, 5:] = CLEAR
        first, *rest = (Image.fromarray(picture.astype(np.uint8)) for picture in pictures)
        for name, options in {"a.gif": dict(disposal=2), "a.webp": dict(lossless=True), "a.png": {}}.items():
            with self.subTest(name):
                first.save(self.folder / name, save_all=True, append_images=rest, duration=[100, 200, 100], loop=0, **options)
                self.assert_looks_like(self.frames(name, "--fps", 10), [pictures[i] for i in (0, 1, 1, 2)], within=1)
        self.refuses(["render", "a.png", "--set", "dissolve.noise=a.gif", "-o", "out.png"], "a.gif", "animated")

    def test_a_gif_of_interlaced_patches_that_plays_once(self):
        pictures = [np.repeat(speckles(4, 20), 5, 1) for _ in range(2)]
        pictures[1][1:19, 2:19] = pictures[0][18:0:-1, 1:18]
        first, second = (Image.fromarray(picture[..., :3].astype(np.uint8)) for picture in pictures)
        first.save(self.folder / "a.gif", save_all=True, append_images=[second], duration=0, interlace=True)
        self.assert_looks_like(self.frames("a.gif", "--fps", 10, "--duration", 0.3), pictures + pictures[1:], within=1)

    def test_numbered_files_play_in_the_order_of_their_numbers(self):
        cells = [speckles(4, 4, seed) for seed in range(3)]
        for number, picture in zip((1, 2, 10), cells):
            self.write(f"英雄/Walk ({number}).PNG", picture)
        self.write("英雄/idle.png", cells[1])
        self.assert_looks_like(self.frames("英雄/walk (%d).png", "--fps", 10), cells)
        self.assert_frames([("英雄", "idle"), ("英雄/", "Walk (10)")], [cells[1], cells[2]])

    @needs_samples
    def test_a_kenney_folder(self):
        folder = SAMPLES / "sprites/kenney/zombie"
        self.assert_looks_like(self.frames(folder, "--animation", "zombie_walk", "--fps", 10),
                               [self.read(folder / f"zombie_walk{i}.png") for i in range(8)], within=1)
