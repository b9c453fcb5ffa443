#!/usr/bin/env python3
"""Joins the plays of samegame-plays.tsv to their boards, and has `dropsolve replay` check them.

    replay_samegame.py BINARY BOARDS

BOARDS has the 20 standard SameGame boards in the contest's format: docs/sources.md says where they
are from. The exit status is that of `replay`.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

PLAYS = Path(__file__).with_name("samegame-plays.tsv")


def boards_in(path: Path) -> Iterator[list[str]]:
    """Gives each board as a record has it, with a string of digits for each row."""
    words = iter(path.read_text().split())
    while rows := int(next(words, 0)):
        columns = int(next(words))
        yield ["".join(next(words) for _ in range(columns)) for _ in range(rows)]


def record_of(number: int, score: int, moves: str, board: list[str]) -> str:
    places = (move.split(",") for move in moves.split())
    played = [{"row": int(row), "column": int(column)} for row, column in places]
    record = {"game": "bubble", "case": number, "board": board, "score": score, "moves": played}
    return json.dumps(record)


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    boards = list(boards_in(Path(sys.argv[2])))
    records = []
    total = 0
    for line in PLAYS.read_text().splitlines():
        number, score, moves = line.split("\t")
        if int(number) > len(boards):
            sys.exit(f"{sys.argv[2]} has no board {number}")
        records.append(record_of(int(number), int(score), moves, boards[int(number) - 1]))
        total += int(score)
    replay = [sys.argv[1], "replay", "--game", "samegame"]
    status = subprocess.run(replay, input="\n".join(records), text=True, check=False).returncode
    if status == 0:
        print(f"Total: {total}")
    return status


if __name__ == "__main__":
    sys.exit(main())
