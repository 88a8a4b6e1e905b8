"""What a preview promises is what happens, for every kind of order (F-GEN-3, F-3.3s)."""

import random
from collections import Counter, defaultdict
from functools import cache
from math import sqrt

import pytest
from msgspec.structs import replace

from core.engine.chance import SeededChance
from core.engine.game import Game
from core.fof import events as e
from core.fof.charts.action_deck import ACTION_CARDS, Mark
from core.fof.charts.items import Item, Line
from core.fof.charts.orders import OrderKind as Order
from core.fof.charts.phases import Section
from core.fof.charts.terms import US
from core.fof.charts.units import Kind
from core.fof.grid import Direction
from core.fof.orders.catalogue import ORDERS
from core.fof.referee import Referee
from core.fof.refresh import refresh
from core.fof.ruleset import FIELDS_OF_FIRE
from core.fof.steps import Impulse, RunSection
from tests.core.fof.builder import SEATS, Field, at

TERRAIN = ("fields", "woods", "church", "tall_village", "hedgerow_ns", "orchard")
MOVES = (Order.MOVE, Order.INFILTRATE, Order.MOVE_WITHIN, Order.INFILTRATE_WITHIN, Order.DRIVE)
PLATOON_MOVES = (Order.PLATOON_MOVE, Order.PLATOON_INFILTRATE)
GEAR = (Item.SMOKE, Item.WP, Item.DEMOLITION, Item.FLAMETHROWER, Item.RIFLE_GRENADE, Item.PHONE_LINE)
# The event that each of these must bring about when it succeeds.
RESULTS = {
    Order.SEEK_COVER: e.CoverFound,
    Order.SPOT: e.Spotted,
    Order.DEPLOY: e.PyrotechnicUsed,
    Order.UNPIN: e.Unpinned,
    Order.ACTIVATE: e.HqActivated,
    Order.MOVE_CCP: e.ControlMoved,
    Order.REPAIR_LINE: e.LineChanged,
    Order.SHOOT: e.VehicleAttacked,
    **dict.fromkeys((Order.CALL_FOR_FIRE, Order.FIRE_FPF), e.FireMissionPlaced),
    **dict.fromkeys((Order.PICK_UP, Order.HAND_OVER, Order.DROP), e.LoadChanged),
    **dict.fromkeys(
        (Order.CONCENTRATE, Order.GRENADE, Order.THROW_CHARGE, Order.PLACE_CHARGE, Order.FLAME),
        e.MarkerPlaced,
    ),
    **dict.fromkeys((Order.PLATOON_CONCENTRATE, Order.PLATOON_GRENADE), e.MarkerPlaced),
    **dict.fromkeys(
        (Order.IMPROVE, Order.RESTORE, Order.STEP_DOWN, Order.DETACH, Order.SUPPLEMENT, Order.RECONSTITUTE),
        e.UnitChanged,
    ),
    **dict.fromkeys(
        (Order.REBUILD_PLATOON_HQ, Order.REBUILD_CO_HQ, Order.EMBARK, Order.DISEMBARK), e.UnitChanged
    ),
    **dict.fromkeys((Order.CREATE_RUNNER, Order.DISPATCH_RUNNER, Order.DISMISS_RUNNER), e.UnitChanged),
}


