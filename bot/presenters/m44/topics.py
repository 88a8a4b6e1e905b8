"""The entries of `/rules`: one for each row of the referee's tables, and for each step of the turn."""

from collections.abc import Iterable, Iterator
from functools import cache

from bot.chat import Picture
from bot.narration.language import Say, spellings
from bot.narration.m44.basics import BASICS, MARKERS, STEPS, Basic
from bot.narration.m44.rulebook import explain_card, explain_feature, explain_unit
from bot.narration.m44.words import as_lines, capitalised
from bot.presenters.m44 import examples
from bot.presenters.presenter import Scene, Topic
from core.engine.phrase import Phrase, phrase
from core.m44.cards import CARDS
from core.m44.obstacles import OBSTACLES
from core.m44.special_rules import TOPICS
from core.m44.terrain import TERRAIN
from core.m44.units import UNITS, UnitType

_UNIT_ALIASES = {
    UnitType.ARMOR: ("tank", *spellings(phrase("tanks")), "armour"),
    UnitType.TRUCK: ("trucks", *spellings(phrase("supply truck"))),
}


@cache
def topics() -> tuple[Topic, ...]:
    return (
        *_general(phrase("The turn"), STEPS),
        *_general(phrase("Basics"), BASICS),
        *_cards(),
        *_pieces(),
        *_general(phrase("Markers"), MARKERS),
        *_general(phrase("Special rules"), (Basic(t.name, t.rule, t.summary) for t in TOPICS.values())),
    )


def _topic(
    group: Phrase,
    name: Phrase,
    rule: str,
    sentences: Iterable[Phrase],
    draw: examples.Illustrate,
    *aliases: str,
) -> Topic:
    text = tuple(sentences)

    def explain(say: Say) -> Scene:
        title = capitalised(say(name))
        return Scene(
            title=title,
            text=f"{as_lines(text, say)}\n{say(phrase('Rule {id}.', id=rule))}",
            picture=Picture.of(draw(say, title), say(phrase("An illustration of: {topic}.", topic=name))),
        )

    return Topic(name, group, explain, (*aliases, rule))


def _general(group: Phrase, basics: Iterable[Basic]) -> Iterator[Topic]:
    for basic in basics:
        draw = examples.example(basic.rule)
        yield _topic(group, basic.name, basic.rule, [basic.text], draw, *basic.aliases)


def _cards() -> Iterator[Topic]:
    for card, kind in CARDS.items():
        # "Probe" alone finds the first of the three.
        family = [card.rpartition("-")[0]] if len(kind.flanks) == 1 else []
        draw = examples.card(card)
        yield _topic(phrase("Cards"), kind.name, kind.rule, explain_card(kind), draw, card, *family)


def _pieces() -> Iterator[Topic]:
    for unit, kind in UNITS.items():
        draw = examples.piece(unit)
        aliases = (unit, *_UNIT_ALIASES.get(unit, ()))
        yield _topic(phrase("Units"), kind.name, kind.rule, explain_unit(kind), draw, *aliases)
    for terrain, row in TERRAIN.items():
        draw = examples.piece(terrain)
        yield _topic(phrase("Terrain"), row.name, row.rule, explain_feature(row), draw, terrain)
    for obstacle, row in OBSTACLES.items():
        draw = examples.piece(obstacle)
        yield _topic(phrase("Obstacles"), row.name, row.rule, explain_feature(row), draw, obstacle)
