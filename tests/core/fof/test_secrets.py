import msgspec
import pytest

from core.engine.decision import Action
from core.fof import events
from core.fof.board.card import TargetMarker
from core.fof.charts.terms import ENEMY, Experience, Letter, Vof
from core.fof.enemy.actions import PREPARE
from core.fof.enemy.checks import check
from core.fof.enemy.vehicles import nearest_vehicle
from core.fof.queries import seen_from, why_not
from core.fof.refresh import refresh
from core.fof.ruleset import FIELDS_OF_FIRE
from core.fof.sequence.capture_and_retreat import retreats
from tests.core.fof.builder import (
    BURST,
    COVER,
    CROSSHAIRS,
    GRENADE,
    HIT,
    HQ_ICON,
    MISS,
    Field,
    anti_tank,
    at,
    hit,
    r,
)

PROBES = (
    "1/1 spot 3.1",
    "1/1 grenade 3.1a",
    "1/1 grenade e1",
    "1/1 move 3.1a",
    "1/1 shift 3.1",
    "e1 cover",
    "fo1 call mortars he 3.1",
)


def position():
    field = Field({"3.1": "tall_village", "3.3": ("woods", 2)})
    field.us("squad", "2.1", aim=at("2.2")), field.us("observer", "1.1"), field.us("bazooka", "3.1")
    field.contact("4.4", "a", face_up=False)
    field["4.4"].face_up = False
    return field, field.enemy("spotter", "3.1", spotted=False)


def known(field):
    """All that a player can get the game to say."""
    view = field.impulse().view()
    refusals = [
        str(FIELDS_OF_FIRE.explain(field.state, "co", Action("order", tuple(p.split())))) for p in PROBES
    ]
    reasons = [(kind, str(refusal)) for tag in ("1/1", "baz1") for kind, refusal in why_not(field.state, tag)]
    return view, field.options(), refusals, reasons, seen_from(view, at("1.1"))


def change_cover(field, enemy):
    enemy.cover = field.cover("3.1", "strong_building", known=False) + 1
    field["3.1"].covers[0].found = True


CHANGES = {
    "type": lambda field, enemy: (field.lose(enemy), field.enemy("leader", "3.1", spotted=False)),
    "number": lambda field, enemy: field.enemy("leader", "3.1", spotted=False),
    "cover": change_cover,
    "experience": lambda field, enemy: setattr(enemy, "training", Experience.VETERAN),
    "pin": lambda field, enemy: setattr(enemy, "pinned", True),
    "losses": lambda field, enemy: (
        field.casualties("3.1", 1, ENEMY),
        setattr(field["3.1"].ground[0], "known", False),
    ),
    "letter": lambda field, enemy: setattr(field["4.4"].contacts[0], "letter", Letter.C),
    "terrain": lambda field, enemy: (
        setattr(field["4.4"], "design", "marsh"),
        setattr(field["4.4"], "level", 2),
    ),
    "deck": lambda field, enemy: field.state.deck.pile.pop(),
}


@pytest.mark.parametrize("fact", CHANGES)
def test_changing_a_hidden_fact_changes_nothing_that_a_player_can_learn(fact):  # F-GEN-5
    field, enemy = position()
    before = known(position()[0])

    CHANGES[fact](field, enemy)

    assert known(field) == before
    assert before[0].card(at("3.1")).unspotted and before[0].card(at("4.4")).terrain is None


def test_an_unspotted_enemy_shows_only_his_card_and_his_fire():  # F-GEN-5
    field = Field(enemy={"table": {"b": ["bunker"] * 10}})
    field.us("observer", "1.1"), field.contact("1.1", "b")

    happened = field.run("3.7.1b", r(1, 8)).events
    happened += field.run("3.4.2", CROSSHAIRS, BURST, BURST).events
    field.incoming("4.1")
    happened += field.run("3.7.2", MISS, HIT, hit("L")).events

    public = [event for event in happened if event.known_to("co")]
    said = msgspec.json.encode(public).decode()
    assert not any(word in said for word in ("heavy_mg", "bunker", "litter", "D5"))
    assert {events.UnspottedChanged, events.FireOpened, events.MarkerPlaced, events.FireStopped} <= set(
        map(type, public)
    )
    assert (field.view().card(at("4.1")).covers, field.view().log.losses.enemy_casualties) == ((), 0)


def test_cover_that_an_unspotted_enemy_holds_looks_free():  # F-GEN-5 F-TER-4
    field = Field()
    squad = field.us("squad", "1.1")
    field.enemy("leader", "2.1", spotted=False, cover=field.cover("2.1", "basic"))

    assert field.impulse().do("/move 1/1 2.1a") and (squad.at, squad.cover) == (at("2.1"), None)


