"""The keys of the TOML format, for units, goals, special rules and texts."""

from core.engine.names import fold
from core.engine.phrase import phrase
from core.m44.board import Board
from core.m44.cards import Card
from core.m44.files.changes import BLITZ, extended
from core.m44.files.checks import MOST_CARDS, MOST_MEDALS
from core.m44.files.entries import Entry
from core.m44.files.joining import Shape
from core.m44.files.map_queries import middle
from core.m44.files.toml.forms import (
    HEX,
    HEXES,
    SOME_HEXES,
    Form,
    Key,
    by_side,
    listed,
    number,
    record,
    spread,
    word,
)
from core.m44.files.words import ARM_WORDS, CARD_FAMILIES, CARD_WORDS, DIE_WORDS, DIRECTION_WORDS, UNIT_WORDS
from core.m44.scenario import Exit, Minefield, Objective, Placement, Practice, SuddenDeath
from core.m44.special_rules import (
    AirStrikes,
    ArmorBreakthrough,
    BarredCards,
    CardSwap,
    Closure,
    Demolition,
    EmptySection,
    MustExit,
    Night,
    Paradrop,
    Post,
    Reinforcement,
    SpecialRules,
)
from core.m44.units import Only, Powers, Recruit, Release

USUAL_CARDS = 5
USUAL_MEDALS = 4

CARDS = by_side(number(1, MOST_CARDS), USUAL_CARDS)
MEDALS = by_side(number(1, MOST_MEDALS), USUAL_MEDALS)

_AT = Key("at", HEX, ("at", "hex"))
_GROUP = Key("hexes", SOME_HEXES, ("at", "hex"))
_COUNT = number(1, 20)
_DIRECTION = word(DIRECTION_WORDS)
# The checks judge the number, since they can name the rule.
_FIGURES = Key("figures", number(-999, 999), ("figures", "strength"))

RECRUIT = record(Recruit, _FIGURES, short=True)

_RELEASE = record(Release, Key("turn", number(1, 99)), Key("medals", number(1, MOST_MEDALS)))


def _read_release(entry: Entry) -> Release | None:
    release: Release | None = _RELEASE.read(entry)
    if not entry:
        raise entry.fault(phrase('The key "{key}" is missing.', key="turn"))
    return release


def _read_only(entry: Entry) -> Only:
    """Classes, unit types and starting hexes, in any mixture."""
    arms, types, starts = [], [], []
    for item in entry.words().items():
        if arm := ARM_WORDS.get(item.text()):
            arms.append(arm)
        elif any(character.isdigit() for character in item.text()):
            starts.append(item.hex())
        else:
            types.append(item.word(UNIT_WORDS))
    if not (arms or types or starts):
        raise entry.fault(phrase("This list is empty."))
    return Only(tuple(arms), tuple(types), tuple(starts))


def _write_only(only: Only, board: Board) -> list[str]:
    return [*map(str, only.arms), *map(str, only.types), *HEXES.write(only.starts, board)]


def _read_cards(entry: Entry) -> tuple[Card, ...]:
    groups = entry.each(lambda item: CARD_FAMILIES.get(fold(item.text())) or (item.word(CARD_WORDS),))
    return tuple(dict.fromkeys(card for group in groups for card in group))


_ONLY = Key("only", Form(_read_only, _write_only))
_CARD_LIST = Form(_read_cards, listed(word(CARD_WORDS)).write)
_POWERS = record(Powers, *(Key(name, number(0, 4)) for name in ("dice", "dice_unmoved", "flags")))

UNIT = record(
    Placement,
    _AT,
    Key("type", names=("type", "kind")),
    _FIGURES,
    Key("losses", number(0, 99)),
    Key("boats", names=("boats", "rafts")),
    Key("leader", names=("leader", "heroic_leader", "hero")),
    Key("aboard", names=("landing_craft", "craft")),
    Key("camouflaged", names=("camouflaged", "camouflage")),
    Key("medals", number(0, MOST_MEDALS)),
    Key("car", HEX, ("car", "wagon")),
    Key("rear", _DIRECTION),
    Key("passengers", listed(RECRUIT)),
    Key("powers", Form(lambda entry: _POWERS.read(entry) if entry else None, _POWERS.write)),
    Key("frozen", Form(_read_release, _RELEASE.write)),
)

