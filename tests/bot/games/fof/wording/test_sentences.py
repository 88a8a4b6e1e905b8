import itertools
import types
import typing
from enum import Enum

import msgspec
import pytest

from bot.games.fof.wording.luck import hit_chance, luck
from bot.games.fof.wording.modifiers import PAGE_LENGTH, by_turn, in_full, pages
from bot.narration.language import Say
from bot.narration.numbers import percent
from core.engine.phrase import Phrase, phrase
from core.fof import events as e
from core.fof.charts.action_deck import Mark
from core.fof.charts.orders import OrderKind
from core.fof.charts.phases import Section
from core.fof.charts.readings import CombatResult, Drawn, Face
from core.fof.charts.terms import ENEMY, US, Source, Term, Vof
from core.fof.charts.units import Kind
from core.fof.grid import Place
from core.fof.previews import Target
from core.fof.requests import Need, Request

SAY = Say()
SQUAD = e.Who("1/1", Kind.SQUAD, US, Place(2, 3))
GUN = e.Who("e1", Kind.ENEMY_LIGHT_MG, ENEMY, Place(3, 3))
SAMPLES = {
    bool: [False, True],
    int: [2, 0, 1],
    str: ["D10"],
    type(None): [None],
    Place: [Place(2, 3), Place(0, 1)],
    Phrase: [phrase("Because.")],
    e.Who: [SQUAD, GUN],
    Target: [Target(Place(3, 3), "a"), Target()],
    Request: [Request(1, need, 1, Place(3, 3) if need is Need.FIRE else None) for need in Need],
    Term: [Term(Source.COVER, 1)],
}


def samples(kind):
    if kind in SAMPLES:
        return SAMPLES[kind]
    if typing.get_origin(kind) in (types.UnionType, typing.Union):
        return [one for member in typing.get_args(kind) for one in samples(member)]
    if typing.get_origin(kind) is tuple:
        return [tuple(samples(typing.get_args(kind)[0])[:2])]
    assert issubclass(kind, Enum)
    return list(kind)


def variants(event_type):
    """The event with every pair of values that its fields can take."""
    own = [f for f in msgspec.structs.fields(event_type) if f.name not in e.Happened.__struct_fields__]
    values = {field.name: samples(field.type) for field in own}
    usual = {name: choices[0] for name, choices in values.items()}
    yield event_type(**usual)
    for one, other in itertools.combinations_with_replacement(values, 2):
        for pair in itertools.product(values[one], values[other] if one != other else values[one][:1]):
            yield event_type(**usual | {other: pair[1], one: pair[0]})


@pytest.mark.parametrize("event_type", typing.get_args(e.AnyEvent), ids=lambda kind: kind.__name__)
def test_every_event_has_a_whole_sentence(event_type):
    for event in variants(event_type):
        text = in_full(event, SAY)

        assert text[-1] in ".!", text
        assert not any(debris in text for debris in ("{", "None", "()", " .", "_", "Place(")), text


def test_a_combat_draw_shows_its_card_and_each_modifier():
    terms = (Term(Source.VOF, -1), Term(Source.TERRAIN, 2), Term(Source.EXPOSED, -2))
    event = e.CombatResolved(
        SQUAD, Vof.AUTOMATIC, terms, -1, CombatResult.PIN, False, cards=(Drawn(18, Face.COMBAT, "pin"),)
    )

    assert in_full(event, SAY) == (
        "1/1 on 2.3 is pinned.\n   ↳ NCM −1: Automatic weapons −1, Terrain +2, Exposed −2. Card: Pin (#18)."
    )


def test_pages_keep_every_event_and_repeat_their_heading():
    events = [e.Awarded(e.Award.TASK, points, phase=Section.CLEAN_UP) for points in range(2, 200)]

    book = pages(events, SAY)

    assert len(book) > 1
    assert all(page.text.startswith("— 3.8 Clean-up —") and len(page.text) <= PAGE_LENGTH for page in book)
    assert sum(page.text.count("⭐") for page in book) == len(events)


def test_events_belong_to_the_turn_that_began_last():
    mines, second = e.MinesFound(Place(1, 1)), e.TurnBegan(2, 0, 0)

    assert by_turn([mines, second, mines]) == {1: [mines], 2: [second, mines]}


def test_the_chance_of_a_hit_follows_the_deck():  # F-DECK-5
    assert [percent(hit_chance(ncm)) for ncm in (-4, 0, 6)] == ["80%", "40%", "2%"]


def test_a_near_certainty_is_not_shown_as_certain():
    assert [percent(chance) for chance in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]


def test_luck_sets_the_draws_against_the_means_of_the_deck():
    rally = Drawn(3, Face.WORD, "rally")
    events = [
        *[e.ImpulseBegan(SQUAD, 6, cards=(Drawn(8, Face.ACTIVATED, 6),))] * 10,
        *[e.Attempted(OrderKind.UNPIN, SQUAD, Mark.RALLY, True, cards=(rally,))] * 10,
        *[e.CombatResolved(SQUAD, Vof.SMALL_ARMS, (), 0, CombatResult.MISS, False)] * 10,
    ]

    assert [SAY(line) for line in luck(events)] == [
        "🎲 Commands drawn: 60, against 33.6 expected.",
        "🎲 Attempts that succeeded: 10, against 3.0 expected.",
        "🎲 Hits taken: 0, against 4.0 expected.",
    ]
