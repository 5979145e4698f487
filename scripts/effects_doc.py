"""Writes docs/effects.md from what `actorfx effects --json` says about the effect files."""

import argparse
import difflib
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from effect_targets import ROOT, Declaration, target_table

PAGE = ROOT / "docs" / "effects.md"
MEDIA = ROOT / "docs" / "media"

INTRODUCTION = """\
<!-- Generated from effects/ and presets/ by scripts/effects_doc.py. -->
# Effects and presets

Any of these combine on one actor, and actors that share a material stay in one draw call. Each
picture shows smooth art on the left and, with `pixel_art = true`, pixel art on the right.

```sh
actorfx render demo/art/knight.png --play burn -o burn.gif
actorfx render demo/art/knight.png --set outline.amount=1 --set outline.width=3 -o outline.png
```

[Materials](materials.md) explains where settings and clips go; [Your own effect](custom-effects.md)
adds to this list. [One table](#where-each-effect-works) says which effect works on which target.
"""

PRESETS = """\
## Presets

Name one in a material's `use`, or after `--play`, and play the clip of the same name. Presets look
the same alone and merged. One that stays does so through the amount of its own name: after `burn`,
set `burn.amount` to 0 to bring the actor back (after `die`, `dissolve.amount`). Each links to its
file, whose settings your material can override. Where a colour is named, that one parameter
recolours the whole preset. Any twenty presets fit one material.
"""

EFFECTS = """\
## Effects

Every effect has `amount`, from 0 to 1. It is 0 by default, which leaves the picture unchanged.
A parameter marked * is a rate: it can be set, but a clip cannot animate it.

Movement comes first, then colour, then what lies behind the body, then the masks, so an outline
follows a wave and burns away with a dissolve. The order of keys in a material does not matter.
"""

TARGETS = """\
## Where each effect works

A preset works where all its effects do. *Pieces* are what leaves the body: sparks, shards, motes and
afterimages. An effect that goes *by sprite* shows on each simple sprite of an actor alone, and only in
part on a skeleton. With **Batched** off, Cocos on the web draws as a native build does.
[Cocos Creator](cocos.md) and [the GLSL export](embedding.md#your-own-renderer) have the other limits.
"""

# A picture takes the amount to 1 and back, with default settings, unless its clip is given here.
THERE_AND_BACK = "{name}.amount = {{ keys = [[0, 0], [0.6, 1], [1.3, 1], [1.9, 0]] }}"
ONE_SECOND_LOOPS = ("flame", "lightning")
CLIPS = {
    "burst": "burst.amount = 1\nburst.progress = { keys = [[0.3, 0], [1.2, 1], [2, 1]] }",
    "embers": "embers.amount = 1\nembers.after = { keys = [[1.2, 0], [2, 0.7]] }\n"
    "dissolve.amount = { keys = [[0, 0], [1.2, 1]] }",
    **{
        name: f"{name}.amount = {{ keys = [[0.2, 0], [1.8, 1], [2, 1]] }}"
        for name in ("disintegrate", "shatter")
    },
    "dissolve": "dissolve.amount = { keys = [[0, 0], [1, 1], [2, 0]] }",
    "fade": "fade.amount = { keys = [[0, 0], [1, 1], [2, 0]] }",
    "flash": "flash.amount = { keys = [[0.4, 0], [0.45, 1], [1.2, 0]] }",
    "flow": "flow.amount = 1\nflow.offset = { from = [0, 0], to = [1, 0], duration = 2 }",
    "impact": "impact.amount = 1\n"
    "impact.progress = { keys = [[0, 1], [0.4, 0, 'step'], [1.4, 1]] }",
    "melt": "melt.amount = { keys = [[0, 0], [1, 1], [2, 0]] }",
    "wipe": "wipe.amount = { keys = [[0, 0], [1, 1], [2, 0]] }",
    **{
        name: f"{name}.amount = {{ keys = [[0, 1], [2, 1]] }}"
        for name in ("glitch", "hologram", "motes", "shine", "wave", *ONE_SECOND_LOOPS)
    },
}


