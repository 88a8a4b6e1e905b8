"""`/challenge`: offering a game to one player, or to the whole club."""

from collections.abc import Iterator
from copy import copy
from typing import Any

import msgspec

from bot.chat import Button, Person
from bot.commands.call import Call, whole_number
from bot.commands.challenge_answers import open_challenges, scenarios_in_the_lot, take
from bot.commands.challenge_wording import offer
from bot.commands.clock import hours_of
from bot.commands.command import Command, Heading, InMenu, Kind, Param
from bot.commands.new_game import (
    LIMIT,
    OPTIONS,
    SIDE,
    chosen_options,
    game_and_scenario,
    leading_seats,
    side_named,
)
from bot.commands.scenarios import Listing, listing_named, listings, suggest_scenarios
from bot.games.registry import PRESENTERS
from bot.store.challenges import Challenge, Terms
from bot.store.outbox import Outgoing
from bot.tables.clocks import HOUR, USUAL_LIMIT_HOURS, USUAL_RESERVE_HOURS
from bot.tables.counting import is_rateable
from bot.tables.table import decoder
from core.engine.names import closest, fold
from core.engine.phrase import Phrase, counted, phrase
from core.engine.refusal import Refused

LIFE = 7 * 24 * HOUR
MOST_OPEN = 5
_MATCH = ("yes", "no", "together")
_YES_OR_NO = ("yes", "no")
_BY_LOT = "lot"
_LIMIT_HOURS = (24, 48, 72)


def challenge(call: Call) -> None:
    if call.here.record.private:
        raise Refused(
            phrase("Nobody else can see this chat. Open the game alone, then send your friend a /link."),
            id="private-chat",
        )
    if call.request.upload:
        raise Refused(phrase("Keep the file with /scenarios first, and then name it here."), id="no-upload")
    number = whole_number(call.keywords["change"]) if "change" in call.keywords else None
    if number is not None and not call.words and call.keywords.keys() <= {"change", "page"}:
        return _ask_scenario(call, number)
    old, scenario = (None, b"") if number is None else _take_own(call, number)
    invited = old.terms.invited if old else _invited(call)
    ruleset, typed = game_and_scenario(call.words)
    terms = copy(old.terms) if old else Terms(call.person, invited, ruleset or _usual_ruleset(), {}, {})
    if old and typed == _BY_LOT:
        terms.title, terms.approved, scenario = {}, False, b""
    elif typed:
        listing = listing_named(call, typed, ruleset, by_any_word=True)
        scenario = _choose_scenario(call, terms, listing)
    played = _played(terms, scenario)
    _set_terms(call, terms, played)
    _check(call, terms, played)
    if old:
        terms.first_number = terms.first_number or old.id
    call.tx.challenges.prune(call.now)
    made = call.tx.challenges.add(call.here.place.club, call.here.id, call.now + LIFE, terms, scenario)
    call.work.send(call.here, Outgoing(offer(made, call.say), slot=made.slot, edit=bool(old), anew=True))
    call.data["challenge"] = made.id
    return call.note(
        phrase("Your challenge stands for a week. You can still change it."), *_changes(call, made, played)
    )


def _take_own(call: Call, number: int) -> tuple[Challenge, bytes]:
    """A changed challenge gets a new number, so that nobody accepts terms that he has not seen."""
    old, scenario = take(call, number)
    if old.terms.challenger.key != call.person.key:
        raise Refused(phrase("Only whoever made a challenge can change it."), id="not-challenger")
    return old, scenario


def _usual_ruleset() -> str:
    return next(name for name, presenter in PRESENTERS.items() if presenter.rules.sides)


def _invited(call: Call) -> Person | None:
    """Takes the player's name from the words. Without its "@" it is one that names no scenario."""
    word = next((word for word in call.words if word.startswith("@")), None)
    if word is None and call.words and not _names_a_scenario(call):
        word = call.words[0]
    if word is None:
        return None
    call.words.remove(word)
    if fold(word) == "computer":
        raise Refused(
            phrase("The computer needs no challenge: use /new opponent=computer."), id="no-challenge-needed"
        )
    invited = call.person_named(word)
    if invited.key == call.person.key:
        raise Refused(phrase("That is your own challenge. Someone else must accept it."), id="own-challenge")
    return invited


def _names_a_scenario(call: Call) -> bool:
    ruleset, typed = game_and_scenario(call.words)
    if ruleset:
        return True
    if call.tx.people.by_handle(call.person.platform, call.words[0]):
        return False
    if closest(call.words[0], [each.name for each in listings(call)]):
        return True
    try:
        return bool(listing_named(call, typed))
    except Refused:
        return False


def _choose_scenario(call: Call, terms: Terms, listing: Listing) -> bytes:
    scenario = listing.scenario(call)
    terms.ruleset, terms.approved = listing.ruleset, listing.approved
    terms.title = listing.presenter.scenario_titles(scenario)
    return msgspec.json.encode(scenario)


def _played(terms: Terms, stored: bytes) -> Any:
    """Its scenario, or one that the lot may give."""
    rules = PRESENTERS[terms.ruleset].rules
    if not rules.bot_side and stored:
        return decoder(rules.scenario_type).decode(stored)
    if not rules.bot_side and (names := scenarios_in_the_lot(rules)):
        return rules.builtin()[names[0]]
    raise Refused(
        phrase("In this game the bot is the enemy. Friends take a seat on your side with /join."),
        id="no-opponent-seat",
    )


