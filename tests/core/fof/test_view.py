"""What the players are shown and told of a position."""

import pytest

from core.fof import events
from core.fof.charts.terms import ENEMY, ROUTE, Control, Letter
from core.fof.log import Losses
from core.fof.queries import line_of_sight
from core.fof.units.hits import take_hit
from tests.core.fof.builder import BURST, GRENADE, HQ_ICON, Field, at, hit, r


def facts(shown, names):
    return tuple(getattr(shown, name) for name in names.split())


def test_a_card_with_its_markers():  # F-GEN-5 F-TER-4 F-TER-6 F-FIRE-9
    field = Field({"2.2": ("tall_village", 2), "4.4": ("hedgerow_ns", 3)})
    (
        field.cover("2.2", "strong_building"),
        field.cover("2.2", "bunker"),
        field.cover("2.2", "trench", known=False),
    )
    field["2.2"].covers[0].found, field["4.4"].face_up = True, False
    (
        field.enemy("leader", "2.2", spotted=False),
        field.contact("2.2", "a"),
        field.contact("2.2", "b", face_up=False),
    )
    field.us("squad", "1.2", aim=at("2.2")), field.us("squad", "2.1", aim=at("2.2"))
    view = field.refresh().view()
    card, hidden = view.card(at("2.2")), view.card(at("4.4"))

    assert facts(card, "level cover_left contacts unspotted crossfire cleared") == (
        2,
        2,
        ("a", None),
        True,
        True,
        False,
    )
    assert [facts(cover, "letter value upper_storey capacity facing") for cover in card.covers] == [
        ("a", 3, False, None, None),
        ("b", 3, True, None, None),
        ("c", 3, False, 3, "s"),
    ]
    assert facts(hidden, "terrain level light cover_left face_up") == (None, 1, frozenset(), 0, False)
    assert {str(each.at): each.controls for each in view.cards if each.controls} == {
        "1.2": ("ccp",),
        "3.2": ("attack",),
        "4.2": ("primary",),
        "4.3": ("secondary",),
    }
    assert [str(each.at) for each in view.cards if each.secured] == ["1.2", "2.1"]
    assert [str(each.at) for each in view.cards if not each.in_grid] == ["0.1", "0.2", "0.3", "0.4"]


def test_an_enemy_shows_no_load_and_goes_by_the_order_of_spotting():  # F-GEN-5
    field = Field()
    field.state.last_enemy = 8
    field.enemy("enemy_light_mg", "2.1"), field.enemy("spotter", "4.4", agency="mortars")
    field.us("light_mg", "1.1"), field.us("m4", "1.1", 4), field.us("observer", "1.4", agency="mortars")
    view = field.refresh().view()

    assert [facts(unit, "tag load ncm agency") for unit in view.units] == [
        ("mg1", {"mg_ammo": 4}, -1, None),
        ("tank1", {"rounds": 5}, None, None),
        ("fo1", {"fire_radio": 1}, None, "mortars"),
        ("e9", {}, None, None),
        ("e10", {}, None, None),
    ]
    assert [unit.tag for unit in view.units_at(at("1.1"))] == ["mg1", "tank1"]


def test_lines_of_fire():  # F-FIRE-3 F-IND-5 F-WPN-2 F-GEN-5
    field = Field()
    field.us("squad", "1.1"), field.us("light_mg", "1.1"), field.enemy("leader", "2.1")
    (
        field.us("mortar_section", "1.3", indirect_lay=at("3.3")),
        field.us("mortar_team", "1.4", lobbed_at=at("2.4")),
    )
    field.us("mortar_team", "1.4", lobbed_at=at("3.4"))
    (
        field.enemy("sniper", "4.4", spotted=False, aim=at("4.3")),
        field.enemy("enemy_squad", "4.4", spotted=False, aim=at("4.3")),
    )
    view = field.refresh().view()

    assert [(str(line.target), *facts(line, "vof pdf units")) for line in view.fire] == [
        ("2.1", "a", "n", ("1/1", "mg1")),
        ("3.3", "lay", None, ("mtr",)),
        ("2.4", "grenade", "n", ("mtr1",)),
        ("3.4", "grenade", "n", ("mtr2",)),
        ("4.3", "sniper", "w", ()),
    ]
    assert view.unit("mtr").firing_at == at("3.3")
    assert len(field.told(events.FireOpened)) == 3 and not field.refresh().events


