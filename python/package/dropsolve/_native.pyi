from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, ClassVar, Literal, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self, Unpack

from dropsolve._values import Drop, HandHint, Hint, Move, Review, Transitions

__all__ = [
    "GAMES",
    "PIECES",
    "Game",
    "HandSolution",
    "Solution",
    "Table",
    "__version__",
    "hand_hints",
    "hints",
    "review",
    "solve",
    "solve_hand",
    "solve_hands",
    "solve_many",
]

__version__: str
GAMES: tuple[str, ...]
PIECES: str

_Record: TypeAlias = Mapping[str, Any] | str
_File: TypeAlias = str | bytes | PathLike[str]
_Rows: TypeAlias = Sequence[Sequence[int | str | None]] | NDArray[Any]
_Board: TypeAlias = _Rows | _File | _Record | Game | Solution
_Heights: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]

@type_check_only
class _Options(TypedDict, total=False):
    order: str
    smallest_group: int
    slide: Literal["left", "right", "none"]
    scoring: str
    points: str | int
    bonus: str | int
    penalty: str | int
    must_clear: bool
    fewest_moves: bool
    colours: str
    empty: str | int
    size: str
    crop: str

@final
class Game:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        board: _Rows | _File | _Record | Game,
        *,
        game: str | None = None,
        **options: Unpack[_Options],
    ) -> Self: ...
    def __eq__(self, other: object, /) -> bool: ...
    @property
    def board(self) -> NDArray[np.int64]: ...
    @property
    def score(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def moves(self) -> list[Move]: ...
    def legal_moves(self) -> list[Move]: ...
    def play(self, move: Move | tuple[int, int]) -> Move: ...
    def copy(self) -> Game: ...
    def to_record(self) -> dict[str, Any]: ...
    @staticmethod
    def from_record(record: _Record) -> Game: ...

@final
class Solution:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __eq__(self, other: object, /) -> bool: ...
    @property
    def score(self) -> int | None: ...
    @property
    def move_count(self) -> int | None: ...
    @property
    def proven(self) -> bool: ...
    @property
    def cleared(self) -> bool: ...
    @property
    def moves(self) -> list[Move]: ...
    @property
    def game(self) -> Game: ...
    def to_record(self) -> dict[str, Any]: ...
    @staticmethod
    def from_record(record: _Record) -> Solution: ...

@final
class HandSolution:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __eq__(self, other: object, /) -> bool: ...
    @property
    def won(self) -> bool: ...
    @property
    def lines(self) -> int | None: ...
    @property
    def proven(self) -> bool: ...
    @property
    def moves(self) -> list[Drop]: ...
    def to_record(self) -> dict[str, Any]: ...
    @staticmethod
    def from_record(record: _Record) -> HandSolution: ...

@final
class Table:
    def __new__(cls) -> Self: ...
    @staticmethod
    def generate(pit: str = "6x7") -> Table: ...
    @staticmethod
    def open(path: str | PathLike[str]) -> Table: ...
    def save(self, path: str | PathLike[str]) -> None: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    def profiles(self) -> NDArray[np.uint8]: ...
    def transitions(self) -> Transitions: ...
    def survival(self, horizon: int = 10) -> NDArray[np.float64]: ...

def solve(
    board: _Board,
    *,
    game: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    **options: Unpack[_Options],
) -> Solution: ...
def solve_many(
    boards: Iterable[_Board] | _File,
    *,
    game: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    **options: Unpack[_Options],
) -> list[Solution]: ...
def hints(
    board: _Board,
    *,
    game: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    **options: Unpack[_Options],
) -> list[Hint]: ...
def review(
    play: Game | Solution | HandSolution | _Record,
    *,
    game: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    table: Table | None = None,
    **options: Unpack[_Options],
) -> Review: ...
def solve_hand(
    hand: str, *, start: _Heights | None = None, table: Table | None = None
) -> HandSolution: ...
def solve_hands(
    hands: Iterable[str],
    *,
    start: _Heights | None = None,
    table: Table | None = None,
    threads: int | None = None,
) -> list[HandSolution]: ...
def hand_hints(
    hand: str, *, start: _Heights | None = None, table: Table | None = None
) -> list[HandHint]: ...
