"""Whole missions, with each section held against the sequence of play from the position that it began in."""

from collections import defaultdict
from itertools import groupby, pairwise
from typing import NamedTuple

import msgspec
import pytest

from core.engine.chance import SeededChance
from core.engine.game import Game
from core.engine.selfplay import RandomAgent, play_out
from core.fof import events
from core.fof.charts.action_deck import ACTION_CARDS
from core.fof.charts.units import Rank
from core.fof.files import mission_from
from core.fof.ruleset import FIELDS_OF_FIRE
from core.fof.sequence import driver
from core.fof.state import State
from tests.core.fof.builder import SEATS

COMPANY = [{"kind": "co_hq"}, {"kind": "first_sergeant"}, {"kind": "bazooka", "platoon": 1}]
SMALL = {"name": "small", "turns": 6, "map": {"columns": 2}, "us": {"platoons": 1, "units": COMPANY}}
MISSIONS = {
    "offensive": SMALL | {"type": "offensive"},
    "defensive": SMALL | {"type": "defensive", "victory": {"breakthrough": 99}},
    "patrol": SMALL | {"type": "patrol", "controls": ["primary"]},
    "tanks": SMALL
    | {
        "type": "offensive",
        "us": {"platoons": 2, "units": [*COMPANY, {"kind": "m4", "platoon": 4}]},
        "contacts": [{"row": row, "letters": ["a"]} for row in (1, 2)],
    },
}
BROKEN = ("paralyzed_team", "litter_team")
STAFF = (Rank.XO, Rank.FIRST_SERGEANT)
DECODER = msgspec.msgpack.Decoder(State)


class Played(NamedTuple):
    before: State
    after: State
    happened: list

    def told(self, kind):
        return [event for event in self.happened if isinstance(event, kind)]


class Bold(RandomAgent):
    """It presses on more often than chance would, so that there is a fight."""

    def choose(self, view, decision):
        def bold(option):
            target = getattr(option.preview, "target", None)
            return option.action.verb in ("end", "start_game") or (target and target.at and target.at.row > 1)

        options = decision.options
        return self.random.choice(self.random.choice([options, [*filter(bold, options)] or options])).action


def play(name, seed, monkeypatch):
    positions = []

    def noting(run):
        def noted(referee):
            positions.append(DECODER.decode(msgspec.msgpack.encode(referee.state)))
            run(referee)

        return noted

    monkeypatch.setattr(driver, "SECTIONS", {key: noting(run) for key, run in driver.SECTIONS.items()})
    game, _ = Game.start(FIELDS_OF_FIRE, mission_from(MISSIONS[name]), SeededChance(seed))
    told, turn = defaultdict(list), 0
    for _, happened in play_out(game, dict.fromkeys(SEATS, Bold(seed))):
        for event in happened:
            turn += isinstance(event, events.TurnBegan)
            if not isinstance(event, events.Reshuffled):
                told[turn, event.phase].append(event)
    return [
        Played(before, after, told[before.turn, before.section])
        for before, after in pairwise([*positions, game.state])
    ]


