#!/usr/bin/env python3
"""A contestant's unhurried Bubble Breaker solution, to time `dropsolve check` on.

bubble.py [number|greedy|gaps|free|tops|large]     the mistake to make, if any
"""

import sys
from functools import cache

MISTAKE = sys.argv[1] if len(sys.argv) > 1 else None

# Columns, each from the bottom.
Board = tuple[tuple[int, ...], ...]
Group = set[tuple[int, int]]


def groups_by_colour(board: Board) -> dict[int, list[Group]]:
    unseen = {(x, y): colour for x, column in enumerate(board) for y, colour in enumerate(column)}
    found: dict[int, list[Group]] = {}
    while unseen:
        first, colour = unseen.popitem()
        group = [first]
        for x, y in group:
            for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if unseen.get(cell) == colour:
                    del unseen[cell]
                    group.append(cell)
        if len(group) > 1:
            found.setdefault(colour, []).append(set(group))
    return found


def is_top_of_one_column(board: Board, group: Group) -> bool:
    x, y = max(group)
    return min(group)[0] == x and y == len(board[x]) - 1


def moves(board: Board) -> list[Group]:
    found = groups_by_colour(board)
    if MISTAKE == "free" or not found:
        return [group for groups in found.values() for group in groups]
    due = found[min(found)]
    if MISTAKE == "greedy" or (MISTAKE == "large" and sum(map(len, board)) > 100):
        return [max(due, key=len)]
    if MISTAKE == "tops":
        return [group for group in due if not is_top_of_one_column(board, group)] or due
    return due


def without(board: Board, group: Group) -> Board:
    columns = (
        tuple(colour for y, colour in enumerate(column) if (x, y) not in group)
        for x, column in enumerate(board)
    )
    return tuple(column for column in columns if column or MISTAKE == "gaps")


@cache
def best_score(board: Board) -> int:
    totals = (
        len(group) * (len(group) - 1) + best_score(without(board, group)) for group in moves(board)
    )
    return max(totals, default=0)


def main() -> None:
    numbers = map(int, sys.stdin.read().split())
    case = 0
    while rows := next(numbers):
        columns = next(numbers)
        grid = [[next(numbers) for _ in range(columns)] for _ in range(rows)]
        case = 1 if MISTAKE == "number" else case + 1
        print(f"Case {case}: {best_score(tuple(zip(*reversed(grid))))}")
        best_score.cache_clear()


if __name__ == "__main__":
    main()
