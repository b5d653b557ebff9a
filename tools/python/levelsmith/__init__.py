"""Solve, rate, validate and generate levels of grid puzzles.

Names are those of the command line and its JSON. Wherever a level is taken, its text will do. A range is
`(low, high)` with both ends included, and `None` leaves an end open. A `game` is a name, or the path of
a file that holds a game's rules. Every function releases the GIL, and Ctrl-C stops a search.
"""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from . import _native

__version__ = _native.version()


class InputError(ValueError):
    """A level or an argument is at fault. For a level, the message names the line."""


class StorageError(OSError):
    """A database failed."""


@dataclass(frozen=True)
class Level:
    """`text` is the level as a level file has it."""

    text: str
    id: str
    game: str
    name: str
    source: str
    board: tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    """`unsolvable` is proved. `length` is the fewest moves; when only `solvable`, the bounds enclose it."""

    status: Literal["solved", "solvable", "unsolvable", "over-budget"]
    length: int | None
    solution: str | None
    lower_bound: int | None = field(default=None, kw_only=True)
    upper_bound: int | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Rating(Answer):
    """Unless `exact`, the counts cover only the part that was explored."""

    difficulty: float | None
    band: str | None
    tags: tuple[str, ...]
    states: int
    branching: float
    optimal_solutions: float
    dead_states: int
    exact: bool


class RatedLevel(NamedTuple):
    level: Level
    rating: Rating


@dataclass(frozen=True)
class Step:
    """A move that loses or is refused has a `reason`, and leaves `position` as it was."""

    outcome: Literal["playing", "won", "lost", "refused"]
    reason: str
    events: tuple[str, ...]
    position: Level


@dataclass(frozen=True)
class Finding:
    severity: Literal["error", "warning"]
    code: str
    message: str
    line: int
    column: int


@dataclass(frozen=True)
class Validation:
    """`level` is None where the text makes no board that can be played."""

    passed: bool
    level: Level | None
    findings: tuple[Finding, ...]


def _text(level: Level | str) -> str:
    return level.text if isinstance(level, Level) else level


def _words(words: str | Sequence[str]) -> Sequence[str]:
    return [words] if isinstance(words, str) else words


def read(text: str, game: str | os.PathLike[str] = "") -> list[Level]:
    """The levels of a text in any format. Without `game`, it is told from the content."""
    return [Level(**level) for level in _native.read(text, os.fspath(game))]


def solve(
    level: Level | str,
    *,
    any: bool = False,
    max_states: int | None = None,
    max_memory: int | None = None,
    time: float | None = None,
) -> Answer:
    """A shortest solution, or with `any` the first. `max_memory` is in bytes, and `time` in seconds."""
    return Answer(**_native.solve(_text(level), any, (max_states, max_memory, time)))


def rate(
    level: Level | str,
    *,
    max_states: int | None = None,
    max_memory: int | None = None,
    time: float | None = None,
) -> Rating:
    """The shortest solution that the limits allow, with the difficulty, tags and counts."""
    return Rating(**_native.rate(_text(level), (max_states, max_memory, time)))


def explain(
    level: Level | str,
    *,
    max_states: int | None = None,
    max_memory: int | None = None,
    time: float | None = None,
) -> dict[str, Any]:
    """The JSON record of `levelsmith explain`."""
    record: dict[str, Any] = json.loads(_native.explain(_text(level), (max_states, max_memory, time)))
    return record


def play(level: Level | str, moves: str) -> list[Step]:
    """Plays moves, spelt as in a solution, up to the first that wins, loses or is refused."""
    steps = _native.play(_text(level), moves)
    return [Step(outcome, reason, tuple(events), Level(**after)) for outcome, reason, events, after in steps]


def validate(
    levels: Level | str,
    *,
    strict: bool = False,
    contest: bool = False,
    max_states: int | None = None,
    max_memory: int | None = None,
    time: float | None = None,
) -> list[Validation]:
    """One for each level of the text. A bad level gives findings, not an exception."""
    checked = _native.validate(_text(levels), strict, contest, (max_states, max_memory, time))
    return [
        Validation(passed, Level(**level) if level else None, tuple(Finding(*found) for found in findings))
        for passed, level, findings in checked
    ]


def generate(
    game: str | os.PathLike[str],
    *,
    size: tuple[int, int] | None = None,
    count: int = 100,
    seed: int = 1,
    length: tuple[int | None, int | None] = (None, None),
    difficulty: tuple[float | None, float | None] = (None, None),
    symmetry: str | None = None,
    floor: tuple[int | None, int | None] = (None, None),
) -> list[RatedLevel]:
    """The same arguments give the same levels; fewer than `count` if no more can be found."""
    made = _native.generate(
        os.fspath(game), size or (0, 0), count, seed, length, difficulty, symmetry or "", floor
    )
    return [RatedLevel(Level(**level), Rating(**rating)) for level, rating in made]


def query(
    database: str | os.PathLike[str],
    *,
    game: str | os.PathLike[str] = "",
    bands: str | Sequence[str] = (),
    difficulty: tuple[float | None, float | None] = (None, None),
    length: tuple[int | None, int | None] = (None, None),
    branching: tuple[float | None, float | None] = (None, None),
    tags: str | Sequence[str] = (),
    sort: str | Sequence[str] = (),
    limit: int | None = None,
) -> list[RatedLevel]:
    """The matches in a database, which is neither made nor changed. A sort key is `FIELD` or `FIELD:desc`."""
    found = _native.query(
        os.fspath(database),
        os.fspath(game),
        _words(bands),
        difficulty,
        length,
        branching,
        _words(tags),
        _words(sort),
        limit,
    )
    return [RatedLevel(Level(**level), Rating(**rating)) for level, rating in found]
