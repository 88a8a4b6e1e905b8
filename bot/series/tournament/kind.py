"""A tournament as a series. Commands only change its state: each advance does what that calls for."""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import partial
from itertools import islice

from msgspec.structs import replace

from bot.chat import FORGOTTEN, Button, Message, Person
from bot.narration.language import Say
from bot.series.kind import Closing, Ended, Finished, GameResult, Progress, SeriesKind, Summary
from bot.series.opening import Opening
from bot.series.tournament import games, news, words
from bot.series.tournament.pairing import next_pairings, seed, settle_unplayed
from bot.series.tournament.ranking import winners
from bot.series.tournament.standings import standings_message
from bot.series.tournament.state import DAY, SIZES, Pairing, Tournament
from bot.store.records import EndedBy
from bot.store.results import Outcome
from core.engine.phrase import phrase

# A large round is opened and closed over several transactions, so that other chats are served in between.
_PAIRINGS_AT_ONCE = 4
_FORFEITS_TO_WITHDRAW = 2

News = list[Callable[[Say], Message]]


class Tournaments(SeriesKind[Tournament]):
    name = "tournament"
    state_type = Tournament

    def advance(self, state: Tournament, finished: Finished, ended: Ended | None, now: float) -> Progress:
        if ended:
            state.running.remove(ended.result[0].game_id)
            return Progress(news=_hear(state, ended.result, finished), due=now)
        told = _start_if_due(state, now)
        if not state.started and not state.called_off:
            return Progress(due=state.starts)
        if closings := list(islice(_closings(state, now), 2 * _PAIRINGS_AT_ONCE)):
            return Progress(closings=closings, due=now)
        if state.called_off:
            state.over = True
            return Progress(news=told, over=True)
        told += _move_on(state, finished, now)
        if state.over:
            return Progress(news=told, over=True)
        waiting = _to_open(state)
        openings = [
            each for pairing in waiting[:_PAIRINGS_AT_ONCE] for each in _openings(state, pairing, now)
        ]
        deadline = min(pairing.deadline for pairing in state.rounds[-1].pairings if not pairing.settled)
        return Progress(openings, told, due=now if len(waiting) > _PAIRINGS_AT_ONCE else deadline)

    def opened(self, state: Tournament, game_ids: Sequence[int]) -> None:
        remaining = iter(game_ids)
        for pairing in _to_open(state):
            pairing.games += islice(remaining, len(_missing_games(state, pairing)))
        state.running += game_ids

    def delay(self, state: Tournament, seconds: float) -> None:
        state.put_off(seconds)

    def notice(self, state: Tournament, say: Say) -> Message:
        return standings_message(state, say)

    def ruling(self, state: Tournament, finished: Finished, say: Say) -> str:
        found = (each for each in state.pairings if finished.games[-1] in each.games)
        pairing = copy(next(found, None))
        if pairing is None or len(pairing.players) == 1 or state.called_off:
            return ""
        results = finished.results([game for game in pairing.games if game in finished.games])
        if len(results) < len(pairing.games):
            return ""
        if not pairing.settled:
            # The tournament has yet to hear of this game, which may cost a player his place.
            state = replace(state, entrants=[copy(entrant) for entrant in state.entrants])
            _withdraw_the_vanished(state, finished.results(finished.games[-1:])[0], finished)
            games.settle_played(state, pairing, results)
        return news.pairing_ruling(state, pairing, results, say)

    def overview_button(self, state: Tournament, say: Say) -> Button:
        return words.button(state, say, phrase("Standings"), "standings", primary=True)

    def match_of(self, state: Tournament, game_id: int, games: Sequence[int]) -> Sequence[int]:
        matches = (each.games[:2] for each in state.pairings if state.games_a_pairing == 2)
        return next((both for both in matches if game_id in both), ())

    def summary(self, state: Tournament, finished: Finished, *, over: bool) -> Summary:
        first = next((state.entrants[winner].person.name for winner in winners(state)), None)
        return Summary(state.title, max(1, len(state.rounds)), first)

    def people(self, state: Tournament) -> Collection[str]:
        named = [key for each in state.entrants for key in (each.person.key, each.offered)]
        return {key for key in (state.organiser, *named) if key and not key.startswith(FORGOTTEN)}

    def forget(self, state: Tournament, person: Person) -> None:
        state.organiser = "" if state.organiser == person.key else state.organiser
        for number, entrant in enumerate(state.entrants):
            if entrant.person.key == person.key:
                entrant.person, entrant.rating = Person(FORGOTTEN, str(number), ""), 0
                entrant.left |= not state.over
            if entrant.offered == person.key:
                entrant.offered = None


