"""M-SET-6."""

from itertools import product

import pytest

from bot.series.scoring import score_match
from bot.store.results import SeatResult


def game(red, blue, winner, by="rules"):
    """Each side is a name, its points and its tie-break."""
    return [
        SeatResult(
            game_id=1,
            seat=side,
            side=side,
            person=f"terminal:{name}",
            name=name,
            outcome=None if by == "closing" else "won" if name == winner else "lost",
            points=points,
            tie_break=figures,
            ruleset="toy",
            title="Sprint",
            ended_by=by,
            marked=False,
            community="terminal:",
            place_id=1,
            home_id=1,
            finished=0,
        )
        for side, (name, points, figures) in (("red", red), ("blue", blue))
    ]


def winner(*games):
    team = score_match(games).winner
    return team and team.players[0].name


FIRST = game(("ann", 6, 20), ("bob", 3, 15), "ann")


@pytest.mark.parametrize(
    ("points", "figures", "expected"),
    [(4, 0, "ann"), (2, 40, "bob"), (3, 16, "ann"), (3, 14, "bob"), (3, 15, None)],
)
def test_total_medals_win_and_then_figures(points, figures, expected):
    assert winner(FIRST, game(("bob", 6, 20), ("ann", points, figures), "bob")) == expected


@pytest.mark.parametrize("by", ["resignation", "forfeit"])
def test_whoever_gives_up_either_game_never_wins(by):
    for points, figures in product(range(6), (0, 99)):
        given_up = game(("bob", 6, 0), ("ann", points, figures), "bob", by)
        expected = "bob" if points <= 3 else None
        assert winner(FIRST, given_up) == winner(given_up, FIRST) == expected


def test_half_a_match_has_a_score_and_no_winner():
    score = score_match([FIRST])
    assert [team.points for team in score.teams] == [6, 3] and score.winner is None


def test_a_game_that_was_closed_leaves_no_score():
    assert score_match([FIRST, game(("bob", 0, 0), ("ann", 0, 0), None, "closing")]) is None