def _set_terms(call: Call, terms: Terms, scenario: Any) -> None:
    """What the keywords leave out stays as it is."""
    presenter, given = PRESENTERS[terms.ruleset], call.keywords
    terms.choices = chosen_options(call, presenter.rules, terms.choices)
    if "match" in given:
        match = call.choice(given["match"], _MATCH)
        terms.match, terms.together = match != "no", match == "together"
    if "rated" in given:
        rated, terms.rated = terms.rated, call.choice(given["rated"], _YES_OR_NO) == "yes"
        if rated != terms.rated:
            terms.reserve_hours = USUAL_RESERVE_HOURS if terms.rated else 0
    if "side" in given:
        by_lot = fold(given["side"]) in (_BY_LOT, "random")
        sides = list(leading_seats(presenter.rules, scenario, terms.choices))
        terms.side = "" if by_lot else side_named(presenter, sides, given["side"])
    if "reserve" in given:
        terms.reserve_hours = hours_of(given["reserve"])
    if "limit" in given:
        terms.limit_hours = hours_of(given["limit"])
    elif terms.reserve_hours:
        terms.limit_hours = terms.limit_hours or USUAL_LIMIT_HOURS


def _check(call: Call, terms: Terms, scenario: Any) -> None:
    rules = PRESENTERS[terms.ruleset].rules
    if terms.rated and not is_rateable(rules, scenario, approved=terms.approved):
        raise Refused(
            phrase("A rated game needs a built-in or approved scenario, with no fixed chance."),
            id="not-rateable",
        )
    if terms.rated and terms.side and not terms.match:
        raise Refused(
            phrase("A rated game has its sides drawn by lot. Leave out side=, or add match=yes."),
            id="rated-needs-lot",
        )
    if (terms.rated and not terms.reserve_hours) or (terms.reserve_hours and not terms.limit_hours):
        raise Refused(
            phrase("A rated game needs a reserve, and a reserve needs a turn limit."), id="limit-needed"
        )
    if sum(each.terms.challenger.key == call.person.key for each in open_challenges(call)) >= MOST_OPEN:
        raise Refused(
            phrase("You have {most} challenges open. Withdraw one with /agree no.", most=MOST_OPEN),
            id="too-many-challenges",
        )


def _changes(call: Call, made: Challenge, scenario: Any) -> list[Button]:
    """Only those that would be accepted."""
    terms, change = made.terms, f"/challenge change={made.id}"
    ways = (*_other_kinds(terms, scenario), *_other_set_ups(terms, scenario), *_other_clocks(terms))
    return [
        Button(call.say(phrase("Choose the scenario")), change),
        *(Button(call.say(label), f"{change} {keywords}") for label, keywords in ways),
        Button(call.say(phrase("Withdraw")), made.decline_command),
    ]


def _other_kinds(terms: Terms, scenario: Any) -> Iterator[tuple[Phrase, str]]:
    if terms.rated:
        yield phrase("Do not rate it"), "rated=no"
    elif is_rateable(PRESENTERS[terms.ruleset].rules, scenario, approved=terms.approved):
        yield phrase("Make it rated"), "rated=yes" + ("" if terms.match else " side=lot")
    if terms.match:
        yield phrase("Only one game"), "match=no" + (" side=lot" if terms.rated else "")
    if not terms.match or terms.together:
        yield phrase("A match, one game after the other"), "match=yes"
    if not terms.together:
        yield phrase("A match, both games at once"), "match=together"


def _other_set_ups(terms: Terms, scenario: Any) -> Iterator[tuple[Phrase, str]]:
    presenter = PRESENTERS[terms.ruleset]
    if not terms.together and (terms.match or not terms.rated):
        for side in leading_seats(presenter.rules, scenario, terms.choices):
            if side != terms.side:
                yield phrase("My side: {side}", side=presenter.side_name(side)), f"side={side}"
        if terms.side:
            yield phrase("Sides by lot"), "side=lot"
    for option in presenter.rules.options:
        for value, label in option.values.items():
            if value != terms.choices[option.name]:
                yield phrase("Change to: {variant}", variant=label), f"{option.name}={value}"


def _other_clocks(terms: Terms) -> Iterator[tuple[Phrase, str]]:
    for hours in _LIMIT_HOURS:
        if hours != terms.limit_hours:
            yield counted("{n} hour a turn", "{n} hours a turn", hours), f"limit={hours}h"
    if terms.limit_hours and not terms.rated:
        yield phrase("No turn limit"), "limit=off reserve=off"
        if terms.reserve_hours:
            yield phrase("Nobody loses on time"), "reserve=off"
        else:
            yield phrase("It can be lost on time"), f"reserve={USUAL_RESERVE_HOURS}h"


def _ask_scenario(call: Call, number: int) -> None:
    change = f"/challenge change={number}"
    buttons = [
        Button(each.title(call.say), f"{change} {each.name}")
        for each in listings(call)
        if not each.presenter.rules.bot_side
    ]
    by_lot = Button(call.say(phrase("By lot")), f"{change} {_BY_LOT}")
    call.ask(phrase("Which scenario?"), [by_lot, *buttons], change)


COMMANDS = (
    Command(
        "challenge",
        phrase("Offer a game to one player, or to anyone in the club"),
        Heading.CLUB,
        challenge,
        [
            Param("player", phrase("Whom you challenge; leave it out for anyone"), Kind.PERSON),
            Param(
                "scenario", phrase("A scenario; leave it out to draw one by lot"), suggest=suggest_scenarios
            ),
            Param("match", phrase("Two games with the sides swapped"), keyword=True, choices=_MATCH),
            Param("rated", phrase("Whether it changes your ratings"), keyword=True, choices=_YES_OR_NO),
            SIDE,
            *OPTIONS,
            LIMIT,
            Param("reserve", phrase("Extra time for late turns; then the game is forfeited"), keyword=True),
            Param("change", phrase("The number of a challenge of yours to change"), keyword=True),
        ],
        menu=InMenu.GROUP,
    ),
)
