"""The table of which effect works on which target, found by exporting each effect to each."""

import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Declaration = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
YES, NO = "yes", "**no**"
COLUMNS = (
    "Effect",
    "Sprites: C++, web, PixiJS, Phaser",
    "Meshes: C++, web, three.js",
    "Cocos sprites: web, mini games",
    "Cocos sprites: native",
    "Cocos meshes",
    "GLSL sprites",
    "GLSL meshes",
)


def without_pieces(effect: Declaration) -> str:
    source = (ROOT / effect["file"]).read_text(encoding="utf-8")
    changes_body = re.search(r"\bvoid on_(vertex|uv|color|behind|mask)\(", source)
    return "no pieces" if changes_body else NO


def exported(command: list[str], effect: Declaration, folder: Path) -> str:
    """What is left of the effect, going by the exporter's messages. An unknown one is an error."""
    folder.mkdir()
    material = folder / "only.fx.toml"
    material.write_text(f"[effects.{effect['name']}]\n")
    done = subprocess.run([*command, material, "-o", folder], capture_output=True, encoding="utf-8")
    if re.search("cannot be drawn on a|do not apply to a", done.stderr):
        return NO
    done.check_returncode()
    if re.fullmatch(r"warning: .*the pieces of .* are left out.*\n", done.stderr):
        return without_pieces(effect)
    if done.stderr:
        raise ValueError(f"The table of targets has no word for this: {done.stderr}")
    return YES


def in_native_cocos(effect: Declaration, component: Path) -> str:
    """Reads the two flags by which the component warns of what a native build loses."""
    lines = component.read_text(encoding="utf-8").splitlines()
    (entry,) = (line for line in lines if f'name: "{effect["name"]}", index:' in line)
    if "pieces:" in entry:
        return without_pieces(effect)
    return "by sprite" if "whole: true" in entry else YES


def cells(actorfx: str, effect: Declaration, folder: Path) -> list[str]:
    cocos = [actorfx, "export", "cocos", "--target"]
    glsl = [actorfx, "export", "glsl", "--dialect", "es300", "--target"]
    in_cocos = exported([*cocos, "sprite"], effect, folder / "cocos")
    return [
        f"[{effect['name']}](#{effect['name']})",
        *(YES if target in effect["targets"] else NO for target in ("sprite", "mesh")),
        in_cocos,
        NO if in_cocos == NO else in_native_cocos(effect, folder / "cocos" / "OnlyFx.ts"),
        exported([*cocos, "mesh"], effect, folder / "cocos-mesh"),
        exported([*glsl, "sprite"], effect, folder / "glsl"),
        exported([*glsl, "mesh"], effect, folder / "glsl-mesh"),
    ]


def target_table(actorfx: str, effects: list[Declaration]) -> list[str]:
    lines = [f"| {' | '.join(COLUMNS)} |", "|---" * len(COLUMNS) + "|"]
    for effect in effects:
        with tempfile.TemporaryDirectory() as folder:
            lines.append(f"| {' | '.join(cells(actorfx, effect, Path(folder)))} |")
    return lines