# The lists at the top level, each named as its field of `Scenario`.
LISTS = {
    "units": spread(UNIT),
    "objectives": listed(
        record(
            Objective,
            _GROUP,
            Key("side", absent=lambda values, board: None),
            Key("hold", names=("kind", "type")),
            Key("medals", number(1, MOST_MEDALS)),
            Key("needed", number(1, 99)),
            _ONLY,
            short=True,
        )
    ),
    "sudden_death": listed(
        record(
            SuddenDeath,
            _GROUP,
            Key("needed", number(1, 99), absent=lambda values, board: len(values["hexes"])),
            _ONLY,
        )
    ),
    "exits": listed(record(Exit, _GROUP, _ONLY)),
    "minefields": spread(record(Minefield, _AT, Key("strength", number(0, 4)), short=True)),
    "markers": HEXES,
    "arrows": HEXES,
}

_EXITS = Form(lambda entry: entry.words().each(_DIRECTION.read), listed(_DIRECTION).write)
SHAPE = record(Shape, Key("road", _EXITS), Key("rail", _EXITS), Key("course", _EXITS, ("course", "river")))

PRACTICE = record(
    Practice,
    Key("hands", by_side(listed(word(CARD_WORDS)), ())),
    Key("dice", Form(lambda entry: entry.words().each(word(DIE_WORDS).read), listed(word(DIE_WORDS)).write)),
)

_NIGHT = record(Night)


def _read_night(entry: Entry) -> Night | None:
    if isinstance(entry.value, dict):
        night: Night | None = _NIGHT.read(entry)
        return night
    return Night() if entry.flag() else None


_SECTION = Form(
    lambda entry: entry.number(1, len(entry.reading.board.sections)) - 1, lambda section, board: section + 1
)
_POSTS = listed(record(Post, _AT))
_RECRUITS = Key("units", listed(RECRUIT, filled=True))
_BREAKTHROUGH = record(ArmorBreakthrough, _RECRUITS)
_BREAKTHROUGHS = listed(_BREAKTHROUGH)


def _read_breakthroughs(entry: Entry) -> ArmorBreakthrough | tuple[ArmorBreakthrough, ...] | None:
    found: tuple[ArmorBreakthrough, ...] = _BREAKTHROUGHS.read(entry)
    return found[0] if len(found) == 1 else found or None


_RULES = record(
    SpecialRules,
    Key("growing_hand", by_side(number(0, 6), 0)),
    Key("air_strikes", listed(record(AirStrikes, Key("spotters", HEXES), short=True))),
    Key("removed_cards", _CARD_LIST),
    Key("barred_cards", listed(record(BarredCards, Key("cards", _CARD_LIST)))),
    Key(
        "card_swaps",
        listed(record(CardSwap, Key("cards", _CARD_LIST), Key("acts_as", word(CARD_WORDS), ("as",)))),
    ),
    Key("impassable", listed(record(Closure, _GROUP, Key("classes", listed(word(ARM_WORDS)))))),
    Key("recovery", HEXES),
    Key("night", Form(_read_night, lambda night, board: _NIGHT.write(night, board) or True)),
    Key("headquarters", _POSTS),
    Key("demolitions", listed(record(Demolition, _AT))),
    Key(
        "paradrops",
        listed(
            record(
                Paradrop,
                Key("units", _COUNT),
                Key("center", HEX, absent=lambda values, board: middle(board)),
                Key("drift", number(0, 20)),
                Key("unit", RECRUIT),
                Key("turn", number(0, 99)),
            )
        ),
    ),
    Key(
        "reinforcements",
        listed(
            record(
                Reinforcement,
                _RECRUITS,
                Key("turn", number(1, 99)),
                Key("holding", HEXES),
                Key("hexes", HEXES, ("at",)),
                Key("medals", number(0, MOST_MEDALS)),
            )
        ),
    ),
    Key("airlifts", _POSTS),
    Key(
        "armor_breakthrough",
        Form(
            _read_breakthroughs,
            lambda given, board: (_BREAKTHROUGHS if isinstance(given, tuple) else _BREAKTHROUGH).write(
                given, board
            ),
        ),
    ),
    Key("must_exit", record(MustExit, Key("units", _COUNT, absent=lambda values, board: 1))),
    Key(
        "empty_sections",
        listed(
            record(
                EmptySection,
                Key("sections", listed(_SECTION, filled=True)),
                Key("medals", number(1, MOST_MEDALS)),
            )
        ),
    ),
)


def _read_rules(entry: Entry) -> SpecialRules:
    """`blitz` is no rule of its own, but short for two."""
    others = {key: inner.value for key, inner in entry.pairs() if fold(key) != "blitz"}
    rules: SpecialRules = _RULES.read(Entry(others, entry.place, entry.reading))
    return extended(rules, **BLITZ) if entry["blitz"].attempt(Entry.flag, False) else rules


RULES = Form(_read_rules, _RULES.write)