def test_the_command_display():  # F-CMD-3 F-COM-2 F-3.3s
    field = Field()
    field.us("platoon_hq", "2.2", 2, cover="basic"), field.us("platoon_hq", "2.1", 1, saved=2)
    field.us("first_sergeant", "1.1"), field.us("xo", "1.1"), field.us("squad", "1.4")
    co = field.us("co_hq", "1.1")
    view = field.impulse(co, 8).do("hq1 activate").view()

    assert [facts(line, "tag seat saved save_limit activated linked") for line in view.command] == [
        ("co", "co", 0, 3, False, True),
        ("xo", "co", 0, 3, False, True),
        ("1sg", "co", 0, 9, False, True),
        ("hq1", "plt1", 2, 3, True, True),
        ("hq2", "plt2", 0, 3, False, False),
    ]
    assert facts(view.impulse, "commands spent spendable would_save") == (7, 1, 5, 3)
    assert view.impulse.in_contact == ("hq1", "1sg", "xo", "co")
    assert len(field.impulse().view().impulse.in_contact) == 6
    co.flipped = True
    assert not field.view().command[0].linked
    field.lose(co)
    assert not any(line.linked for line in field.view().command)


def test_this_turns_event_and_a_counterattack():  # F-EVT-1 F-3.4.1
    field = Field()
    field.us("squad", "3.1"), field.us("squad", "1.1")
    assert facts(field.view(), "event lead_row counterattack_until") == (None, 0, None)

    view = field.run("3.1", HQ_ICON, r(3, 10), r(1, 2)).view()
    assert (view.event, view.lead_row, [each.available for each in view.agencies]) == (
        "guns_moving",
        3,
        [False, True],
    )
    for until, shown in ((1, None), (2, 2)):
        field.state.counterattack_until = until
        assert field.view().counterattack_until == shown


def met(field):
    return [goal.met for goal in field.view().goals]


def test_the_goals_of_a_defence():  # F-MIS-3 F-GEN-5
    field = Field(type="defensive")
    (
        field.enemy("enemy_squad", "3.1"),
        field.enemy("leader", "2.2"),
        field.enemy("enemy_squad", "2.3", pinned=True),
    )
    field.state.broken_through = 5
    assert met(field) == [True, True]

    field.enemy("leader", "1.1", spotted=False)
    for field.state.broken_through in (6, 7):
        assert met(field) == [False, False]


def test_the_goals_of_a_patrol():  # F-MIS-4
    field = Field(type="patrol")
    field.state.route_reached = 2
    field.us("squad", "4.2", on_patrol=True)
    assert met(field) == [True, True, False, False, False, False]

    field.state.objective_reached, field.state.route_reached = True, len(ROUTE)
    assert met(field) == [True] * 5 + [False]


def test_the_log_counts_losses():  # F-LOG-1 F-GEN-5
    field = Field()
    assert set(map(field.view().log.losses.__getattribute__, Losses.__struct_fields__)) == {0}

    for unit in (
        field.us("squad", "1.1"),
        field.enemy("enemy_squad", "2.4"),
        field.enemy("enemy_squad", "4.4", spotted=False),
    ):
        field.call(take_hit, unit, cards=[hit("CC")])
    field.casualties("3.1", 3, ENEMY), field.us("litter_team", "4.4"), field.us("paralyzed_team", "4.4")

    assert field.run("3.5").view().log.losses == Losses(2, 0, 2, 0, 2, 3 + 2, 0)
    assert field.view().score == 5 and not field.view().card(at("4.4")).ground


