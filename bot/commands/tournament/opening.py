"""Opening a tournament, and settling its terms while people sign up."""

from datetime import UTC, datetime

import msgspec
from babel.dates import format_datetime

from bot.chat import Button
from bot.commands.call import Call, whole_number
from bot.commands.challenge_answers import scenarios_in_the_lot
from bot.commands.clock import hours_of
from bot.commands.scenarios import Listing, listing_named, listings
from bot.commands.tournament.finding import MAX_RUNNING, tournaments
from bot.games.registry import PRESENTERS
from bot.series.tournament import words
from bot.series.tournament.kind import TOURNAMENT
from bot.series.tournament.pairing import lot
from bot.series.tournament.state import DAY, SIZES, Format, Tournament
from bot.tables.counting import is_rateable
from bot.tables.series import add_series, changing
from core.engine.names import fold
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

SIGN_UP_DAYS = 7
MAX_ROUND_DAYS = 90
LONGEST_TITLE = 60
BY_LOT = "lot"
TERMS = ("players", "days", "limit", "match", "rated")


def new(call: Call, typed: list[str]) -> None:
    if call.here.record.private:
        raise Refused(
            phrase("A tournament needs a server or group. Nobody else can see this chat."), id="private-chat"
        )
    if not typed:
        return _ask_format(call)
    call.tx.clubs.lock(call.here.place.club)
    if len(tournaments(call, over=False)) >= MAX_RUNNING:
        raise Refused(
            phrase("A club can run {most} tournaments at once.", most=MAX_RUNNING), id="too-many-tournaments"
        )
    format, scenario = _format_and_scenario(call, typed)
    month = format_datetime(datetime.fromtimestamp(call.now, UTC), "LLLL y", locale=call.say.language)
    state = Tournament(
        format,
        title=f"{call.say(words.FORMATS[format])}, {month}",
        organiser=call.person.key,
        place_id=call.here.id,
        size=SIZES[format][1],
        starts=call.now + SIGN_UP_DAYS * DAY,
    )
    number = add_series(call.work, TOURNAMENT, state, call.here)
    with changing(call.work, number) as state:
        state.number, state.lots = number, call.new_key(f"tournament {number}").hex()
        choose_scenario(call, state, scenario)
        set_terms(call, state)
    return call.note(
        phrase("The sign-up is open. Enter if you play too. Until the start you can change the terms."),
        words.button(state, call.say, phrase("Enter"), "join", primary=True),
        words.button(state, call.say, phrase("Organise"), "organise"),
    )


def _ask_format(call: Call) -> None:
    buttons = [
        Button(f"{call.say(name)} ({SIZES[each][0]}–{SIZES[each][1]})", f"/tournament new {each}")
        for each, name in words.FORMATS.items()
    ]
    question = phrase(
        "Which format? In a round robin everyone meets everyone. A Swiss pairs those who are level, in a few "
        "rounds. In a knock-out the loser is out. In the same mission each plays alone, on the same map."
    )
    call.note(question, *buttons)


def _format_and_scenario(call: Call, typed: list[str]) -> tuple[Format, str]:
    """A format may be typed as two words."""
    length = 2 if fold("".join(typed[:2])) in {fold(each) for each in Format} else 1
    chosen = call.choice("-".join(typed[:length]), [each.value for each in Format])
    return Format(chosen), " ".join(typed[length:])


def playable(call: Call, tournament: Tournament) -> list[Listing]:
    """Missions for the same mission, and else the scenarios of the games that have two sides."""
    alone = tournament.format is Format.SAME_MISSION
    return [each for each in listings(call) if bool(each.presenter.rules.bot_side) == alone]


def choose_scenario(call: Call, tournament: Tournament, typed: str) -> None:
    offered, alone = playable(call, tournament), tournament.format is Format.SAME_MISSION
    if typed in ("", BY_LOT) and not alone:
        rules = PRESENTERS[offered[0].ruleset].rules
        pool = scenarios_in_the_lot(rules)
        tournament.ruleset, tournament.scenario, tournament.rateable = rules.name, "", True
        tournament.pool = lot(tournament, "scenarios").sample(pool, len(pool))
        return
    listing = listing_named(call, typed, by_any_word=True) if typed else offered[0]
    if listing not in offered:
        raise Refused(
            phrase("The same mission needs a mission, and the other formats a scenario with two sides."),
            id="wrong-scenario",
        )
    scenario = listing.scenario(call)
    tournament.ruleset, tournament.scenario = listing.ruleset, msgspec.json.encode(scenario).decode()
    tournament.scenario_title = listing.presenter.scenario_titles(scenario)
    tournament.rateable = is_rateable(listing.presenter.rules, scenario, approved=listing.approved)


def set_terms(call: Call, tournament: Tournament) -> None:
    given = call.keywords
    if "players" in given:
        fewest, most = SIZES[tournament.format]
        fewest = max(fewest, len(tournament.active))
        tournament.size = number_between(given["players"], fewest, most, phrase("The number of players"))
    if "days" in given:
        tournament.round_days = number_between(given["days"], 1, MAX_ROUND_DAYS, phrase("The number of days"))
    if "limit" in given:
        if not (hours := hours_of(given["limit"])):
            raise Refused(phrase("A tournament's games need a turn limit, such as 24h."), id="needs-limit")
        tournament.turn_limit_hours = hours
    if "match" in given:
        tournament.two_way = call.choice(given["match"], ("yes", "no")) == "yes"
    if "rated" in given:
        tournament.rated = call.choice(given["rated"], ("yes", "no")) == "yes"
        if tournament.rated and not tournament.is_rated:
            raise Refused(
                phrase(
                    "Only two-way matches are rated, on a scenario that is built in or approved by an admin."
                ),
                id="not-rateable",
            )


def number_between(typed: str, least: int, most: int, what: Phrase) -> int:
    if not least <= (number := whole_number(typed)) <= most:
        raise Refused(
            phrase("{what} must be from {least} to {most}.", what=what, least=least, most=most),
            id="out-of-range",
        )
    return number
