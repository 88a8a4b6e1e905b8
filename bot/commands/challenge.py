"""`/challenge`: offering a game to one player, or to the whole club."""

from collections.abc import Iterator
from copy import copy
from typing import Any

import msgspec

from bot.chat import Button, Person
from bot.commands.call import Call, whole_number
from bot.commands.challenge_answers import open_challenges, scenarios_in_the_lot, take
from bot.commands.challenge_wording import close_offer, offer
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
from core.engine.phrase import phrase
from core.engine.refusal import Refused

LIFE = 7 * 24 * HOUR
MOST_OPEN = 5
_MATCH = ("yes", "no", "together")
_YES_OR_NO = ("yes", "no")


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
    if typed:
        listing = listing_named(call, typed, ruleset, by_any_word=True)
        scenario = _choose_scenario(call, terms, listing)
    played = _played(terms, scenario)
    _set_terms(call, terms, played)
    _check(call, terms, played)
    if old:
        close_offer(call, old, phrase("{name} changed its terms.", name=call.person.name))
    call.tx.challenges.prune(call.now)
    made = call.tx.challenges.add(call.here.place.club, call.here.id, call.now + LIFE, terms, scenario)
    call.work.send(call.here, Outgoing(offer(made, call.say, ping=old is None), slot=made.slot))
    call.data["challenge"] = made.id
    return call.note(
        phrase("Your challenge stands for a week. You can still change it."), *_changes(call, made)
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
        by_lot = fold(given["side"]) in ("lot", "random")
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


def _changes(call: Call, made: Challenge) -> Iterator[Button]:
    terms, change = made.terms, f"/challenge change={made.id}"
    ways = [(phrase("Choose the scenario"), change)]
    if terms.rated:
        ways.append((phrase("Do not rate it"), f"{change} rated=no"))
    else:
        ways.append((phrase("Make it rated"), f"{change} rated=yes" + ("" if terms.match else " side=lot")))
    if terms.match:
        ways.append((phrase("Only one game"), f"{change} match=no" + (" side=lot" if terms.rated else "")))
    if not terms.match or terms.together:
        ways.append((phrase("A match, one game after the other"), f"{change} match=yes"))
    if not terms.together:
        ways.append((phrase("A match, both games at once"), f"{change} match=together"))
    ways.append((phrase("Withdraw"), made.decline_command))
    return (Button(call.say(label), command) for label, command in ways)


def _ask_scenario(call: Call, number: int) -> None:
    change = f"/challenge change={number}"
    buttons = [
        Button(each.title(call.say), f"{change} {each.name}")
        for each in listings(call)
        if not each.presenter.rules.bot_side
    ]
    call.ask(phrase("Which scenario?"), buttons, change)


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
