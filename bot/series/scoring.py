"""The score of a two-way match (M-SET-6), for matches, tournaments and ratings alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat import Person
from bot.series.kind import GameResult
from bot.store.results import SeatResult


@dataclass(frozen=True)
class Team:
    """Those who played one side in the first game, and the other in the second."""

    players: tuple[Person, ...]
    points: int
    tie_break: int
    # They resigned or forfeited a game.
    conceded: bool


@dataclass(frozen=True)
class MatchScore:
    # The one that leads comes first.
    teams: tuple[Team, Team]
    # Both games are over.
    finished: bool
    # So is each of its games.
    rated: bool

    @property
    def winner(self) -> Team | None:
        """None for a draw, and until the match is finished. A team that conceded a game never wins."""
        first, second = self.teams
        if not self.finished or first.conceded or _rank(first) == _rank(second):
            return None
        return first


def score_match(games: Sequence[GameResult]) -> MatchScore | None:
    """From the results of its first game, or of both. None if one of them was closed with no result."""
    if not games or any(game[0].outcome is None for game in games):
        return None
    sides = sorted({seat.side for seat in games[0]})

    def team(*its_sides: str) -> Team:
        played = zip(games, its_sides, strict=False)
        return _team([[seat for seat in game if seat.side == side] for game, side in played])

    first, second = sorted((team(*sides), team(*reversed(sides))), key=_rank, reverse=True)
    return MatchScore((first, second), len(games) == 2, all(game[0].rated for game in games))


def _team(games: Sequence[Sequence[SeatResult]]) -> Team:
    return Team(
        players=tuple({seat.person: seat.player for seat in games[-1]}.values()),
        points=sum(seats[0].points for seats in games),
        tie_break=sum(seats[0].tie_break for seats in games),
        conceded=any(seats[0].conceded for seats in games),
    )


def _rank(team: Team) -> tuple[int, bool, int]:
    """Giving up a game spares figures, so it loses any tie on points."""
    return team.points, not team.conceded, team.tie_break