def _hear(state: Tournament, game: GameResult, finished: Finished) -> News:
    told = _withdraw_the_vanished(state, game, finished)
    _settle(state, finished)
    return told


def _withdraw_the_vanished(state: Tournament, game: GameResult, finished: Finished) -> News:
    """Whoever runs out of time twice has gone, and must not keep an opponent waiting in every round."""

    def timed_out(each: GameResult) -> set[str]:
        forfeited = each[0].ended_by == EndedBy.FORFEIT
        return {seat.person for seat in each if forfeited and seat.person and seat.outcome == Outcome.LOST}

    told: News = []
    for key in timed_out(game):
        number = state.number_of(key)
        if number is None or (entrant := state.entrants[number]).left:
            continue
        if sum(key in timed_out(each) for each in finished.results()) >= _FORFEITS_TO_WITHDRAW:
            entrant.left = True
            told.append(partial(news.vanished, state, entrant.person))
    return told


def _settle(state: Tournament, finished: Finished) -> None:
    for current in state.rounds[-1:]:
        settle_unplayed(state, current)
        for pairing in current.pairings:
            if pairing.games and not pairing.settled and set(pairing.games).isdisjoint(state.running):
                games.settle_played(state, pairing, finished.results(pairing.games))


def _start_if_due(state: Tournament, now: float) -> News:
    if state.started or state.called_off or (now < state.starts and len(state.active) < state.size):
        return []
    if len(state.active) < SIZES[state.format][0]:
        state.called_off = True
        return [partial(news.too_few, state)]
    seed(state)
    return []


def _move_on(state: Tournament, finished: Finished, now: float) -> News:
    """Open the next round if this one is settled. A round of walkovers alone is settled as it opens."""
    _settle(state, finished)
    told: News = []
    while all(pairing.settled for pairing in state.pairings):
        if not (pairings := next_pairings(state)):
            state.over = True
            return [partial(news.trophy, state)]
        state.rounds.append(games.new_round(state, pairings, now))
        settle_unplayed(state, state.rounds[-1])
        told = [partial(news.round_opens, state)]
    return told


def _closings(state: Tournament, now: float) -> list[Closing]:
    open_pairings = {game: each for each in state.pairings if not each.settled for game in each.games}
    closings = []
    for game in state.running:
        pairing = open_pairings.get(game)
        if pairing is None or state.called_off:
            closings.append(Closing(game, phrase("The tournament's organiser has closed this game.")))
            continue
        sides = games.seated(state, pairing, pairing.games.index(game))
        if gone := [side for side, entrant in sides.items() if state.entrants[entrant].left]:
            closings.append(Closing(game, phrase("A player has left the tournament."), loser=gone[0]))
        elif now >= pairing.deadline:
            why = phrase("The round's time is up, so the game is scored as it stands.")
            closings.append(Closing(game, why, as_it_stands=len(sides) == 2))
    return closings


def _to_open(state: Tournament) -> list[Pairing]:
    """Those with no game yet, and the drawn pairings of a knock-out."""
    current = state.rounds[-1].pairings if state.rounds else []
    return [each for each in current if not each.settled and set(each.games).isdisjoint(state.running)]


def _missing_games(state: Tournament, pairing: Pairing) -> range:
    return range(len(pairing.games), max(state.games_a_pairing, len(pairing.games) + 1))


def _openings(state: Tournament, pairing: Pairing, now: float) -> list[Opening]:
    """A decider, or a replacement's match, gets at least half of a round's time."""
    pairing.deadline = max(state.rounds[-1].deadline, now + state.round_days * DAY / 2)
    return [games.opening(state, pairing, game) for game in _missing_games(state, pairing)]


TOURNAMENT = Tournaments()
