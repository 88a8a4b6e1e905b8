"""How units, places, numbers and cards are named inside a sentence."""

from collections import Counter
from collections.abc import Iterable

from core.engine.phrase import Phrase, counted, phrase
from core.fof.charts.agencies import Shell
from core.fof.charts.readings import Drawn, HitEffect
from core.fof.charts.terms import US, Term
from core.fof.events import HitTaken, Who
from core.fof.grid import Direction
from core.fof.previews import Target
from core.fof.view import UnitView, View

DIRECTIONS = {
    Direction.N: phrase("north"),
    Direction.NE: phrase("north-east"),
    Direction.E: phrase("east"),
    Direction.SE: phrase("south-east"),
    Direction.S: phrase("south"),
    Direction.SW: phrase("south-west"),
    Direction.W: phrase("west"),
    Direction.NW: phrase("north-west"),
}
_RANGES = (phrase("point blank"), phrase("close range"), phrase("long range"), phrase("very long range"))


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


def range_name(cards: int) -> Phrase:
    return _RANGES[cards]


def phase_line(number: int) -> Phrase:
    return phrase("Phase line {number}", number=number)


def steps(number: int) -> Phrase:
    return counted("{n} step", "{n} steps", number)


def commands(number: int) -> Phrase:
    return counted("{n} command", "{n} commands", number)


def so_many(thing: Phrase, number: int) -> Phrase:
    return thing if number == 1 else phrase("{item} ×{number}", item=thing, number=number)


def tags(typed: Iterable[str]) -> tuple[str, ...]:
    """Tags are typed in any case, and shown in capitals."""
    return tuple(tag.upper() for tag in typed)


def in_capitals(words: Phrase, view: View) -> Phrase:
    """The rules write tags as they are typed."""

    def shown(fact: str | int | Phrase) -> str | int | Phrase:
        if isinstance(fact, Phrase):
            return in_capitals(fact, view)
        is_tag = isinstance(fact, str) and (
            view.unit(fact) or (view.campaign and view.campaign.company.member(fact))
        )
        return str(fact).upper() if is_tag else fact

    facts = (
        (name, tuple(map(shown, fact)) if isinstance(fact, tuple) else shown(fact))
        for name, fact in words.facts
    )
    return Phrase(words.template, tuple(facts), words.plural)


def named(unit: Who | UnitView) -> Phrase | str:
    """Our own units go by the tag on their counters. An enemy's kind is news, so it is given too."""
    return unit.tag.upper() if unit.side is US else described(unit)


def described(unit: Who | UnitView) -> Phrase:
    if unit.side is US:
        return phrase("{tag} ({kind})", tag=unit.tag.upper(), kind=unit.type.name)
    if unit.tag:
        return phrase("{tag} (enemy {kind})", tag=unit.tag.upper(), kind=unit.type.name)
    return phrase("Unspotted enemy {kind}", kind=unit.type.name)


def all_named(units: Iterable[Who | UnitView]) -> tuple[Phrase | str, ...]:
    return tuple(map(named, units))


def hit_effects(hit: HitTaken) -> Phrase:
    """The casualties, and each team that the hit broke off with the tag that is new on the map."""
    teams: dict[Phrase, list[str]] = {}
    for team in hit.left:
        if team.tag not in ("", hit.unit.tag):
            teams.setdefault(team.type.name, []).append(team.tag.upper())
    effects = Counter(effect for effect in hit.effects if not teams or effect is HitEffect.CASUALTY)
    return phrase(
        "{facts}",
        facts=(
            *(so_many(effect.label, number) for effect, number in effects.items()),
            *(phrase("{kind} {tags}", kind=kind, tags=" + ".join(alike)) for kind, alike in teams.items()),
        ),
    )


def target_parts(target: Target) -> tuple[Phrase | str, ...]:
    """High explosive goes without saying."""
    shell = None if target.shell is Shell.HE else target.shell
    things = [thing.label for thing in (target.agency, shell, target.item, target.team) if thing]
    place = [f"{target.at}{target.cover}"] if target.at else []
    return (*things, *tags(target.units), *place)


def modifiers(terms: Iterable[Term]) -> tuple[Phrase, ...]:
    return tuple(
        phrase("{source} {value}", source=term.source.label, value=signed(term.value)) for term in terms
    )


def cards_read(cards: Iterable[Drawn]) -> tuple[Phrase, ...]:
    return tuple(phrase("{reading} (#{card})", card=drawn.card, reading=drawn.label) for drawn in cards)