def deed(letter):
    return lambda referee, unit: PREPARE[letter](referee, unit)()


# An enemy on 3.2, where the US units are, what he does, and the cards for it, among them a random number.
RANDOM_DEEDS = {
    "target": ("enemy_squad", {"2.2": "xo", "3.1": "xo"}, lambda referee, _: refresh(referee), [r(1, 2)]),
    "fall back": ("enemy_squad", {}, deed("F"), [r(1, 3)]),
    "sidestep": ("enemy_squad", {"3.4": "xo"}, deed("I"), [r(1, 3), BURST, BURST]),
    "lob": ("enemy_mortar", {"2.2": "xo", "3.1": "xo"}, deed("X"), [r(1, 2), BURST, BURST]),
    "building": ("enemy_squad", {}, deed("C"), [COVER] * 3 + [r(1, 8)]),
    "call": ("spotter", {"2.2": "xo", "3.1": "xo"}, check, [r(1, 2), *[GRENADE] * 3]),
    "shot": ("at_gun", {"2.2": "truck", "3.1": "truck"}, nearest_vehicle, [r(1, 2)]),
    "retreat": ("litter_team", {}, lambda referee, _: retreats(referee), [r(1, 3)]),
}


@pytest.mark.parametrize("spotted", [False, True])
@pytest.mark.parametrize("name", RANDOM_DEEDS)
def test_an_enemys_draws_are_public_only_if_he_is_spotted(name, spotted):  # F-GEN-5
    kind, company, act, cards = RANDOM_DEEDS[name]
    field = Field({"3.2": "farm"})
    field["3.2"].near_miss = True
    unit = field.enemy(kind, "3.2", spotted=spotted, missions=1)
    for place, other in company.items():
        field.us(other, place)

    field.call(act, unit, cards=cards)

    assert {event.known_to(None) for event in field.events if event.cards} == {spotted}


def test_a_marker_names_only_the_spotted_units_under_it():  # F-GEN-5
    field = Field()
    under, _ = field.us("xo", "2.1"), field.us("squad", "2.1")
    hidden = field.enemy("leader", "2.1", spotted=False)
    field["2.1"].markers.append(TargetMarker(Vof.GRENADE, 0, None, [under.id, hidden.id]))

    assert field.view().card(at("2.1")).markers[0].units == ("xo",)


def secret(field, kind):
    return [not event.known_to(None) for event in field.told(kind)]


def test_the_draws_that_place_a_package_are_secret():  # F-GEN-5 F-PKG-1 F-PKG-3 F-LOG-1
    field = Field({"3.2": "farm"})
    field.us("observer", "1.2"), field.contact("1.2", "b")

    field.run("3.7.1b", r(7, 10), r(1, 4), r(5, 5), r(1, 8), r(8, 8))

    assert [event.purpose for event in field.told(events.RandomNumber)] == [
        "package",
        "counter",
        "range",
        "direction",
        "building",
    ]
    assert all(secret(field, events.RandomNumber)) and secret(field, events.PackagePlaced) == [True]


def test_a_counterattacks_letters_and_the_order_of_enemy_guns_are_secret():  # F-GEN-5 F-EVT-3 F-VEH-8
    field = Field(enemy={"counterattack": "everywhere"})
    field.us("m4", "4.1", 4, load={"rounds": 0})
    assert secret(field.run("3.4.1", HQ_ICON, r(9, 10), r(1, 3)), events.RandomNumber) == [True]

    field.enemy("at_gun", "4.3"), field.enemy("gun_88", "1.1")
    assert secret(field.run("3.6", r(1, 2), *[anti_tank(9)] * 3), events.RandomNumber)[0]


@pytest.mark.parametrize("known", [False, True])
def test_only_casualties_that_were_seen_are_seen_to_go(known):  # F-GEN-5 F-EVT-3
    field = Field()
    field.casualties("3.1", 1, ENEMY)
    field["3.1"].ground[0].known = known

    assert secret(field.run("3.4.1", HQ_ICON, r(1, 10)), events.CasualtiesRemoved) == [not known]


def test_an_empty_card_gives_up_casualties_that_lie_in_the_open():  # F-GEN-5
    field = Field()
    field.us("xo", "2.1"), field.casualties("2.1", 1, ENEMY)
    field["2.1"].ground[0].known = False

    assert field.refresh().view().card(at("2.1")).ground
