"""What a finished game adds to its club: the totals, each player's tally, and the ratings."""

from collections.abc import Sequence

from bot.chat import Person
from bot.narration.language import Say
from bot.series.kind import GameResult
from bot.series.registry import kind_and_state
from bot.series.scoring import score_match
from bot.store.clubs import NO_COMPUTER
from bot.store.database import Transaction
from bot.store.ratings import RatedResult
from bot.store.results import Outcome, SeatResult
from bot.tables.table import Table
from core.engine.phrase import phrase
from core.engine.refusal import Refused

# Rating so many again takes a fraction of a second, for which other chats wait.
MOST_RATED_AGAIN = 1000


def add_to_club(tx: Transaction, game: GameResult) -> None:
    """Called once, in the transaction that stores the result."""
    first = game[0]
    if first.outcome is None:
        return
    for club, players in _clubs_of(tx, game):
        tx.clubs.lock(club)
        tx.clubs.count(club, first.ruleset, games=1, friendly=not first.counts)
        if first.counts:
            _tally(tx, club, players, 1)
    if first.rated and first.series_id is None:
        _rate_game(tx, game)
    elif first.rated and first.series_id is not None:
        _rate_in_series(tx, game, first.series_id)


def void(tx: Transaction, club: str, game_id: int) -> None:
    """Make a game that counted a friendly one. If it was part of a rated match, so is the match no more."""
    tx.clubs.lock(club)
    game = tx.results.of_games([game_id])[game_id]
    if not game[0].counts:
        raise Refused(phrase("That game does not count, so there is nothing to void."), id="does-not-count")
    if tx.ratings.rated_since(club, game_id) > MOST_RATED_AGAIN:
        raise Refused(
            phrase("Only the club's last {most} rated results can be voided.", most=MOST_RATED_AGAIN),
            id="too-long-ago",
        )
    for each, players in _clubs_of(tx, game):
        tx.clubs.lock(each)
        tx.clubs.count(each, game[0].ruleset, games=0, friendly=1)
        _tally(tx, each, players, -1)
    tx.results.void(game_id, tx.ratings.games_rated_with(game_id))
    tx.ratings.unrate(club, game_id)


def rating_line(table: Table, say: Say) -> str:
    """How this game, or the match that it completed, has moved the ratings."""
    if not table.record.rated or not (moved := table.tx.ratings.moved_by(table.id)):
        return ""
    names = {seat.person: seat.name for seat in table.tx.results.of_games([table.id])[table.id]}
    # `/forget` takes a name from the results a moment before it does from the ratings.
    moves = tuple(f"{names[key]} {now} ({now - was:+})" for key, (was, now) in moved.items() if key in names)
    return say(phrase("Ratings: {moves}.", moves=moves))


def _clubs_of(tx: Transaction, game: GameResult) -> list[tuple[str, list[SeatResult]]]:
    """A player who came through a link has his own result in his own club too. They are in locking order."""
    seats = {seat.person: seat for seat in game if seat.person and not seat.player.is_computer}
    clubs = {game[0].community: list(seats.values())}
    for seat in seats.values():
        if seat.home_id and (home := tx.places.get(seat.home_id).place.club) != seat.community:
            clubs.setdefault(home, []).append(seat)
    return sorted(clubs.items())


def _tally(tx: Transaction, club: str, players: Sequence[SeatResult], change: int) -> None:
    for seat in players:
        tx.clubs.tally(club, seat.player, seat.level or NO_COMPUTER, str(seat.outcome), change)


def _teams(game: GameResult) -> dict[str, list[Person]]:
    """By side, the winners first."""
    teams: dict[str, dict[str | None, Person]] = {}
    for seat in sorted(game, key=lambda seat: (seat.outcome != Outcome.WON, seat.seat)):
        teams.setdefault(seat.side, {})[seat.person] = seat.player
    return {side: list(team.values()) for side, team in teams.items()}


def _rate_game(tx: Transaction, game: GameResult) -> None:
    first = game[0]
    result = RatedResult(first.game_id, None, first.finished, drawn=first.outcome == Outcome.DRAWN)
    tx.ratings.rate(first.community, result, list(_teams(game).values()))


def _rate_in_series(tx: Transaction, game: GameResult, series_id: int) -> None:
    """A match is rated when its last game ends."""
    series, game_id = tx.series.get(series_id), game[0].game_id
    kind, state = kind_and_state(series)
    match = kind.match_of(state, game_id, [*series.record.finished, *series.record.running])
    others = [other for other in match if other != game_id]
    if match and not others and any(seat.person is None for seat in game):
        # A player has had himself forgotten, so there will be no second game.
        _rate_game(tx, game)
    for earlier in tx.results.of_games(others).values():
        if earlier[0].rated:
            _rate_match(tx, earlier, game)


def _rate_match(tx: Transaction, earlier: GameResult, game: GameResult) -> None:
    score, last = score_match([earlier, game]), game[0]
    assert score
    result = RatedResult(last.game_id, earlier[0].game_id, last.finished, drawn=score.winner is None)
    tx.ratings.rate(last.community, result, [team.players for team in score.teams])
