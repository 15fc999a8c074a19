"""What a frame costs, as counted by spy.c and not by the viewer itself."""

import json
import re
import struct
import unittest
import zlib

import harness
from viewing import Case

EVERYTHING = "--ghost --panel --clearance 0.1 --front-overhang 0.8"
TILES = 75  # draw calls on a surface
STREAMED_BYTES = 1242440 / 13  # in one frame: a thirteenth of what release 1.1 starts with


class Steady(Case):
    def watch(self, options, frames=12, draws=20):
        # At 100 m/s, a piece of ground comes into reach every few frames.
        words = f"--backend headless --size 96x64 --speed 100 --frames {frames} --stats {options}"
        printed = harness.run(harness.BIN / "watched-view", *words.split(), cwd=self.folder).stdout
        seen = [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
        self.assertEqual(len(seen), frames)
        for name in ("allocations", "creations", "compilations"):
            self.assertGreater(seen[0][name], 0, "the spy is blind")
            self.assertEqual([frame[name] for frame in seen[1:]], [0] * (frames - 1), name)
        for frame in seen:
            self.assertLessEqual(frame["draws"], draws)
            self.assertLessEqual(frame["widest_texture"], 2048)
            self.assertEqual((frame["slow_formats"], frame["gl_error"]), (0, 0))
        for label, name in (("draw calls", "draws"), ("triangles", "triangles")):
            self.assertIn(f"{label}: {max(frame[name] for frame in seen)} most", printed)
        self.assertRegex(printed, r"renderer: \S.*\n(.*\n)*frame time: [\d.]+ ms mean")
        return seen

    def test_every_view(self):
        for view in ("", "--camera orbit --construction", "--camera side", "--round 1"):
            with self.subTest(view):
                self.watch(f"{EVERYTHING} {view}")

    def test_ground_is_streamed_a_piece_at_a_time(self):
        _, *later = (frame["uploaded"] for frame in self.watch(""))
        self.assertIn(0, later)
        self.assertTrue(0 < max(later) < STREAMED_BYTES, later)

    def test_a_million_points_cost_the_same_as_a_few_thousand(self):
        def cost(first, last):
            road = self.profile((i / 20, i * 7919 % 13 / 1000) for i in range(first, last))
            frames = self.watch(f"{road} --at 200")
            return [(frame["triangles"], frame["uploaded"]) for frame in frames]

        self.assertEqual(cost(0, 8000), cost(-500000, 500000))

    def test_dense_ground_has_a_ceiling(self):
        dense = self.profile((i / 1000, i * 7919 % 13 / 10000) for i in range(200000))
        self.assertLess(self.watch(f"{dense} --at 100", 2)[1]["triangles"], 30000)

    def test_a_huge_map_costs_the_same_as_a_small_one(self):
        """Both are the same ripples, from their north-west corners."""
        def cost(side):
            def chunk(data):
                return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

            ripples = bytes(range(8)) * (side // 8 + 1)
            rows = b"".join(b"\0" + ripples[row % 8:][:side] for row in range(side))
            (self.folder / "map.png").write_bytes(
                b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIB4x", side, side, 8))
                + chunk(b"IDAT" + zlib.compress(rows, 1)) + chunk(b"IEND"))
            (self.folder / "path.csv").write_text(
                f"east,north\n32,{(side - 1) / 8 - 32}\n48,{(side - 1) / 8 - 36}\n")
            frames = self.watch("--surface map.png --cell 0.125 --heights 0,0.255 --vehicle rover "
                                "--path path.csv", 4, draws=TILES)
            return [(frame["triangles"], frame["draws"], frame["uploaded"]) for frame in frames]

        self.assertEqual(cost(800), cost(4000))

    def test_the_usual_scenes_have_under_20000_triangles(self):
        for scene in ("", "--surface yard --vehicle rover --speed 2"):
            frames = self.watch(f"{scene} --size 160x90 --panel", draws=TILES)
            self.assertLess(max(frame["triangles"] for frame in frames), 20000)

    def test_a_tour_with_a_trailer(self):
        self.watch("--surface crossover --vehicle b85 --trailer caravan --speed 5", 5, draws=TILES)

    def test_shaders_stay_inside_the_first_pi(self):
        shaders = list(harness.SOURCE.glob("platform/*/shaders/*"))
        self.assertGreater(len(shaders), 0)
        for shader in shaders:
            text = shader.read_text()
            self.assertLessEqual(len(re.findall("^varying", text, re.M)), 8, shader)
            self.assertLessEqual(len(re.findall("^attribute", text, re.M)), 8, shader)
            self.assertNotRegex(text, "#extension|dFd|fwidth", shader)


if __name__ == "__main__":
    unittest.main()
