"""Each player's rating in each club, and the step by which each rated result moved it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from bot.chat import Person
from bot.store.results import person_from
from bot.store.schema import rating_steps as steps
from bot.store.schema import ratings

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

# The model's numbers are scaled to read like Elo's: 200 points more win about three results in four.
FIRST_RATING, FIRST_DOUBT = 1500.0, 200.0
PROVISIONAL_RESULTS = 5
IDLE_DAYS = 180


@dataclass(frozen=True)
class Rating:
    player: Person
    mu: float = FIRST_RATING
    sigma: float = FIRST_DOUBT
    results: int = 0
    # When his last rated result came.
    played: float = 0.0

    @property
    def shown(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.results < PROVISIONAL_RESULTS


@dataclass(frozen=True)
class RatedResult:
    """A single game, or a whole match."""

    # The game that completed it, and the other game of a match.
    game_id: int
    first_game: int | None
    finished: float
    drawn: bool


# Two teams, the winners first.
Teams = Sequence[Sequence[Rating]]


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce(mu=FIRST_RATING, sigma=FIRST_DOUBT, beta=125.0, tau=8.0)


def rated(result: RatedResult, teams: Teams) -> Teams:
    model = _model()
    moved = model.rate(
        [[model.rating(each.mu, each.sigma) for each in team] for team in teams],
        ranks=[0, 0 if result.drawn else 1],
    )
    return [
        [
            Rating(old.player, new.mu, new.sigma, old.results + 1, result.finished)
            for old, new in zip(before, after, strict=True)
        ]
        for before, after in zip(teams, moved, strict=True)
    ]


class Ratings:
    """Whoever changes them holds the club's lock (`Clubs.lock`), so the steps' numbers are the true order."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of(self, club: str, person: Person) -> Rating:
        query = select(ratings).where(ratings.c.community == club, ratings.c.person == person.key)
        row = self._connection.execute(query).first()
        return _rating(row, row.name) if row else Rating(person)

    def best(self, club: str, now: float, most: int, skip: int = 0) -> list[Rating]:
        """Without the long idle."""
        query = (
            select(ratings)
            .where(ratings.c.community == club, ratings.c.played > now - IDLE_DAYS * 24 * 3600)
            .order_by(ratings.c.mu.desc(), ratings.c.person.desc())
        )
        return [_rating(row, row.name) for row in self._connection.execute(query.offset(skip).limit(most))]

    def course(self, club: str, person: Person, most: int) -> list[int]:
        """His rating before each of his last results, and now."""
        query = select(steps.c.mu).where(steps.c.person == person.key, steps.c.community == club)
        earlier = list(self._connection.scalars(query.order_by(steps.c.number.desc()).limit(most)))
        return [*map(round, reversed(earlier)), self.of(club, person).shown]

    def moved_by(self, game_id: int) -> dict[str, tuple[int, int]]:
        """The ratings before and after the result that this game completed, by person."""
        query = select(steps).where(steps.c.game_id == game_id, steps.c.person.is_not(None))
        rows = self._connection.execute(query.order_by(steps.c.slot))
        return {row.person: (round(row.mu), round(row.mu_after)) for row in rows}

    def games_rated_with(self, game_id: int) -> list[int]:
        """The games of the rated result that this one is part of, if any."""
        row = self._connection.execute(select(steps).where(_has_game(game_id))).first()
        return list(filter(None, (row.game_id, row.first_game))) if row else []

    def rated_since(self, club: str, game_id: int) -> int:
        """How many of the club's results were rated after this game's."""
        number = self._number_of(game_id)
        return 0 if number is None else self._last_number(club) - number

    def rate(self, club: str, result: RatedResult, teams: Sequence[Sequence[Person]]) -> None:
        before = [[replace(self.of(club, person), player=person) for person in team] for team in teams]
        after = rated(result, before)
        self._connection.execute(
            insert(steps), _steps(club, self._last_number(club) + 1, result, before, after)
        )
        self._save(club, [each for team in after for each in team])

    def unrate(self, club: str, game_id: int) -> None:
        """Take a game's result out, and rate again all that followed it."""
        if (first := self._number_of(game_id)) is not None:
            self._rate_again_without(club, first)

    def move(self, old: str, new: str) -> None:
        """A club has a new key. What was rated under that key in the meantime comes last."""
        if not self._last_number(old):
            return  # A move is told twice (TG-10), and the second must not rate everything again.
        newer = self._take_steps(new, 1)
        self._connection.execute(delete(ratings).where(ratings.c.community == new))
        for table in (ratings, steps):
            self._connection.execute(update(table).where(table.c.community == old).values(community=new))
        for _, rows in groupby(newer, lambda row: row.number):
            result, teams = _result(list(rows))
            self.rate(new, result, [[each.player for each in team] for team in teams])

    def forget(self, person: Person) -> None:
        """His steps stay, with no name, so that his opponents' ratings can still be computed again."""
        self._connection.execute(delete(ratings).where(ratings.c.person == person.key))
        self._connection.execute(update(steps).where(steps.c.person == person.key).values(person=None))

    def _take_steps(self, club: str, first: int) -> Sequence[Row[Any]]:
        since = (steps.c.community == club) & (steps.c.number >= first)
        own = (ratings.c.community == club) & (ratings.c.person == steps.c.person)
        query = select(steps, ratings.c.name).outerjoin(ratings, own).where(since)
        rows = self._connection.execute(query.order_by(steps.c.number, steps.c.slot)).all()
        self._connection.execute(delete(steps).where(since))
        return rows

    def _rate_again_without(self, club: str, leaving_out: int) -> None:
        rows, number = self._take_steps(club, leaving_out), leaving_out
        current: dict[str, Rating] = {}
        again: list[dict[str, Any]] = []
        for old_number, its_rows in groupby(rows, lambda row: row.number):
            result, stored = _result(list(its_rows))
            before = [
                [one if one.player.is_forgotten else current.setdefault(one.player.key, one) for one in team]
                for team in stored
            ]
            if old_number != leaving_out:
                after = rated(result, before)
                again += _steps(club, number, result, before, after)
                current |= {each.player.key: each for team in after for each in team}
                number += 1
        if again:
            self._connection.execute(insert(steps), again)
        self._save(club, list(current.values()))

    def _number_of(self, game_id: int) -> int | None:
        number: int | None = self._connection.scalar(select(steps.c.number).where(_has_game(game_id)))
        return number

    def _last_number(self, club: str) -> int:
        return self._connection.scalar(select(func.max(steps.c.number)).where(steps.c.community == club)) or 0

    def _save(self, club: str, changed: Sequence[Rating]) -> None:
        theirs = ratings.c.person.in_([each.player.key for each in changed])
        self._connection.execute(delete(ratings).where(ratings.c.community == club, theirs))
        rows = [
            {"community": club, "name": each.player.name, **_columns(each)}
            for each in changed
            if each.results and not each.player.is_forgotten
        ]
        if rows:
            self._connection.execute(insert(ratings), rows)


