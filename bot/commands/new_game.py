"""Opening a game."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bot.chat import Button, Person
from bot.commands.call import Call
from bot.commands.clock import hours_of
from bot.commands.command import Command, Heading, InMenu, Kind, Param
from bot.commands.joining import tell_seat
from bot.commands.refusal_with_buttons import RefusedWithButtons
from bot.commands.scenarios import (
    OPENED_BY,
    Listing,
    keep_upload,
    listing_named,
    listings,
    offer_scenarios,
    suggest_scenarios,
    tell_kept,
)
from bot.games.presenter import Presenter, Scene, default_choices
from bot.games.registry import PRESENTERS
from bot.narration.language import spellings
from bot.series.campaign import OpenCampaign
from bot.series.opening import Opening
from bot.store.records import EndedBy
from bot.tables.consent import parties
from bot.tables.levels import DEFAULT_LEVEL, LEVELS, computer_for
from bot.tables.opening import open_game
from bot.tables.series import campaign_of, catch_up, follows_a_game, open_campaign
from core.engine.file_kinds import CAMPAIGN, SCENARIO
from core.engine.names import find, fold
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.engine.ruleset import Ruleset

_AGAINST = ("v", "vs", "versus", "against", "as")


def new(call: Call) -> None:
    open_named(call, SCENARIO, lambda: offer_scenarios(call, next(iter(PRESENTERS)), "/scenarios"))


def open_named(call: Call, kind: str, offer: Callable[[], None]) -> None:
    """Open the scenario or campaign that the arguments name or bring, or else `offer` some."""
    ruleset, typed = game_and_scenario(call.words)
    typed = _without_bare_options(call, typed, ruleset, kind)
    if call.request.upload:
        listing = keep_upload(call, call.request.upload)
    elif typed:
        listing = _listing_to_open(call, typed, ruleset, kind)
    elif (ruleset or call.keywords.keys() - {"page"}) and (available := listings(call, ruleset, kind)):
        listing = available[0]
    else:
        return offer()
    if listing.kind not in OPENED_BY:
        return tell_kept(call, listing)
    return _open(call, listing, chose=bool(typed or call.request.upload))


def _listing_to_open(call: Call, typed: str, ruleset: str | None, kind: str) -> Listing:
    """A campaign that is named as a scenario, or the other way round, is pointed to its own command."""
    try:
        return listing_named(call, typed, ruleset, kind, by_any_word=True)
    except Refused as unknown:
        for other in listings(call, ruleset, None):
            title, command = other.title(call.say), OPENED_BY.get(other.kind)
            if command and other.kind != kind and fold(typed) in (fold(other.name), fold(title)):
                raise RefusedWithButtons(
                    phrase("{title} is opened with {command}.", title=title, command=command),
                    Button(call.say(phrase("Play it")), f"{command} {other.name} side=ask", primary=True),
                    id="other-kind",
                ) from unknown
        raise


def _open(call: Call, listing: Listing, *, chose: bool) -> None:
    presenter, loaded = listing.presenter, listing.scenario(call)
    campaign = OpenCampaign.begin(listing.ruleset, loaded) if listing.kind == CAMPAIGN else None
    scenario = campaign.scenario if campaign else loaded
    rules = presenter.rules
    choices = chosen_options(call, rules, {})
    leaders = leading_seats(rules, scenario, choices)
    sides = list(leaders)
    if call.keywords.get("side") == "ask":
        if len(sides) > 1:
            return _ask_side(call, listing, sides, campaign)
        del call.keywords["side"]
    seats = {leaders.pop(side_named(presenter, sides, call.keywords.get("side", sides[0]))): call.person}
    if opponent := _opponent(call, presenter, has_seat=bool(leaders)):
        seats[next(iter(leaders.values()))] = opponent
    _make_way(call)
    opening = Opening(
        rules=rules,
        scenario=scenario,
        choices={**choices, **({} if listing.kind == CAMPAIGN else presenter.saved_choices(scenario))},
        seats=seats,
        places=[call.here.id],
        host=call.person.key,
        turn_limit_hours=hours_of(call.keywords.get("limit", "off")),
    )
    table = open_campaign(call.work, campaign, opening) if campaign else open_game(call.work, opening)
    return tell_seat(call, call.turn_to(table.id), chose=chose or campaign is not None)


def leading_seats(rules: Ruleset[Any, Any, Any], scenario: Any, choices: Mapping[str, str]) -> dict[str, str]:
    """By side."""
    leaders: dict[str, str] = {}
    for seat in rules.seats(rules.setup(scenario, choices)):
        leaders.setdefault(seat.side, seat.name)
    return leaders


def chosen_options(call: Call, rules: Ruleset[Any, Any, Any], earlier: Mapping[str, str]) -> dict[str, str]:
    for param in OPTIONS:
        if param.name in call.keywords:
            call.keywords[param.name] = call.choice(call.keywords[param.name], param.choices)
    given = {**earlier, **call.keywords}
    return {
        option.name: call.choice(given.get(option.name, option.default), list(option.values))
        for option in rules.options
    }


def _game_params() -> tuple[Param, list[Param]]:
    """The side and the set-up options, with the values that any game has."""
    rulesets = [presenter.rules for presenter in PRESENTERS.values()]
    sides = tuple(side for rules in rulesets for side in rules.sides)
    options: dict[str, Param] = {}
    for option in (option for rules in rulesets for option in rules.options):
        param = options.get(option.name) or Param(option.name, option.description, keyword=True)
        if param.description != option.description:
            both = phrase("{one}; {other}", one=param.description, other=option.description)
            param = replace(param, description=both)
        options[option.name] = replace(param, choices=tuple(dict.fromkeys((*param.choices, *option.values))))
    return Param("side", phrase("The side that you play"), keyword=True, choices=sides), [*options.values()]


SIDE, OPTIONS = _game_params()
LIMIT = Param("limit", phrase("A turn limit, such as 48h or 3d"), keyword=True)
_BARE_OPTIONS = {
    "computer": "opponent",
    **dict.fromkeys(LEVELS, "level"),
    **{value: param.name for param in (SIDE, *OPTIONS) for value in param.choices},
}


def game_and_scenario(words: list[str]) -> tuple[str | None, str]:
    """The game may be left out, or named in full."""
    for length in range(min(len(words), 3), 0, -1):
        for name, presenter in PRESENTERS.items():
            if fold(" ".join(words[:length])) in (name, fold(str(presenter.title))):
                return name, " ".join(words[length:])
    return None, " ".join(words)


def _without_bare_options(call: Call, typed: str, ruleset: str | None, kind: str) -> str:
    """People write "convoy axis vs computer", unless a scenario has that very name."""
    words = typed.split()
    while words and (key := _option_meant_by(words[-1])) and not _is_listed(call, words, ruleset, kind):
        call.keywords.setdefault(key, words.pop())
        if words and fold(words[-1]) in _AGAINST:
            words.pop()
    return " ".join(words)


def _option_meant_by(word: str) -> str | None:
    return "opponent" if word.startswith("@") else _BARE_OPTIONS.get(fold(word))


def _is_listed(call: Call, words: list[str], ruleset: str | None, kind: str) -> bool:
    try:
        return bool(listing_named(call, " ".join(words), ruleset, kind))
    except Refused:
        return False


def side_named(presenter: Presenter[Any, Any], sides: list[str], typed: str) -> str:
    named = [(name, side) for side in sides for name in (side, *spellings(presenter.side_name(side)))]
    return find(typed, named, phrase("side"))


def _ask_side(call: Call, listing: Listing, sides: list[str], campaign: OpenCampaign | None) -> None:
    presenter, say = listing.presenter, call.say
    again = f"{OPENED_BY[listing.kind]} {listing.name}" + (
        " replace=yes" if "replace" in call.keywords else ""
    )
    options = presenter.rules.options
    defaults = default_choices(presenter.rules)
    defaults |= {} if campaign else presenter.saved_choices(listing.scenario(call))
    scene = campaign.overview(say) if campaign else presenter.briefing(listing.scenario(call), defaults, say)
    buttons = [Button(say(presenter.side_name(side)), f"{again} side={side}", primary=True) for side in sides]
    buttons += [
        Button(
            say(phrase("{side}, {variant}", side=presenter.side_name(side), variant=label)),
            f"{again} side={side} {option.name}={value[0]}",
        )
        for option in options
        for value, label in option.values.items()
        if value != option.default
        for side in sides
    ]
    question = " ".join(map(say, (phrase("Which side do you take?"), *(each.advice for each in options))))
    call.show(
        Scene(title=scene.title, text=f"{scene.text}\n\n{question}", picture=scene.picture, buttons=buttons)
    )


def _make_way(call: Call) -> None:
    """A game in which nobody else has sat, and nothing was done, may give way to its host's next choice."""
    catch_up(call.work, call.here)
    running = call.work.table(call.here.game_id) if call.here.game_id else None
    if running and not running.over and "replace" in call.keywords:
        alone = [person.key for person in parties(running)] == [call.person.key]
        first = not running.record.series or (campaign_of(running) and not follows_a_game(running))
        if alone and first and not running.record.actions:
            running.end(EndedBy.CLOSING)


