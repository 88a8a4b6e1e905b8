"""Every menu of many positions: nothing is lost, too long, ambiguous or secret."""

import random
from functools import cache

import msgspec
import pytest

from bot.games.fof.menus import arranged
from bot.games.fof.panel import PANEL_ROOM, TABLE_ROOM
from bot.games.fof.presenter import FieldsOfFirePresenter
from bot.games.fof.wording.mission_log import whole_log
from bot.games.presenter import Menu
from bot.narration.language import Say
from bot.tables.menus import level_at
from core.engine.chance import SeededChance
from core.engine.decision import MAX_ACTION_BYTES, Action, Option
from core.engine.game import Game
from core.fof.charts.terms import ENEMY, US, Experience, Letter
from core.fof.charts.terrain import CoverKind
from core.fof.queries import why_not
from tests.bot.games.fof.playing import SMALL, TANKS, favourite
from tests.core.fof.builder import Field

SAY = Say()
PRESENTER = FieldsOfFirePresenter()
RULES = PRESENTER.rules
MISSIONS = {
    "tanks": "turns = 6\n" + TANKS + "[map]\nface_down = true\n",
    "defence": 'name = "line"\ntype = "defensive"\nturns = 4\n',
    "patrol": SMALL["patrol"].replace("turns = 5", "turns = 8"),
}


def copied(state):
    return msgspec.json.decode(msgspec.json.encode(state), type=RULES.state_type)


@cache
def positions(name):
    """Each part of the set-up, then a mission played boldly: states, and the events between them."""
    game, _ = Game.start(RULES, PRESENTER.rules.read(MISSIONS[name].encode()), SeededChance(5))
    seat, chooser, found = game.decisions[0].seat, random.Random(5), [(copied(game.state), [])]
    for part in ("company", "controls", "signals", "co", "mg1"):
        if game.decisions[0].option(Action("setup", (part,))):
            events = game.act(seat, Action("setup", (part,)))
            found.append((copied(game.state), events))
            game.act(seat, Action("pass"))
    events, kinds = game.act(seat, Action("start_game")), set()
    while not game.result:
        decision = game.decisions[0]
        if (game.turn // 2, decision.kind) not in kinds:
            kinds.add((game.turn // 2, decision.kind))
            found.append((copied(game.state), [event for event in events if event.known_to(None)]))
            events = []
        options = PRESENTER.arrange(game.view(None), decision.options)
        action = options[favourite([str(option.action) for option in options], chooser)].action
        events += game.act(decision.seat, action)
    return found


def levels(options, path=()):
    level = level_at(options, path)
    yield level
    for entry in level.entries:
        if not isinstance(entry, Option):
            yield from levels(options, entry)


def buttons(view, decision, level):
    menu = Menu(decision, level.path, level.options)
    return [
        PRESENTER.option_label(view, menu, entry, SAY)
        if isinstance(entry, Option)
        else PRESENTER.branch_label(view, menu, entry, SAY)
        for entry in level.entries
    ]


@pytest.mark.parametrize("name", MISSIONS)
def test_every_option_has_one_button_whose_words_tell_it_from_its_neighbours(name):
    for state, _ in positions(name):
        view = RULES.view(state, None)
        for decision in RULES.decisions(state):
            reached = []
            for level in levels(PRESENTER.arrange(view, decision.options)):
                words = buttons(view, decision, level)
                assert len(set(words)) == len(words), words
                assert all(0 < len(label) <= 76 and "_" not in label for label in words), words
                paging = " page=2" if len(words) > 20 else ""
                assert len(" ".join(("/turn", *level.path)) + paging) <= MAX_ACTION_BYTES
                reached += [entry.action for entry in level.entries if isinstance(entry, Option)]
            assert sorted(map(str, reached)) == sorted(str(option.action) for option in decision.options)


@pytest.mark.parametrize("name", MISSIONS)
def test_tables_and_panels_fit_a_caption(name):
    for state, events in positions(name):
        view, decision = RULES.view(state, None), RULES.decisions(state)[0]
        assert len(PRESENTER.turn_report(view, events, SAY).text) <= TABLE_ROOM
        everything = list(levels(PRESENTER.arrange(view, decision.options)))
        for level in (everything[0], *everything[1::25]):
            scene = PRESENTER.panel(view, Menu(decision, level.path, level.options), events, SAY)
            assert 0 < len(scene.text) <= PANEL_ROOM and len(scene.buttons) <= 2


@pytest.mark.parametrize("name", MISSIONS)
def test_spelling_leaves_every_listed_action_as_it_is(name):
    for state, _ in positions(name):
        view, shapes = RULES.view(state, None), {}
        for decision in RULES.decisions(state):
            # One unit stands for all that could be given the same order.
            shapes |= {
                (option.action.verb, *option.action.args[1:]): option.action for option in decision.options
            }
        for action in list(shapes.values())[::3]:
            assert PRESENTER.parse(view, action.verb, action.args) == [action]


def all_that_is_shown(state, events):
    view, decision = RULES.view(state, None), RULES.decisions(state)[0]
    shown = [
        PRESENTER.turn_report(view, events, SAY),
        PRESENTER.hand(view, SAY),
        PRESENTER.map_text(view, SAY),
        PRESENTER.summary(view),
        whole_log(view, events, SAY),
        *(PRESENTER.map(view, [str(card.at)], SAY) for card in view.cards),
        *(buttons(view, decision, level) for level in levels(PRESENTER.arrange(view, decision.options))),
    ]
    if view.impulse:
        ours = [unit.tag for unit in view.units if unit.side is US]
        shown += [str(refusal) for tag in ours for _, refusal in why_not(state, tag)]
    return shown


def with_other_secrets(state):
    state = copied(state)
    for unit in state.units:
        if unit.side is ENEMY and not unit.spotted:
            unit.training, unit.exposed, unit.steps = Experience.VETERAN, not unit.exposed, unit.steps % 3 + 1
    for card in state.cards:
        if not card.face_up:
            card.design = "marsh" if card.design == "village" else "village"
        for cover in card.covers:
            if not cover.letter:
                cover.kind = CoverKind.TRENCH if cover.kind is CoverKind.FOXHOLES else CoverKind.FOXHOLES
        for marker in card.contacts:
            if not marker.face_up:
                marker.letter = Letter.B if marker.letter is Letter.C else Letter.C
    return state


def test_changing_the_secrets_changes_no_text_picture_or_button():  # F-GEN-5
    hiding = [
        (state, events)
        for name in MISSIONS
        for state, events in positions(name)
        if any(unit.side is ENEMY and not unit.spotted for unit in state.units)
    ]
    face_down_terrain, face_down_markers = positions("tanks")[0], positions("patrol")[0]

    for state, events in (hiding[0], hiding[-1], face_down_terrain, face_down_markers):
        other = with_other_secrets(state)
        assert other != state
        assert all_that_is_shown(other, events) == all_that_is_shown(state, events)


def test_driving_on_takes_one_tap_a_card():
    field = Field()
    field.us("m4", "1.2", 4, ready=True)
    options = field.refresh().run("3.6").do("/move tank1 2.2").options()

    assert "/move tank1 3.2" in options
    assert {option.path for option in arranged(field.view(), list(options.values()))} == {()}
