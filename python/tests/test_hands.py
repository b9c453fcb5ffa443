import pickle

import numpy as np
import pytest

from dropsolve import PIECES, HandSolution, Table, hand_hints, review, solve_hand, solve_hands


def dealt(count, length):
    return ["".join(hand) for hand in np.random.default_rng(1).choice([*PIECES], (count, length))]


def test_a_sweep_of_the_arrays_agrees_with_the_solver(tmp_path):
    Table.generate("4x5").save(tmp_path / "table.bin")
    table = pickle.loads(pickle.dumps(Table.open(tmp_path / "table.bin")))
    moves = table.transitions()
    cells = table.profiles().sum(axis=1)
    assert (cells[moves.profile] + 4 == cells[moves.next] + table.width * moves.cleared).all()
    hands = dealt(200, 6)
    results = [best.lines for best in solve_hands(hands, table=table)]
    for hand, lines in zip(hands, results, strict=True):
        alive = np.array([0])
        for piece in hand:
            alive = moves.next[np.isin(moves.profile, alive) & (moves.piece == PIECES.index(piece))]
        assert lines == ((4 * len(hand) - cells[alive].min()) // 4 if len(alive) else None)
    assert None in results and any(results)


def test_many_hands_give_what_each_does():
    hands = dealt(600, 200)
    for hand, best in zip(hands, solve_hands(iter(hands)), strict=True):
        assert best.lines == solve_hand(hand).lines
    assert hand_hints("JOSLI")[0].lines == 3


@pytest.mark.parametrize("hand", ["JOSLI", "OS"])
def test_results_survive_records_and_pickling(hand):
    best = solve_hand(hand)
    assert str(pickle.loads(pickle.dumps(best))) == str(best)
    replayed = HandSolution.from_record(best.to_record())
    assert replayed == best and "not proven" in str(replayed)
    assert review(best).shortfall == 0


def test_a_move_may_cost_the_win():
    moves = [{"rotation": 1, "column": 1}]
    found = review({"game": "rtetris", "hand": "IS", "start": [0, 1, 1, 1, 1, 1], "moves": moves})
    assert found.losses == ["win"] and "costs the win" in str(found)


def test_bad_input_names_the_cause(tmp_path):
    with pytest.raises(ValueError, match=r"hands\[1\]"):
        solve_hands(["IO", "IX"])
    with pytest.raises(TypeError, match="several hands"):
        solve_hands("IO")
    with pytest.raises(ValueError, match="start: "):
        solve_hand("IO", start=[0, -1, 0, 0, 0, 0])
    with pytest.raises(ValueError, match="wide"):
        Table.generate("40x5")
    with pytest.raises(FileNotFoundError):
        Table.open(tmp_path / "table.bin")
    with pytest.raises(ValueError, match="unusable"):
        Table.open("README.md")
