import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from dropsolve import GAMES, Game, Solution, hints, review, solve, solve_many

ROWS = [[0, 1, 0], [0, 1, 0]]


def dealt(count, rows=3, columns=4, colours=3):
    return np.random.default_rng(1).integers(colours, size=(count, rows, columns))


def after(game, move):
    later = game.copy()
    later.play(move)
    return later


def best_by_brute_force(game):
    scores = [best_by_brute_force(after(game, move)) for move in game.legal_moves()]
    return max(scores, default=game.score)


@pytest.mark.parametrize("name", ["contest", "breaker", "samegame", "popstar"])
def test_scores_hints_and_losses_are_those_of_brute_force(name):
    boards = dealt(20)
    for board, best in zip(boards, solve_many(boards, game=name), strict=True):
        game = Game(board, game=name)
        assert (best.score, best.proven) == (best_by_brute_force(game), True)
        losses = []
        while ranked := hints(game):
            worst = ranked[-1]
            assert solve(game).score == ranked[0].score == best_by_brute_force(game)
            game.play(worst.move)
            assert worst.score == best_by_brute_force(game)
            losses.append(ranked[0].score - worst.score)
        assert review(game).losses == losses


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (np.array(ROWS, dtype=np.uint8), {}),
        (np.array(ROWS).T.copy().T, {}),
        (((7, 12, 7), (7, 12, 7)), {}),
        ([[None, -1, 0], [5, 1, 5], [5, 1, 5]], {"empty": 0}),
        ([list("xyx"), list("xyx")], {}),
        (["RGR", "RGR"], {}),
        ("0 1 0\r\n0 1 0\r\n", {}),
        ("2 3\n0 1 0\n0 1 0\n0 0\n", {}),
        (str(ROWS), {}),
        ("010\n010".encode("utf-16"), {}),
    ],
)
def test_each_form_of_a_board_gives_the_same_score(board, options):
    assert solve(board, game="samegame", **options).score == 1004


def test_a_game_keeps_the_numbers_that_it_was_given():
    game = Game([[7, -1], [7, 12]], game="samegame")
    assert game.board.tolist() == [[7, -1], [7, 12]]
    assert game.legal_moves()[0].colour == 7
    assert pickle.loads(pickle.dumps(game)).board.tolist() == game.board.tolist()


def test_the_rule_options_change_the_game():
    assert solve(ROWS, game="samegame", bonus=7, points="n").score == 13
    assert solve(ROWS, game="samegame", smallest_group=3, must_clear=True).score is None
    fewest = solve(ROWS, game="clear", fewest_moves=True)
    assert (fewest.score, fewest.move_count, fewest.cleared) == (None, 2, True)


def test_the_moves_of_a_screenshot_have_their_pixels():
    path = Path("samples/screenshot.png")
    game = Game(path.read_bytes(), game="breaker")
    area = game.to_record()["area"]
    rows, columns = game.board.shape
    best = pickle.loads(pickle.dumps(solve(path, game="breaker", time_limit=0.05)))
    assert best.moves
    for move in best.moves:
        assert (move.x - area["left"]) * columns // area["width"] == move.column - 1
        assert (move.y - area["top"]) * rows // area["height"] == move.row - 1


def test_a_file_of_boards_is_solved_in_order():
    assert [best.score for best in solve_many(Path("samples/bubble.in"), game="contest")] == [10, 0]
    assert solve_many([], game="contest") == []


@pytest.mark.parametrize("name", GAMES)
def test_results_survive_records_and_pickling(name):
    game = Game(dealt(1, 4, 4)[0], game=name)
    game.play(game.legal_moves()[0])
    assert Game.from_record(json.dumps(game.to_record())).moves == game.moves
    best = solve(game)
    for value in [game, best, hints(game), review(game)]:
        assert pickle.loads(pickle.dumps(value)) == value
    assert pickle.loads(pickle.dumps(best)).proven
    replayed = Solution.from_record(best.to_record())
    assert (replayed.moves, replayed.proven) == (best.moves, False)
    assert review(review(game).to_record()).losses == review(game).losses


def test_a_search_that_is_cut_short_says_so_and_a_later_one_starts_from_its_play():
    first = solve(dealt(1, 15, 15, 5)[0], game="samegame", time_limit=0.2)
    assert not first.proven and "not proven" in str(first) and "not proven" in repr(first)
    assert solve(first, time_limit=0).score >= first.score
    assert solve(first.to_record(), time_limit=0).score >= first.score


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        ([], {}, "1 to 32 rows"),
        (np.zeros((1080, 1920, 3)), {}, "found 1080 by 1920"),
        ([[0, 1], [0]], {}, "row 2: expected 2 cells"),
        ([[0, 1], [-1, 1]], {}, "row 1, column 1 floats"),
        ([[0, 1], [0, -2]], {"order": "rgbyp"}, "row 2, column 2"),
        ([list(range(11))], {}, "ten colours"),
        ([["R G", "R"], ["R G", "R"]], {}, "one symbol in each cell"),
        ("shot.png", {}, "pathlib.Path"),
        ("hello", {}, "not look like a board"),
        ("000\n111", {}, "empty=0"),
        ("1 2 0 0\n1 2 1 1\n", {"game": "nothing"}, "samegame"),
        (b"\x89PNG\r\n\x1a\n", {}, "cut short"),
        (Path("samples/bubble.in"), {}, "expected one board, found 2"),
        (Game(ROWS, game="breaker"), {}, "its own rules"),
        ({"game": "bubble", "board": ["00"], "moves": [], "score": 2}, {}, "move 1 is missing"),
        (ROWS, {"points": "n^"}, "points: "),
        (ROWS, {"time_limit": float("nan")}, "time_limit"),
        (ROWS, {"threads": -1}, "threads"),
        (ROWS, {"memory": 5}, "memory"),
    ],
)
def test_bad_input_raises_a_value_error_that_names_the_cause(board, options, words):
    with pytest.raises(ValueError, match=words):
        solve(board, **{"game": "samegame", **options})


def test_other_faults_raise_their_own_errors():
    with pytest.raises(TypeError, match="`game` is required"):
        solve(ROWS)
    with pytest.raises(TypeError, match="colors"):
        solve(ROWS, game="samegame", colors="12")
    with pytest.raises(TypeError, match="found float"):
        solve(np.zeros((2, 2)), game="samegame")
    with pytest.raises(FileNotFoundError, match="nowhere"):
        solve(Path("nowhere"), game="samegame")
    with pytest.raises(ValueError, match=r"boards\[1\]: row 2"):
        solve_many([ROWS, [[0], []]], game="samegame")
    with pytest.warns(UserWarning, match="title"):
        solve("Round one\n2 3\n0 1 0\n0 1 0\n", game="contest")


def test_an_illegal_move_leaves_the_game_as_it_was():
    game = Game(ROWS, game="contest")
    before = game.copy()
    for cell in [(1, 2), (0, 1), (-1, 1), (1, 10**9)]:
        with pytest.raises(ValueError):
            game.play(cell)
    assert game == before and game.moves == []
