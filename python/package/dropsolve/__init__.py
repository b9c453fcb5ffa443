"""Finds the best play in two puzzles, exactly: Bubble Breaker with its family, and Rtetris.

>>> solve([[0, 1, 0], [0, 1, 0]], game="samegame").score
1004
>>> solve_hand("JOSLI").lines
3
"""

from dropsolve._native import (
    GAMES,
    PIECES,
    Game,
    HandSolution,
    Solution,
    Table,
    __version__,
    hand_hints,
    hints,
    review,
    solve,
    solve_hand,
    solve_hands,
    solve_many,
)
from dropsolve._values import Drop, HandHint, Hint, Mistake, Move, Review, Transitions

__all__ = [
    "GAMES",
    "PIECES",
    "Drop",
    "Game",
    "HandHint",
    "HandSolution",
    "Hint",
    "Mistake",
    "Move",
    "Review",
    "Solution",
    "Table",
    "Transitions",
    "__version__",
    "hand_hints",
    "hints",
    "review",
    "solve",
    "solve_hand",
    "solve_hands",
    "solve_many",
]
