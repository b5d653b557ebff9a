import os
import pickle
import signal
import subprocess
import sys
import threading
import unittest
from collections.abc import Callable
from pathlib import Path

import levelsmith

BRIDGE = "......\n>R.@.X\n######\n"
SAMPLE = (Path(__file__).parents[1] / "fixtures/snakebird-sample.in").read_text()


class ModuleTest(unittest.TestCase):
    def test_takes_a_game_from_a_file(self) -> None:
        file = Path(__file__).parents[2] / "docs/ice.txt"
        level = levelsmith.read(file.read_text())[0]
        self.assertEqual(levelsmith.solve(level).status, "solved")
        self.assertEqual(levelsmith.read("\n".join(level.board), file)[0].id, level.id)
        self.assertEqual([made.level.game for made in levelsmith.generate(file, count=1)], [level.game])

    def test_solves_and_rates(self) -> None:
        self.assertEqual(levelsmith.solve(BRIDGE), levelsmith.Answer("solved", 4, "Rrrrr"))
        self.assertEqual(levelsmith.solve("S#G"), levelsmith.Answer("unsolvable", None, None))
        level = levelsmith.read(SAMPLE)[7]
        self.assertEqual(levelsmith.solve(level, max_states=100).status, "over-budget")
        rating = levelsmith.rate(level)
        self.assertEqual((rating.length, rating.states, rating.dead_states), (46, 36968, 6118))
        self.assertEqual(levelsmith.explain(level)["difficulty"], rating.difficulty)
        self.assertEqual(pickle.loads(pickle.dumps((level, rating))), (level, rating))

    def test_makes_do_with_any_win(self) -> None:
        level = levelsmith.read(SAMPLE)[7]
        found = levelsmith.solve(level, any=True, time=600)
        self.assertEqual((found.status, found.length), ("solvable", None))
        self.assertTrue((found.lower_bound or 99) <= 46 <= (found.upper_bound or 0))
        self.assertEqual(levelsmith.play(level, found.solution or "")[-1].outcome, "won")
        self.assertRaises(levelsmith.InputError, lambda: levelsmith.solve(level, time=0))

    def test_steps_and_validates(self) -> None:
        first, second = levelsmith.play("######\n#@ $.#\n######", "rR")
        self.assertEqual(first.position.board[1], "# @$.#")
        self.assertEqual((second.outcome, second.events), ("won", ("push", "onto-goal")))
        good, bad = levelsmith.validate("S.G\n\nS.?.G")
        self.assertTrue(good.passed)
        self.assertEqual((bad.level, bad.findings[0].code, bad.findings[0].line), (None, "unknown-tile", 3))

    def test_generates_and_queries_what_the_program_does(self) -> None:
        options = "generate --game laser-maze --count 5 --length 20.. --db made.db"
        subprocess.run([os.environ["LEVELSMITH"], *options.split()], check=True, capture_output=True)
        made = levelsmith.generate("laser-maze", count=5, length=(20, None))
        stored = levelsmith.query(Path("made.db"), sort="length:desc")
        self.assertEqual(len(made), 5)
        self.assertCountEqual([level.id for level, _ in stored], [level.id for level, _ in made])
        self.assertEqual(stored[0].rating.length, max(rating.length or 0 for _, rating in made))

    def test_generates_to_a_floor_plan(self) -> None:
        made = levelsmith.generate("laser-maze", size=(6, 6), count=1, symmetry="turn", floor=(20, 24))
        floor = [tile not in "#^>v<" for tile in "".join(made[0].level.text.splitlines()[-6:])]
        self.assertEqual(floor, floor[::-1])
        self.assertIn(sum(floor), range(20, 25))

    def test_errors_name_their_cause(self) -> None:
        with self.assertRaisesRegex(levelsmith.InputError, ":2:3: error: 'q' is not a tile"):
            levelsmith.solve(BRIDGE.replace("R.", "Rq"))
        with self.assertRaisesRegex(ValueError, "'chess' is not a game"):
            levelsmith.generate("chess")
        Path("junk.db").write_text("junk" * 300)
        with self.assertRaises(levelsmith.StorageError):
            levelsmith.query("junk.db")

    def test_other_threads_run_meanwhile(self) -> None:
        # With so long an interval, a thread that holds the GIL is never asked for it.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(1000)
        self.addCleanup(sys.setswitchinterval, usual)
        level = levelsmith.read(SAMPLE)[7]
        worker = threading.Thread(target=lambda: [levelsmith.rate(level) for _ in range(20)])
        worker.start()
        self.assertTrue(worker.is_alive())
        worker.join()

    def test_ctrl_c_stops_a_long_call(self) -> None:
        # Unless they are stopped, these run until the alarm ends the tests.
        rows = ["#@" + " " * 19 + "#", *["#" + " $ ." * 5 + "#", "#" + " " * 20 + "#"] * 6]
        large = "\n".join(["#" * 22, *rows, "#" * 22])
        calls: list[Callable[[], object]] = [
            lambda: levelsmith.solve(large),
            lambda: levelsmith.rate(large),
            lambda: levelsmith.explain(large),
            lambda: levelsmith.validate(f"{large}\n\n" * 1000),
            lambda: levelsmith.generate("sokoban", count=1_000_000),
        ]
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.alarm(120)
        self.addCleanup(signal.alarm, 0)
        for call in calls:
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
                call()


if __name__ == "__main__":
    unittest.main()