def _opponent(call: Call, presenter: Presenter[Any, Any], *, has_seat: bool) -> Person | None:
    typed, level = call.keywords.get("opponent"), call.keywords.get("level")
    if not typed and not level:
        return None
    if not has_seat:
        raise Refused(
            phrase("In this game the bot is the enemy. Friends take a seat on your side with /join."),
            id="no-opponent-seat",
        )
    if typed and fold(typed) not in ("computer", *LEVELS):
        opponent = call.person_named(typed)
        if call.here.record.private and opponent.key != call.person.key:
            raise Refused(
                phrase("Nobody else can see this chat. Open the game alone, then send your friend a /link."),
                id="private-chat",
            )
        return opponent
    level = level or (typed if typed and fold(typed) in LEVELS else DEFAULT_LEVEL)
    return computer_for(presenter, call.choice(level, list(LEVELS)))


_TAUGHT = next(presenter for presenter in PRESENTERS.values() if presenter.rules.lesson)


def lesson(call: Call) -> None:
    call.words = [_TAUGHT.rules.name, str(_TAUGHT.rules.lesson)]
    call.keywords = {"opponent": "easy", "replace": "yes"}
    new(call)


# The arguments of every command that opens a game.
TERMS = (
    SIDE,
    Param("opponent", phrase("Who plays the other side: computer, or a mention"), keyword=True),
    Param("level", phrase("How well the computer plays"), keyword=True, choices=tuple(LEVELS)),
    *OPTIONS,
    LIMIT,
    Param("replace", phrase("Replace your own unplayed game"), keyword=True, choices=("yes",)),
)

COMMANDS = (
    Command(
        "new",
        phrase("Open a game here"),
        Heading.GAME,
        new,
        [
            Param("game", phrase("Memoir '44 (m44) or Fields of Fire (fof)"), choices=tuple(PRESENTERS)),
            Param("scenario", phrase("A scenario or mission"), suggest=suggest_scenarios),
            Param("file", phrase("Your own scenario, as a .m44 or TOML file"), Kind.FILE),
            *TERMS,
        ],
        menu=InMenu.ALL,
    ),
    Command(
        "lesson",
        phrase("Learn {game} in five minutes, against the computer", game=_TAUGHT.title),
        Heading.GAME,
        lesson,
        menu=InMenu.ALL,
    ),
)
