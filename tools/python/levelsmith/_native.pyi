from collections.abc import Sequence
from typing import Any, Literal

_Fields = dict[str, Any]
_Ends = tuple[float | None, float | None]
_Limits = tuple[int | None, int | None, float | None]
_Finding = tuple[Literal["error", "warning"], str, str, int, int]
_Step = tuple[Literal["playing", "won", "lost", "refused"], str, list[str], _Fields]

def version() -> str: ...
def read(text: str, game: str, /) -> list[_Fields]: ...
def solve(text: str, takes_any: bool, limits: _Limits, /) -> _Fields: ...
def rate(text: str, limits: _Limits, /) -> _Fields: ...
def explain(text: str, limits: _Limits, /) -> str: ...
def play(text: str, moves: str, /) -> list[_Step]: ...
def validate(
    text: str, strict: bool, contest: bool, limits: _Limits, /
) -> list[tuple[bool, _Fields, list[_Finding]]]: ...
def generate(
    game: str,
    size: tuple[int, int],
    count: int,
    seed: int,
    length: _Ends,
    difficulty: _Ends,
    symmetry: str,
    floor: _Ends,
    /,
) -> list[tuple[_Fields, _Fields]]: ...
def query(
    database: str,
    game: str,
    bands: Sequence[str],
    difficulty: _Ends,
    length: _Ends,
    branching: _Ends,
    tags: Sequence[str],
    sort: Sequence[str],
    limit: int | None,
    /,
) -> list[tuple[_Fields, _Fields]]: ...
