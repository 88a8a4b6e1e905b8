"""Accepting, declining and withdrawing a challenge."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.chat import Button
from bot.commands.call import Call
from bot.commands.challenge_wording import close_offer, headline
from bot.commands.joining import tell_seat
from bot.commands.new_game import leading_seats
from bot.games.presenter import Scene
from bot.games.registry import PRESENTERS
from bot.narration.language import Say
from bot.narration.layout import lines
from bot.series.match import MATCH, MatchState
from bot.series.opening import Opening
from bot.store.challenges import Challenge, Terms
from bot.store.places import StoredPlace
from bot.tables.counting import is_rateable
from bot.tables.opening import again, open_game
from bot.tables.series import begin_series, catch_up
from bot.tables.table import Table, decoder
from core.engine.chance import KeyedChance
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.engine.ruleset import Ruleset

_MOST_LISTED = 10


def open_challenges(call: Call) -> list[Challenge]:
    return call.tx.challenges.open_in(call.here.place, call.now)


def challenges_for(call: Call, *, agreed: bool) -> list[Challenge]:
    """Those that the speaker may mean by a bare yes or no. One that names him comes before any open one."""
    key, offers = call.person.key, open_challenges(call)
    named = [each for each in offers if each.terms.invited and each.terms.invited.key == key]
    if not agreed:
        return named or [each for each in offers if each.terms.challenger.key == key]
    anyones = [each for each in offers if not each.terms.invited and each.terms.challenger.key != key]
    return named or [each for each in anyones if each.place_id == call.here.id] or anyones


def answer_which(call: Call, offers: Sequence[Challenge], *, agreed: bool) -> None:
    numbered = list(enumerate(offers[:_MOST_LISTED], 1))
    buttons = [
        Button(call.say(phrase("Accept {n}", n=n)), each.accept_command)
        if agreed
        else Button(call.say(phrase("Decline {n}", n=n)), each.decline_command)
        for n, each in numbered
    ]
    text = lines(*(f"{n}. {headline(each.terms, call.say)}" for n, each in numbered))
    call.show(Scene(title=call.say(phrase("Which challenge?")), text=text, buttons=buttons))


def take(call: Call, number: int) -> tuple[Challenge, bytes]:
    """Remove one of this club's challenges, and give it with its scenario. A refusal puts it back."""
    challenge = next((each for each in open_challenges(call) if each.id == number), None)
    scenario = call.tx.challenges.take(number) if challenge else None
    if challenge is None or scenario is None:
        raise Refused(
            phrase("That challenge is no longer open. /challenge makes another."), id="challenge-closed"
        )
    return challenge, scenario


def answer_challenge(call: Call, number: int, *, agreed: bool) -> None:
    challenge, scenario = take(call, number)
    terms, name = challenge.terms, call.person.name
    if terms.challenger.key == call.person.key:
        if agreed:
            raise Refused(
                phrase("That is your own challenge. Someone else must accept it."), id="own-challenge"
            )
        close_offer(call, challenge, phrase("{name} withdrew it.", name=name))
        return call.note(phrase("The challenge is withdrawn."))
    if terms.invited and terms.invited.key != call.person.key:
        raise Refused(
            phrase("That challenge is for someone else. /challenge makes your own."), id="not-asked"
        )
    if not agreed and not terms.invited:
        raise Refused(phrase("Only whoever made an open challenge can withdraw it."), id="not-challenger")
    if not agreed:
        close_offer(call, challenge, phrase("{name} said no.", name=name), ping=True)
        return call.note(phrase("You have declined the challenge."))
    close_offer(call, challenge, phrase("{name} accepted it.", name=name), ping=True)
    made_in = call.tx.places.get(challenge.place_id)
    # Where the challenger cannot see it, he would lose it on time.
    place = made_in if call.here.place.hidden not in ("", made_in.place.hidden) else call.here
    table = _open(call, terms, place, _opening(call, challenge, place, scenario))
    if place.id != call.here.id:
        return call.note(
            phrase("Not everyone can see this place, so the game opens where the challenge was made.")
        )
    if table.stored.place_id == call.here.id:
        return tell_seat(call, call.turn_to(table.id))
    return call.note(
        phrase("A game is running here, so {title} opens in a place of its own.", title=table.title(call.say))
    )


def scenarios_in_the_lot(rules: Ruleset[Any, Any, Any]) -> list[str]:
    """The built-in ones for two players, apart from the lesson."""
    return [
        name
        for name, scenario in rules.builtin().items()
        if name != rules.lesson
        and is_rateable(rules, scenario)
        and len(rules.seats(rules.setup(scenario, {}))) == 2
    ]


def _opening(call: Call, challenge: Challenge, place: StoredPlace, stored: bytes) -> Opening:
    """What is left to chance is drawn only now, so that nobody can withdraw on seeing it."""
    terms, presenter = challenge.terms, PRESENTERS[challenge.terms.ruleset]
    rules = presenter.rules
    if stored:
        scenario = decoder(rules.scenario_type).decode(stored)
    else:
        lot = KeyedChance(call.new_key(f"challenge {challenge.id}"))
        scenario = rules.builtin()[lot.pick(scenarios_in_the_lot(rules), "scenario")]
    leaders = leading_seats(rules, scenario, terms.choices)
    own = leaders.pop(terms.side or next(iter(leaders)))
    return Opening(
        rules=rules,
        scenario=scenario,
        choices={**terms.choices, **presenter.saved_choices(scenario)},
        seats={own: terms.challenger, next(iter(leaders.values())): call.person},
        places=[place.id],
        host=terms.challenger.key,
        accepted=[call.person.key],
        rated=terms.rated,
        sides_by_lot=not terms.side,
        turn_limit_hours=terms.limit_hours,
        reserve_hours=terms.reserve_hours,
        at_once=True,
    )


def _open(call: Call, terms: Terms, place: StoredPlace, opening: Opening) -> Table:
    """In the place if it is free, and otherwise in a thread, as the second of two games at once is."""
    work, title = call.work, PRESENTERS[terms.ruleset].scenario_title(opening.scenario, call.say)
    thread = call.say(
        phrase("{title}: {one} and {other}", title=title, one=terms.challenger.name, other=call.person.name)
    )
    catch_up(work, place)
    shown = work.table(place.game_id) if place.game_id else None
    games = [open_game(work, replace(opening, thread=thread if shown and not shown.over else ""))]
    if terms.together:
        games.append(open_game(work, replace(again(games[0]).swapped(), thread=f"{thread} (2)")))
    if terms.match:
        for game in games:
            # With both sides played, a match is fair without a lot.
            game.record.rated = terms.rated
        home = call.tx.places.get(games[0].stored.place_id)
        state = MatchState(agreed=True, together=terms.together, title=games[0].title(Say()))
        begin_series(work, MATCH, state, home, games)
    return games[0]
