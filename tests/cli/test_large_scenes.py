"""Scenes of a size that work for each pair of actors, or of actors and frames, could not finish."""

import numpy as np

from support import CliTest, speckles


class LargeScenes(CliTest):
    def test_each_of_80000_frames_is_named_by_an_actor(self):
        width, height = 400, 200
        picture = speckles(width, height)
        self.write("page.png", picture)
        cells = [(x, y) for y in range(height) for x in range(width)]
        self.write("page.json", {"meta": {"image": "page.png"}, "frames": {
            f"{x}x{y}y.png": {"frame": {"x": x, "y": y, "w": 1, "h": 1}} for x, y in cells}})
        scene = self.scene(f"size = [{width}, {height}]\n" + "".join(
            f'[[actors]]\nsprite = "page.json"\nframe = "{x}x{y}y"\n'
            f"position = [{width - 0.5 - x}, {y + 0.5}]\n" for x, y in cells))
        self.assert_looks_like(self.still(scene), np.flip(picture, 1))
