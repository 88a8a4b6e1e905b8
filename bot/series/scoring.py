"""The score of a two-way match (M-SET-6), for matches, tournaments, campaigns and ratings alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.chat import Person
from bot.series.kind import GameResult


@dataclass(frozen=True)
class Team:
    """Those who played one side, in one game or over both."""

    # The one that they played last.
    side: str
    points: int
    tie_break: int = 0
    # They resigned or forfeited.
    conceded: bool = False
    players: tuple[Person, ...] = ()


@dataclass(frozen=True)
class MatchScore:
    # The one that leads comes first.
    teams: tuple[Team, Team]
    # Both games are over.
    finished: bool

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
    return add_up(*([_team(game, side) for side in sorted({seat.side for seat in game})] for game in games))


def add_up(first: Sequence[Team], second: Sequence[Team] = ()) -> MatchScore:
    """Both list the same two sides in the same order, and the players have swapped in between."""
    teams = [
        replace(
            now,
            points=before.points + now.points,
            tie_break=before.tie_break + now.tie_break,
            conceded=before.conceded or now.conceded,
        )
        for before, now in zip(first, reversed(second), strict=False)
    ]
    leader, other = sorted(teams or first, key=_rank, reverse=True)
    return MatchScore((leader, other), finished=bool(second))


def _team(game: GameResult, side: str) -> Team:
    seats = [seat for seat in game if seat.side == side]
    players = tuple({seat.person: seat.player for seat in seats}.values())
    return Team(side, seats[0].points, seats[0].tie_break, seats[0].conceded, players)


def _rank(team: Team) -> tuple[int, bool, int]:
    """Giving up a game spares figures, so it loses any tie on points."""
    return team.points, not team.conceded, team.tie_break