def hex_color(linear: list[float]) -> str:
    encoded = [c * 12.92 if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in linear[:3]]
    alpha = linear[3:] if linear[3] < 1 else []
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in encoded + alpha)


def typed_value(kind: str, value: Declaration) -> str:
    """A setting as a material would spell it."""
    if kind == "color":
        return f"`{hex_color(value['numbers'])}`"
    if kind == "toggle":
        return "`true`" if value["numbers"][0] else "`false`"
    if "numbers" in value:
        numbers = ", ".join(f"{number:g}" for number in value["numbers"])
        return f"`{numbers}`" if kind == "number" else f"`[{numbers}]`"
    if "choice" in value:
        return f"`{value['choice']}`"
    if "noise" in value:
        return f"`{value['noise']['kind']}`"
    return " ".join(f"`{hex_color(color)}`" for color in value.get("ramp", [])) or "none"


def parameter_row(param: Declaration) -> str:
    kind = param["type"]
    if kind == "choice":
        allowed = ", ".join(f"`{choice}`" for choice in param["choices"])
    elif kind in ("number", "vec2", "vec3"):
        allowed = f"{kind}, {param['min']:g} to {param['max']:g}"
    else:
        allowed = kind
    default = typed_value(kind, param["default"])
    if "mesh_choice" in param:
        default += f"; `{param['mesh_choice']}` on meshes"
    if "pixel_art_choice" in param:
        default += f"; `{param['pixel_art_choice']}` in pixel art"
    if "pixel_art_default" in param:
        default += f"; {typed_value(kind, param['pixel_art_default'])} in pixel art"
    rate = " \\*" if "min" in param and not param["animatable"] else ""
    return f"| `{param['name']}`{rate} | {allowed} | {default} | {param['help']} |"


def effect_section(effect: Declaration) -> list[str]:
    name = effect["name"]
    targets = " and ".join({"sprite": "sprites", "mesh": "meshes"}[t] for t in effect["targets"])
    return [
        f"### {name}\n",
        f"![{name}](media/effect-{name}.gif)\n",
        f"{effect['help']} For {targets}. [Source](../effects/{name}.glsl)\n",
        "| Parameter | Values | Default | Meaning |",
        "|---|---|---|---|",
        *(parameter_row(param) for param in effect["params"] if param["name"] != "amount"),
        "",
    ]


def preset_row(preset: Declaration) -> str:
    name = preset["name"]
    link = f"[`{name}`](../presets/{name}.fx.toml)"
    color = f" Colour: `{preset['color']}`" if preset["color"] else ""
    return f"| {link} | ![{name}](media/preset-{name}.gif) | {preset['help']}{color} |"


def page(actorfx: str, catalogue: Declaration) -> str:
    lines = [INTRODUCTION, PRESETS]
    for family in catalogue["families"]:
        members = [preset for preset in catalogue["presets"] if preset["family"] == family]
        lines += [f"### {family.capitalize()}\n", "| Preset | Picture | What it does |"]
        lines += ["|---|---|---|", *map(preset_row, members), ""]
    names = [effect["name"] for effect in catalogue["effects"]]
    lines += [EFFECTS, ", ".join(f"[{name}](#{name})" for name in names), ""]
    for effect in catalogue["effects"]:
        lines += effect_section(effect)
    return "\n".join([*lines, TARGETS, *target_table(actorfx, catalogue["effects"]), ""])


