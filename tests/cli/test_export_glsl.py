import json

from support import CliTest


class ExportGlsl(CliTest):
    def export(self, dialect, *more):
        return ["export", "glsl", "史莱姆 1.FX.TOML", "-o", "out", "--dialect", dialect, *more]

    def setUp(self):
        super().setUp()
        self.write("史莱姆 1.FX.TOML", b"\xef\xbb\xbfuse = ['hit', 'die']\r\n")

    def test_writes_every_file_that_the_description_names(self):
        for dialect, version in {"es100": "100", "es300": "300 es", "330": "330 core"}.items():
            self.run_cli(*self.export(dialect))
            out = self.folder / "out"
            described = json.loads((out / "史莱姆-1.json").read_text("utf-8"))
            self.assertEqual(described["dialect"], dialect)
            for stage in "vertex", "fragment":
                first_line = (out / described[stage]).read_text("utf-8").splitlines()[0]
                self.assertEqual(first_line, f"#version {version}")
            (noise,) = described["textures"]
            self.assertEqual((out / noise["file"]).read_bytes()[1:4], b"PNG")

    def test_keeps_an_edited_shader_unless_forced(self):
        self.run_cli(*self.export("es300"))
        self.write("out/史莱姆-1.frag", "// mine")
        self.refuses(self.export("330"), "史莱姆-1.frag", "--force")
        self.run_cli(*self.export("330", "--force", "--target", "mesh"))
        self.assertIn("uLightColor", (self.folder / "out/史莱姆-1.frag").read_text("utf-8"))

    def test_needs_a_known_dialect(self):
        self.refuses(self.export("450"), "es100", status=2)
        self.refuses(self.export("330")[:-2], "--dialect", status=2)