def crowded_position(seed):
    """A battered company and the enemy on a few cards, so that every order is open somewhere."""
    pick = random.Random(seed)
    cards = ["1.1", "1.2", "2.1", "2.2", "3.1", "3.2"]
    kind = pick.choice(("offensive", "defensive"))
    field = Field({card: pick.choice(TERRAIN) for card in cards}, kind, enemy={"pool": {"stug": 1}})
    for card in cards:
        if field[card].terrain.upper_storey:
            field.cover(card, "strong_building")
        field[card].mines = pick.random() < 0.1
        field[card].line = pick.choice((None, None, Line.CUT))
    home = pick.choice(cards[:4])
    for kind in (
        *("co_hq", "xo", "platoon_hq", "squad", "squad", "squad", "light_mg", "heavy_mg", "observer"),
        *("mortar_section", "mortar_team", "bazooka", "fire_team", "fire_team", "litter_team", "m4", "truck"),
    ):
        if pick.random() < 0.25 and kind not in ("platoon_hq", "xo"):
            continue
        unit = field.us(kind, home if pick.random() < 0.7 else pick.choice(cards[:4]), int(kind[-2:] != "xo"))
        unit.platoon *= kind != "co_hq"
        unit.pinned, unit.exposed = pick.random() < 0.15, pick.random() < 0.1 and not unit.vehicle
        unit.flipped = bool(unit.type.fire_team) and pick.random() < 0.1
        unit.agency = field.state.support[0].kind if kind == "observer" else None
        if unit.type.squad and field.state.map[unit.at].mines:
            unit.own = replace(unit.type, engineers=True)
        unit.ready = unit.vehicle and pick.random() < 0.8
        unit.fpl = Direction.N if unit.tripod else None
        if not unit.vehicle:
            unit.load[pick.choice(GEAR)] = 1
        if unit.type.squad and pick.random() < 0.4:
            unit.steps = 2
            field.state.ledger[US].entered -= 1
    field.casualties(home, 1)
    runner = field.us("fire_team", home)
    field.state.units.remove(runner)
    field.state.waiting_runners.append(replace(runner, tag="run1", kind=Kind.RUNNER))
    for unit in field.state.side(US):
        if pick.random() < (0.3 if unit.rank or unit.type.squad else 0) and unit.tag != "xo":
            field.lose(unit)
    for kind in ("enemy_squad", "enemy_light_mg", "stug"):
        cover = pick.choice((None, "foxholes")) if kind != "stug" else None
        field.enemy(kind, pick.choice(cards[2:]), spotted=pick.random() < 0.7, cover=cover)
    field.state.enemy_ever_spotted = True
    field.state.stack = []
    return field, pick


def begin(seed):
    field, pick = crowded_position(seed)
    state = field.state
    refresh(Referee(state, SeededChance(seed)))
    hq = pick.choice([None, *(unit for unit in state.side(US) if unit.rank)])
    state.section = Section("3.3.2d" if hq is None else "3.3.1c" if hq.platoon else "3.3.1b")
    state.stack = [RunSection(Section.VEHICLES), Impulse(hq and hq.id, 6)]
    return Game(
        FIELDS_OF_FIRE,
        state,
        SeededChance(seed),
        {seat: {"exhort": "never", "reaction_shots": "hold", "quick_shots": "hold"} for seat in SEATS},
    ), pick


def warned(preview, *words):
    return any(all(word in str(catch) for word in words) for catch in preview.warnings)


def check_moves(preview, before, after, events):
    movers = preview.members or (preview.unit,)
    moves = {}
    for event in events:
        if isinstance(event, e.Moved):
            moves.setdefault(event.unit.tag, event)
    for tag in movers:
        assert moves[tag].to == preview.target.at
        if preview.target.cover and moves[tag].cover is None:
            assert warned(preview, "no room", tag) or warned(preview, "unspotted")
    for event in events:
        if isinstance(event, e.LoadChanged) and event.handling is e.Handling.DROPPED and preview.cost:
            assert warned(preview, event.unit.tag, "leaves", str(event.item.label))
    if preview.kind in PLATOON_MOVES:
        hq = before.tagged(preview.unit)
        for unit in before.at(hq.at, US):
            if unit.platoon == hq.platoon and not (unit.vehicle or unit.tag in movers):
                assert warned(preview, "Staying", unit.tag) or unit.id in before.impulse.left_out
                assert after.existing(unit.id).at == hq.at