@pytest.mark.parametrize(
    ("origin", "target", "rule", "words"),
    [
        ("0.1", "1.1", "F-MAP-2", "staging"),
        ("1.1", "0.1", "F-MAP-2", "staging"),
        ("1.1", "3.2", "F-LOS-1", "diagonals"),
        ("1.1", "5.1", "F-LOS-1", "three cards"),
        ("1.2", "3.2", "F-LOS-3", "on 2.2"),
        ("2.2", "3.2", "F-LOS-3", "on 2.2"),
        ("1.3", "3.3", "F-LOS-2", "2.3 is face down"),
        ("1.4", "4.4", "F-LOS-2", "on 3.4"),
        ("1.1", "3.1", "F-LOS-1", "1.1 sees 3.1"),
    ],
)
def test_why_sight_is_blocked(origin, target, rule, words):
    field = Field({"3.4": "woods"}, map={"rows": 5})
    field.incoming("2.2"), field.incoming("2.1", pending=True)
    field["2.3"].face_up = False
    sight = line_of_sight(field.view(), at(origin), at(target))

    assert (sight.rule, words in str(sight.reason), sight.clear) == (rule, True, "sees" in words)


def test_a_card_is_seen_at_the_level_of_those_upstairs():  # F-LOS-2
    field = Field({"2.1": "woods", "3.1": "tall_farm"})
    observer = field.us("observer", "3.1", cover="light_building")
    assert not line_of_sight(field.view(), at("1.1"), at("3.1")).clear

    observer.cover = 1
    assert line_of_sight(field.view(), at("1.1"), at("3.1")).clear


def test_an_offensive_scores_what_it_has_cleared():  # F-CAM-1
    field = Field(turns=2, awards={"attack_position": 6})
    field.state.controls[Control.ATTACK] = at("3.2")
    (
        field.us("squad", "4.2"),
        field.us("squad", "3.2"),
        field.cover("2.1", "bunker"),
        field.cover("2.2", "pillbox"),
    )
    field.cover("2.2", "trench"), field.enemy("leader", "1.4", cover="bunker"), field.cover("0.1", "bunker")
    for name, letter in (("4.2", "a"), ("4.3", "a"), ("2.1", "b"), ("2.2", "a"), ("1.4", "c")):
        field[name].began_with = Letter(letter)

    assert [(line.award, line.points) for line in field.run("3.8").state.awards] == [
        ("cleared", 1),
        ("bunker", 1),
        ("cleared_a", 2),
        ("pillbox", 2),
        ("attack_position", 6),
        # The secondary objective, on 4.3, is cleared but not secured, and so earns nothing.
        ("primary", 5),
    ]


@pytest.mark.parametrize(
    ("mission", "won", "score"),
    [("defensive", True, 10), ("defensive", False, 0), ("patrol", True, 9), ("patrol", False, 4)],
)
def test_the_score_of_a_defence_and_a_patrol(mission, won, score):  # F-CAM-1
    field = Field(type=mission)
    field.us("squad", "1.1", on_patrol=mission == "patrol")
    field.state.turn, field.state.broken_through = 10, 0 if won else 7
    field.state.patrol_home = won and mission == "patrol"

    assert field.run("3.8").one(events.MissionEnded).score == score


@pytest.mark.parametrize(
    ("kind", "order", "target", "score"), [("squad", "1/1", "1.1", 1), ("bazooka", "baz1", "2.1", 0)]
)
def test_only_a_grenade_at_point_blank_scores(kind, order, target, score):  # F-CAM-1
    field = Field()
    field.us(kind, "1.1"), field.enemy("leader", target)

    assert field.impulse().do(f"{order} grenade e1", GRENADE, BURST).view().score == score


def test_the_odds_shown_count_the_shells_that_will_land_not_those_that_will_lift():  # F-OPEN-13 F-3.7.1a
    field = Field()
    field.us("squad", "1.1"), field.us("squad", "1.3")
    field.incoming("1.1", -4), field.incoming("1.3", -3, pending=True)

    assert [unit.ncm for unit in field.refresh().view().units] == [None, -3]
    assert [(card.shelled, len(card.shells)) for card in field.view().cards if card.shells] == [
        (True, 1),
        (False, 1),
    ]