def render_picture(actorfx: str, name: str, material: str, play: str, options: list[str]) -> None:
    scene = 'size = [280, 170]\nbackground = "#353467"\nfps = 12.5\n'
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for art, x, y, scale in (("knight", 76, 90, 0.625), ("mage", 210, 104, 3)):
            pixel_art = json.dumps(art == "mage")
            (folder / f"{art}.fx.toml").write_text(f"pixel_art = {pixel_art}\n{material}\n")
            scene += (
                f"[[actors]]\nsprite = {json.dumps(str(ROOT / 'demo' / 'art' / f'{art}.png'))}\n"
                f'material = "{art}.fx.toml"\nposition = [{x}, {y}]\nscale = {scale}\nseed = 0\n'
                f"play = [{play}]\n"
            )
        path = folder / "picture.scene.toml"
        path.write_text(scene)
        subprocess.run([actorfx, "render", path, "-o", MEDIA / f"{name}.gif", *options], check=True)


def clip_seconds(source: str) -> float:
    """A preset's length, as its help gives it; 2 if it does not."""
    stated = re.search(r"in ([\d.]+) s\b", source.partition("\n")[0])
    return float(stated[1]) if stated else 2


def render_pictures(actorfx: str, catalogue: Declaration, names: list[str]) -> None:
    """Those of the effects and presets in `names`; if it is empty, all of docs/media."""
    MEDIA.mkdir(exist_ok=True)
    effects, presets = (
        [entry for entry in catalogue[kind] if not names or entry["name"] in names]
        for kind in ("effects", "presets")
    )
    for effect in effects:
        name = effect["name"]
        material = "[clips.show]\n" + CLIPS.get(name, THERE_AND_BACK.format(name=name))
        length = "1" if name in ONE_SECOND_LOOPS else "1.25" if name == "motes" else "2"
        render_picture(actorfx, f"effect-{name}", material, '"show"', ["--duration", length])
    for preset in presets:
        name = preset["name"]
        # An endless clip gives one loop by itself; the others get a rest before and after.
        endless = '"forever"' in preset["source"]
        play = f'{{ clip = "{name}", at = {0 if endless else 0.4} }}'
        seconds = clip_seconds(preset["source"])
        options = [] if endless else ["--duration", f"{seconds + 1:g}"]
        options += ["--fps", "25"] if seconds < 0.8 and "hold" not in preset["source"] else []
        render_picture(actorfx, f"preset-{name}", f'use = ["{name}"]', play, options)
    if names:
        return
    for name in ("hero", "mesh"):
        scene = ROOT / "demo" / f"{name}.scene.toml"
        subprocess.run([actorfx, "render", scene, "-o", MEDIA / f"{name}.gif"], check=True)
    example = ROOT / "examples" / "custom-effect" / "treasure.fx.toml"
    options = ["--material", str(example), "--play", "enchant", "--background", "#353467"]
    knight = ROOT / "demo" / "art" / "knight.png"
    subprocess.run([actorfx, "render", knight, "-o", MEDIA / "sparkle.gif", *options], check=True)


def faults(wanted: str) -> list[str]:
    written = PAGE.read_text(encoding="utf-8")
    found = list(difflib.unified_diff(written.splitlines(), wanted.splitlines(), lineterm="", n=0))
    pictures = re.findall(r"\(media/(.+?)\)", wanted)
    return found + [f"docs/media lacks {name}" for name in pictures if not (MEDIA / name).exists()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("actorfx", help="the command-line program")
    parser.add_argument("--check", action="store_true", help="only fail if the page is out of date")
    parser.add_argument(
        "--pictures", nargs="*", metavar="NAME", help="render these pictures as well, or all"
    )
    arguments = parser.parse_args()

    catalogue = json.loads(subprocess.check_output([arguments.actorfx, "effects", "--json"]))
    wanted = page(arguments.actorfx, catalogue)
    if arguments.check:
        if found := faults(wanted):
            cure = f"Run: python3 scripts/effects_doc.py {arguments.actorfx} [--pictures]"
            print(*found, "docs/effects.md is out of date.", cure, sep="\n", file=sys.stderr)
            return 1
        return 0
    PAGE.write_text(wanted, encoding="utf-8")
    if arguments.pictures is not None:
        render_pictures(arguments.actorfx, catalogue, arguments.pictures)
    return 0


if __name__ == "__main__":
    sys.exit(main())