def higher_hq(played):  # F-3.1 F-3.2.1 F-3.4.1 F-OPEN-2
    before, after, happened = played
    if before.turn == 1:
        assert not happened
        return
    icon, *more = (ACTION_CARDS[drawn.card] for drawn in happened[0].cards)
    if not icon.higher_hq:
        assert (len(happened), more, happened[0].happened) == (1, [], None)
        return
    table = before.mission.events.friendly if before.section == "3.1" else before.mission.events.enemy
    assert happened[0].happened == table[(more[0].random_rank - 1) // 5]
    if happened[0].happened == "counterattack":  # F-OPEN-4
        assert after.counterattack_until == before.turn + 3


def activity_checks(played):  # F-3.2.2 F-3.4.2 F-OPEN-3
    before = played.before
    due = [unit for unit in before.units if unit.side == "enemy" and not unit.vehicle and not unit.done]
    checked = [event.unit for event in played.told(events.EnemyActed)]
    cards = [place for place, _ in groupby(who.at for who in checked)]
    assert sorted(cards) == sorted({unit.at for unit in due})
    assert sum(unit.good_order and unit.kind != "leader" for unit in due) <= len(checked) <= len(due)
    scheduled = [wave for wave in before.mission.contacts if before.turn in wave.turns]
    markers = sum(min(wave.count, before.mission.map.columns) for wave in scheduled)
    assert all(isinstance(event, events.ContactMarkerPlaced) for event in played.happened[:markers])


def battalion(played):  # F-3.3.1a F-OPEN-24
    before, after, _ = played
    co = next((unit for unit in before.units if unit.kind == "co_hq"), None)
    if any(unit.kind == "battalion_hq" for unit in before.units):
        (began,) = played.told(events.ImpulseBegan)
        assert (began.received, began.saved, began.cards) == (4 if before.limited_visibility else 6, 0, ())
        assert not any(event.saved for event in played.told(events.ImpulseEnded))
    elif co:
        cut = before.event and before.event.kind == "radio_trouble"
        assert after.unit(co.id).activated == (not cut and not co.flipped and "bn_radio" in co.load)


def impulses(played):  # F-3.3s F-3.3.1b F-3.3.1c F-3.3.2a F-3.3.2b F-3.3.2c F-OPEN-1
    before = played.before
    ranks, activated = {
        "3.3.1b": ([Rank.COMPANY], True),
        "3.3.1c": ([Rank.PLATOON, *STAFF], True),
        "3.3.2a": ([Rank.COMPANY], False),
        "3.3.2b": ([Rank.PLATOON], False),
        "3.3.2c": (STAFF, False),
    }[before.section]
    by_runner = {event.hq.tag for event in played.told(events.HqActivated) if event.by.kind == "runner"}
    due = {
        unit.tag: unit
        for unit in before.units
        if unit.rank in ranks and not unit.done and (unit.activated or unit.tag in by_runner) == activated
    }
    began = {event.hq.tag: event for event in played.told(events.ImpulseBegan)}
    assert began.keys() <= due.keys() and (began.keys() == due.keys() or played.told(events.UnitChanged))
    assert before.section == "3.3.1b" or len(played.told(events.HqActivated)) == len(by_runner)
    for event in began.values():
        if before.section == "3.3.2c":
            assert (event.received, event.cards, event.modifiers) == (1, (), ())
        else:
            (card,) = (ACTION_CARDS[drawn.card] for drawn in event.cards)
            number = card.activated if activated else card.initiative
            assert event.received == max(activated, number + sum(term.value for term in event.modifiers))
    dark = before.limited_visibility
    for ended in played.told(events.ImpulseEnded):
        hq = due[ended.hq.tag]
        left = hq.saved + began[hq.tag].received - ended.spent
        most = {"green": (3, 2), "line": (6, 4), "veteran": (9, 6)}[hq.training][dark]
        assert ended.spent <= (4 if dark else 6)
        assert (ended.saved, ended.lost) == (min(left, most), max(0, left - most))


def general_initiative(played):  # F-3.3.2d
    (began,), (ended,) = played.told(events.ImpulseBegan), played.told(events.ImpulseEnded)
    number = ACTION_CARDS[began.cards[0].card].initiative
    assert began.received == (number // 2 if played.before.mission.type == "patrol" else number)
    assert (ended.saved, ended.lost) == (0, began.received - ended.spent)


def capture_and_retreat(played):  # F-3.5 F-OPEN-9 F-OPEN-10
    before = played.before
    lost = {
        unit.at
        for unit in before.units
        if all(friend.kind in BROKEN for friend in before.at(unit.at, unit.side))
        and any(other.armed and not other.vehicle for other in before.at(unit.at, unit.side.other))
    }
    assert [event.at for event in played.told(events.Captured)] == sorted(lost)
    moves = played.told(events.Moved)
    assert [move.unit.kind for move in moves] == sorted((move.unit.kind for move in moves), key=BROKEN.index)
    for move in moves:
        assert move.exposed and move.to.row - move.unit.at.row == (-1 if move.unit.side == "us" else 1)
    assert all(
        unit.at == before.unit(unit.id).at
        for unit in played.after.units
        if before.unit(unit.id) and unit.pinned
    )


def vehicles(played):  # F-3.6
    assert any(unit.vehicle for unit in played.before.units) or not played.happened
    for order in played.told(events.OrderGiven):
        assert played.before.tagged(order.unit.tag).ready and not order.cost


def fire_missions(played):  # F-3.7.1a F-OPEN-13
    for old, new in zip(played.before.cards, played.after.cards, strict=True):
        landed = [(mission.value, False) for mission in old.missions if mission.pending]
        assert [(mission.value, mission.pending) for mission in new.missions] == landed
        assert sum(event.at == new.at for event in played.told(events.FireMissionLanded)) == len(landed)


def contacts(played):  # F-3.7.1b F-OPEN-15 F-OPEN-17
    before, after, _ = played
    held = {unit.at for unit in before.units if unit.side == "us" and before.map[unit.at].contacts}
    checks, removed = played.told(events.ContactChecked), played.told(events.ContactMarkerRemoved)
    assert {check.at for check in checks} == held - {event.at for event in removed}
    assert [check.letter for check in checks] == sorted(check.letter for check in checks)
    for check in checks:
        level = ["no_contact", "contact", "engaged", "heavily_engaged"].index(check.activity)
        assert (
            len(check.cards) == {"a": (0, 7, 5, 3), "b": (0, 5, 3, 2), "c": (4, 3, 2, 1)}[check.letter][level]
        )
        words = [ACTION_CARDS[drawn.card].word for drawn in check.cards]
        assert (check.contact or check.no_package) == (not words or "contact" in words)
    assert len(played.told(events.PackagePlaced)) == sum(check.contact for check in checks)
    assert not any(after.map[place].contacts for place in held)
    assert len(after.contacts) == len(before.contacts) + len(checks)


def combat(played):  # F-3.7.2 F-OPEN-19 F-OPEN-21
    before, after, _ = played
    results = [event for event in played.told(events.CombatResolved) if event.vof != "flame"]
    assert [event.unit.at for event in results] == sorted(event.unit.at for event in results)
    assert len(results) <= sum(not unit.vehicle for unit in before.units)
    assert not played.told(events.VehicleAttacked)
    for event, following in pairwise([*played.told((events.CombatResolved, events.HitTaken)), None]):
        assert isinstance(following, events.HitTaken) == (getattr(event, "result", None) == "hit")
    freed = [unit.who for unit in before.units if unit.pinned and not before.map[unit.at].under_vof]
    assert [event.unit for event in played.told(events.Unpinned)] == freed
    assert all(after.unit(unit.id) for unit in before.units if unit.vehicle)


def clean_up(played):  # F-3.8
    before, after, _ = played
    for old, new in zip(before.cards, after.cards, strict=True):
        assert not (new.signals or new.thrown_smoke or new.illumination or new.markers or new.near_miss)
        assert (new.mines, new.missions, len(new.covers)) == (old.mines, old.missions, len(old.covers))
        assert new.contacts == ([] if before.mission.type == "defensive" else old.contacts)
    for new in after.units:
        old = before.unit(new.id)
        assert not (new.exposed or new.moved_or_fired or new.ready or new.activated or new.done)
        assert not (new.sniped or new.mined or new.indirect_lay or new.lobbed_at)
        assert (new.pinned, new.saved, new.cover) == (old.pinned, old.saved, old.cover)
    assert after.event is None and after.turn == before.turn + (after.winner is None)


def activity_level(state):  # F-3.0 F-PC-1
    sides = [{unit.side for unit in state.at(card.at)} for card in state.cards if card.under_vof]
    if sum(map(bool, sides)) > 1:
        return "heavily_engaged" if {"us", "enemy"} in sides else "engaged"
    spotted = any(unit.side == "enemy" and unit.spotted for unit in state.units)
    signs = sides or spotted or state.pdfs or any(card.missions for card in state.cards)
    return "contact" if signs else "no_contact"


AUDITS = {
    **dict.fromkeys(("3.1", "3.2.1", "3.4.1"), higher_hq),
    **dict.fromkeys(("3.2.2", "3.4.2"), activity_checks),
    "3.3.1a": battalion,
    **dict.fromkeys(("3.3.1b", "3.3.1c", "3.3.2a", "3.3.2b", "3.3.2c"), impulses),
    "3.3.2d": general_initiative,
    "3.5": capture_and_retreat,
    "3.6": vehicles,
    "3.7.1a": fire_missions,
    "3.7.1b": contacts,
    "3.7.2": combat,
    "3.8": clean_up,
}


@pytest.mark.parametrize("name", MISSIONS)
def test_each_section_does_what_the_sheet_says(name, monkeypatch):
    sections = play(name, 1, monkeypatch)

    for played in sections:
        AUDITS[played.before.section](played)
        assert played.after.activity == activity_level(played.after)
    assert any(played.told(events.CombatResolved) for played in sections)