def _has_game(game_id: int) -> ColumnElement[bool]:
    return (steps.c.game_id == game_id) | (steps.c.first_game == game_id)


def _rating(row: Row[Any], name: str | None) -> Rating:
    return Rating(person_from(row.person, name or ""), row.mu, row.sigma, row.results, row.played)


def _result(rows: Sequence[Row[Any]]) -> tuple[RatedResult, Teams]:
    first = rows[0]
    teams = [[_rating(row, row.name) for row in rows if row.team == team] for team in (0, 1)]
    return RatedResult(first.game_id, first.first_game, first.finished, first.drawn), teams


def _columns(rating: Rating) -> dict[str, Any]:
    person = None if rating.player.is_forgotten else rating.player.key
    return {
        "person": person,
        **{name: getattr(rating, name) for name in ("mu", "sigma", "results", "played")},
    }


def _steps(club: str, number: int, result: RatedResult, before: Teams, after: Teams) -> list[dict[str, Any]]:
    moves = [(team, *move) for team in (0, 1) for move in zip(before[team], after[team], strict=True)]
    shared = {"community": club, "number": number, **vars(result)}
    return [
        {**shared, "slot": slot, "team": team, **_columns(old), "mu_after": new.mu}
        for slot, (team, old, new) in enumerate(moves)
    ]
