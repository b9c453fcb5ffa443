"""The plain values that the native module returns. It gives their fields by position."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Move(NamedTuple):
    """One group broken. Rows and columns count from 1 at the top left, before the move."""

    row: int
    column: int
    colour: int
    """As `Game.board` has it."""
    colour_name: str
    size: int
    points: int
    cells: tuple[tuple[int, int], ...]
    """The row and the column of each bubble of the group."""
    x: int | None
    """With `y`, the pixel to tap, if the board is from a screenshot."""
    y: int | None


class Hint(NamedTuple):
    """A first move, with the result of the best play found that starts with it."""

    move: Move
    score: int | None
    move_count: int | None
    proven: bool


class Drop(NamedTuple):
    """One piece placed. `column` is that of its leftmost cell, from 1."""

    piece: str
    rotation: int
    column: int
    cleared: int


class HandHint(NamedTuple):
    """A first move, with the most lines of a win that starts with it, if there is one."""

    move: Drop
    lines: int | None


class Mistake(NamedTuple):
    """A move that cost something. `number` counts from 1."""

    number: int
    made: Move | Drop
    loss: int | Literal["win"]
    """If it is not proven, it is what a better play that was found gains."""
    proven: bool
    better: Move | Drop


@dataclass(frozen=True)
class Review:
    """Where a play went wrong. `str` gives it in words."""

    best: int | None
    """The best score, count of moves or lines, unless no play reaches the goal."""
    reached: int | None
    """That of the play, or if it is unfinished, the best that it can still reach."""
    shortfall: int | Literal["win"]
    proven: bool
    """Whether `best` and every loss are."""
    losses: list[int | Literal["win"]]
    """For each move, the best result before it, less the best after it."""
    mistakes: list[Mistake]
    _words: str = field(repr=False)
    _record: str = field(repr=False)

    def __str__(self) -> str:
        return self._words

    def to_record(self) -> dict[str, Any]:
        """The play's record, with `best`, and with `loss` and `proven` on each move."""
        record: dict[str, Any] = json.loads(self._record)
        return record


class Transitions(NamedTuple):
    """Every legal move of a pit, as arrays of one length."""

    profile: NDArray[np.uint32]
    """A row of `Table.profiles()`, as `next` is."""
    piece: NDArray[np.uint8]
    """An index into `PIECES`."""
    rotation: NDArray[np.uint8]
    column: NDArray[np.uint8]
    cleared: NDArray[np.uint8]
    next: NDArray[np.uint32]
