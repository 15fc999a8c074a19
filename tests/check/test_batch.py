"""Several profiles against several vehicles."""

import csv
import json
import unittest

from checking import FLAT, RAMP, Case, check, table
from harness import BIN, run


class Batch(Case):
    def setUp(self):
        self.file("flat.csv", table(FLAT))
        self.file("ramp.csv", table(RAMP))
        self.file("bad.csv", "no numbers\nat all\n")

    def many(self, *words, status):
        return run(BIN / "trundle", "check", *words, cwd=self.folder, status=status).stdout

    def rows(self, *words, status):
        text = self.many(*words, "--format", "csv", status=status)
        return list(csv.DictReader(text.splitlines()))

    def test_a_row_for_each_pair_in_order_as_each_would_be_alone(self):
        rows = self.rows("flat.csv", "ramp.csv", "--vehicles", "b85, b99", status=1)
        self.assertEqual([(row["profile"], row["vehicle"], row["verdict"]) for row in rows],
                         [("flat.csv", "b85", "clear"), ("flat.csv", "b99", "clear"),
                          ("ramp.csv", "b85", "scrapes"), ("ramp.csv", "b99", "scrapes")])
        self.near(float(rows[0]["least_clearance"]), 0.12)
        self.assertEqual(float(rows[3]["least_clearance"]),
                         check(RAMP, "--vehicle b99")["least_clearance"])
        self.assertIn("2 points", rows[0]["read"])
        self.assertIn("compliance", rows[0]["caveat"])
        self.assertEqual(len(self.rows("flat.csv", "--vehicle", "b85", status=0)), 1)

    def test_a_bad_file_has_an_error_row_and_stops_nothing(self):
        words = ("bad.csv", "missing.csv", "flat.csv", "--vehicles", "b85,nonesuch")
        verdicts = ["error"] * 4 + ["clear", "error"]
        rows = self.rows(*words, status=2)
        self.assertEqual([row["verdict"] for row in rows], verdicts)
        self.assertIn("missing.csv", rows[2]["error"])
        self.assertEqual(rows[2]["least_clearance"], "")
        documents = json.loads(self.many(*words, "--format", "json", status=2))
        self.assertEqual([document["verdict"] for document in documents], verdicts)
        self.assertEqual(documents[4]["scrapes"], [])
        text = self.many(*words, status=2)
        self.assertEqual([line.split()[2] for line in text.splitlines()[1:7]], verdicts)
        self.assertRegex(text, "(?m)^error: .*nonesuch")

    def test_the_other_options_hold_for_every_pair(self):
        self.file("beam.csv", "2,2.5\n3,2.5\n")
        rows = self.rows("flat.csv", "--profile", "flat.csv", "--vehicles", "b85,b99", "--height",
                         "2.6", "--ceiling", "beam.csv", "--output-units", "mm", status=1)
        self.assertEqual([(row["verdict"], round(float(row["least_headroom"]))) for row in rows],
                         [("strikes", -100)] * 4)

    def test_a_readers_note_is_kept(self):
        self.file("holes.csv", "Station,Level\n0,0\n5,\n10,0\n")
        (row,) = self.rows("holes.csv", "--vehicle", "b85", "--skip-missing", status=0)
        self.assertIn("holes.csv", row["note"] + row["warning"])

    def test_names_stay_text(self):
        names = ["=1+1.csv", "@sum.csv", "+a.csv", 'a,"b".csv', "\x1b[2J.csv", "\udce9.csv"]
        for name in names:
            self.file(name, table(FLAT))
        rows = self.rows(*names, "--vehicle", "b85", status=0)
        self.assertEqual(rows[3]["profile"], names[3])
        for row in rows:
            self.assertNotIn(row["profile"][0], "=@+")
            self.assertNotIn(row["read"][0], "=@+")
        self.assertNotIn("\x1b", self.many(*names, "--vehicle", "b85", status=0))
        json.loads(self.many(*names, "--vehicle", "b85", "--format", "json", status=0))

    def test_wide_names_and_accents_line_up(self):
        names = ("\u5742\u9053.csv", "cafe\u0301.csv", "flat.csv")  # each takes 8 columns
        for name in names:
            self.file(name, table(FLAT))
        lines = self.many(*names, "--vehicle", "b85", status=0).splitlines()[1:4]
        self.assertEqual([line.split("b85")[0] for line in lines], [name + "  " for name in names])

    def test_bad_usage(self):
        self.refused(FLAT, "--vehicles b85,b99", "standard input")
        self.refused(None, "hump --vehicles b85,,b99", "--vehicles")
        self.refused(None, "hump --vehicles b85 --vehicle b99", "not both")
        self.refused(None, "hump driveway --vehicle b85 --plot a.png", "--plot")


if __name__ == "__main__":
    unittest.main()
