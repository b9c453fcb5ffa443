#!/usr/bin/env python3
"""A contestant's unhurried Rtetris solution, to time `dropsolve check` on.

rtetris.py [start|lines|overhang|ceiling|narrow|leak]     the mistake to make, if any
"""

import sys

WIDTH = 6
HEIGHT = 7
DRAWINGS = ["####", "#.. ###", "..# ###", "## ##", ".## ##.", ".#. ###", "##. .##"]
MISTAKE = sys.argv[1] if len(sys.argv) > 1 else None

Shape = frozenset[tuple[int, int]]
Profile = tuple[int, ...]


def placements(drawing: str) -> set[Shape]:
    rows = enumerate(reversed(drawing.split()))
    cells = [(x, y) for y, row in rows for x, cell in enumerate(row) if cell == "#"]
    found = set()
    for _ in range(4):
        right = max(x for x, _ in cells)
        for left in range(WIDTH - right):
            found.add(frozenset((left + x, y) for x, y in cells))
        cells = [(y, right - x) for x, y in cells]
    return found


def has_gap(columns: list[list[int]]) -> bool:
    return any(column and column[-1] >= len(column) for column in columns)


def drop(profile: Profile, shape: Shape) -> Profile | None:
    base = max(profile[x] - y for x, y in shape)
    if base + max(y for _, y in shape) >= HEIGHT and MISTAKE != "ceiling":
        return None
    columns = [list(range(height)) for height in profile]
    for x, y in sorted(shape):
        columns[x].append(base + y)
    if MISTAKE == "overhang" and has_gap(columns):
        return None
    for full in range(base + 3, base - 1, -1):
        if all(full in column for column in columns):
            columns = [[y - (y > full) for y in column if y != full] for column in columns]
    after = tuple(map(len, columns))
    return None if has_gap(columns) or max(after) > HEIGHT else after


def play(hand: list[set[Shape]], alive: set[Profile]) -> set[Profile]:
    for shapes in hand[:45] if MISTAKE == "start" else hand:
        alive = {after for profile in alive for shape in shapes if (after := drop(profile, shape))}
        if MISTAKE == "narrow":
            alive = set(sorted(alive, key=sum)[:2000])
    return alive


def main() -> None:
    pieces = [placements(drawing) for drawing in DRAWINGS]
    numbers = map(int, sys.stdin.read().split())
    start: set[Profile] = {(0,) * WIDTH}
    while length := next(numbers):
        next(numbers)
        next(numbers)
        alive = play([pieces[next(numbers) - 1] for _ in range(length)], start)
        if MISTAKE == "leak":
            start = alive
        if not alive:
            print("Game cannot be won")
            continue
        is_guessed = MISTAKE == "lines" or (MISTAKE == "start" and length > 45)
        cells_left = 0 if is_guessed else min(map(sum, alive))
        print(f"Game can be won with {(4 * length - cells_left) // WIDTH} lines removed")


if __name__ == "__main__":
    main()
