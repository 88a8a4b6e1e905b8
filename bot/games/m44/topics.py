"""The entries of `/rules`: one for each row of the referee's tables, and for each step of the turn."""

from collections.abc import Iterable, Iterator
from functools import cache

from bot.chat import Picture
from bot.games.m44 import examples
from bot.games.m44.campaign.rulebook import CAMPAIGN_RULES
from bot.games.m44.citations import covered_by
from bot.games.m44.wording.basics import BASICS, MARKERS, STEPS, Basic
from bot.games.m44.wording.rulebook import explain_card, explain_feature, explain_unit
from bot.games.m44.wording.words import as_lines, capitalised
from bot.games.presenter import Scene, Topic
from bot.narration.language import Say, spellings
from core.engine.phrase import Phrase, phrase
from core.m44.cards import CARDS
from core.m44.obstacles import OBSTACLES, Obstacle
from core.m44.terrain import TERRAIN, Feature, Terrain
from core.m44.topics import TOPICS
from core.m44.unit_kinds import UNITS, UnitKind, UnitType

_ALSO_CALLED: dict[UnitType | Terrain | Obstacle, tuple[str, ...]] = {
    UnitType.ARMOR: ("tank", *spellings(phrase("tanks")), "armour"),
    UnitType.TRUCK: ("trucks", *spellings(phrase("supply truck"))),
    Terrain.FOREST: ("woods", "forests"),
    Terrain.HEDGEROW: ("bocage", "hedgerows"),
    Terrain.HILL: ("hills",),
    Terrain.TOWN: ("village", "towns"),
    Terrain.OCEAN: ("sea",),
    Obstacle.WIRE: ("barbed wire",),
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
        *_general(phrase("Campaigns"), CAMPAIGN_RULES),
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

    return Topic(name, group, explain, (*aliases, rule, *covered_by(rule)))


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
        yield _piece(phrase("Units"), unit, kind, explain_unit(kind))
    for terrain, row in TERRAIN.items():
        yield _piece(phrase("Terrain"), terrain, row, explain_feature(row))
    for obstacle, row in OBSTACLES.items():
        yield _piece(phrase("Obstacles"), obstacle, row, explain_feature(row))


def _piece(
    group: Phrase, what: UnitType | Terrain | Obstacle, row: UnitKind | Feature, sentences: Iterable[Phrase]
) -> Topic:
    aliases = (what, *_ALSO_CALLED.get(what, ()))
    return _topic(group, row.name, row.rule, sentences, examples.piece(what), *aliases)