def check(game, decision, option, odds):
    preview = option.preview
    before, game.committed = FIELDS_OF_FIRE.copy(game.state), False
    events, after = game.act(decision.seat, option.action), game.state
    assert option.commits or not game.committed
    if before.impulse and after.impulse:
        assert before.impulse.commands - after.impulse.commands == preview.cost
    takers = preview.members or (preview.unit,)
    attempts = [x for x in events if isinstance(x, e.Attempted) and x.unit.tag in takers and not x.response]
    under_fire = isinstance(events[1:2] and events[1], e.VehicleAttacked) and not events[1].firer
    if under_fire and not before.impulse and events[1].vehicle.at == before.tagged(preview.unit).at:
        assert warned(preview, "first faces")
    if warned(preview, "first faces"):
        return
    if preview.cards is not None and preview.kind is not Order.SHOOT:
        assert sum(len(attempt.cards) for attempt in attempts) == preview.cards
        short = {str(Mark.SHORT)} if preview.kind is Order.CALL_FOR_FIRE else set()
        for attempt, chance in zip(
            attempts, preview.chances or (preview.chance,) * len(attempts), strict=True
        ):
            fell_short = any(ACTION_CARDS[drawn.card].icon in short for drawn in attempt.cards)
            odds[len(takers) > 1].append((chance, attempt.success and not fell_short))
    if preview.kind in (*MOVES, *PLATOON_MOVES):
        check_moves(preview, before, after, events)
    if any(isinstance(x, e.MineChecked) for x in events) and preview.kind in (
        *MOVES,
        *PLATOON_MOVES,
        Order.SEEK_COVER,
        Order.EMBARK,
        Order.DISPATCH_RUNNER,
    ):
        assert warned(preview, "mined")
    if preview.kind is Order.CEASE_FIRE:
        there = after.at(before.tagged(preview.unit).at, US)
        assert any(unit.aim for unit in there) == warned(preview, "again")
    if preview.kind is Order.SHIFT_FIRE:
        origin = before.tagged(preview.unit).at
        falls = {unit.firing_at for unit in after.at(origin, US)}
        assert preview.target.at in falls or warned(preview, "own card") or warned(preview, "instead")
    if preview.kind in RESULTS and (not attempts or any(attempt.success for attempt in attempts)):
        assert any(isinstance(event, RESULTS[preview.kind]) for event in events)
    elif not attempts and preview.kind not in (Order.CEASE_FIRE, Order.SHIFT_FIRE):
        assert (after.units, after.cards, after.impulse and after.impulse.left_out) != (
            before.units,
            before.cards,
            before.impulse and before.impulse.left_out,
        )


@cache
def trials():
    """The rarest kind of order that is open is taken, so that all are tried alike."""
    tried, odds = Counter(), defaultdict(list)
    for seed in range(100):
        game, pick = begin(seed)
        for number in range(10):
            if not game.decisions:
                break
            decision = game.decisions[0]
            orders = [
                option for option in decision.options if getattr(option.preview, "kind", None) in ORDERS
            ]
            costly = [option for option in orders if option.preview.cost or not game.state.impulse]
            if (
                not costly
                or (number == 6 and game.state.impulse)
                or decision.kind not in ("orders", "vehicles", "drive_on")
            ):
                game.act(decision.seat, decision.options[-1].action)
                continue
            option = min(
                orders,
                key=lambda each: (
                    tried[each.preview.kind] / (3 if each.preview.members else 1),
                    pick.random(),
                ),
            )
            tried[option.preview.kind] += 1
            try:
                check(game, decision, option, odds)
            except AssertionError as error:
                error.add_note(f"seed {seed}: {option.action} {list(map(str, option.preview.warnings))}")
                raise
    return tried, odds


def test_every_kind_of_order_does_what_its_preview_says():
    tried, _ = trials()

    assert {kind for kind in ORDERS if tried[kind] < 3} == set()


@pytest.mark.parametrize("platoon", [False, True])
def test_attempts_succeed_as_often_as_their_previews_say(platoon):
    pairs = trials()[1][platoon]
    expected, spread = sum(p for p, _ in pairs), sqrt(sum(p * (1 - p) for p, _ in pairs))

    assert len(pairs) > 50 and abs(sum(success for _, success in pairs) - expected) < 3 * spread


def test_a_platoon_that_makes_for_a_tower_leaves_nobody_behind():  # F-ACT-14 F-TER-6
    field = Field({"2.1": "church"})
    hq, *others = (field.us(kind, "1.1", 1) for kind in ("platoon_hq", "squad", "squad", "light_mg"))
    field.cover("2.1", "strong_building")
    preview = field.impulse(hq).options()["/order hq1 platoon_move 2.1b"].preview
    assert preview.members == ("1/1", "2/1", "mg1", "hq1") and warned(preview, "1/1, 2/1, hq1")

    field.do("hq1 platoon_move 2.1b")

    assert [(unit.at, unit.cover) for unit in (*others, hq)] == [
        (at("2.1"), c) for c in (None, None, 1, None)
    ]
