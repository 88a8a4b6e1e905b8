import random
from collections import Counter

import msgspec
import pytest

from bot.chat import MAX_TOKEN_BYTES, Button, Guard
from bot.games.m44.presenter import MemoirPresenter
from bot.games.presenter import Menu
from bot.narration.language import Say
from bot.tables.menus import level_at
from core.engine.chance import SeededChance
from core.engine.decision import Action
from core.engine.game import Game
from core.m44.actions import PASS
from core.m44.cards import CARDS, Card
from core.m44.events import Ordered
from core.m44.ruleset import MEMOIR
from tests.bot.chat_table import Chat, buttons_of
from tests.bot.games.m44.games import start

PRESENTER = MemoirPresenter()
SKIRMISH = (
    "F4 allies armor, H4 allies infantry losses=1, G3 allies truck figures=2, D4 allies infantry,"
    "J4 allies infantry, F6 axis infantry, H6 axis armor losses=1, D6 axis infantry, J6 axis artillery"
)
# What a player who wants to win would rather do, by the start of a command.
APPETITE = ("/battle", "/resupply", "/advance", "/play", "/move", "/turn", "/order", "/choose", "/retreat")


def eager(commands, dice):
    for verb in APPETITE:
        if wanted := [command for command in commands if command.startswith(verb)]:
            return dice.choice(wanted[:4])
    return commands[-1]


def check_nothing_secret_is_public(chat, seen):
    """No card that is only in a hand is named by a public message, its buttons or its picture."""
    state = chat.table().game.state
    shown = {*state.discards, *state.trail.cards, *(state.last_trail.cards if state.last_trail else ())}
    seen |= shown | {play.acts_as for army in state.armies.values() for play in army.last_played}
    secret = {card for army in state.armies.values() for card in army.hand} - seen
    message = chat.sent[-1].outgoing.message
    everything = repr(message) + message.picture.sheet.decode()
    for card in secret:
        assert str(CARDS[card].name) not in everything and f'"{card.value}"' not in everything


@pytest.mark.parametrize("pace", ["quick", "strict"])
def test_a_whole_game_by_buttons_alone(pace):
    chat, dice = (
        start(SKIRMISH, pace=pace, medals=3, axis=("Ambush", "Probe Left", "Barrage")),
        random.Random(1),
    )
    player, seen, queued = None, set(), 0
    while not (game := chat.last.game)["over"]:
        if player not in game["waiting_for"]:
            player = game["waiting_for"][0]
            chat.press(player, chat.public[-1].buttons[0])
        buttons = {button.command: button for button in chat.panel(player).buttons}
        assert chat.press(player, buttons[eager(list(buttons), dice)]).ok
        assert chat.panel(player).secret
        if len(chat.sent) > queued:
            queued = len(chat.sent)
            check_nothing_secret_is_public(chat, seen)

    assert game["medals"][game["winner"]] == 3
    assert "expected" in chat.public[-1].text
    if pace == "quick":
        assert len(chat.public) <= game["turn"] + 2


@pytest.mark.parametrize("pace", ["quick", "strict"])
def test_a_whole_game_by_options_alone(pace):
    chat, dice = start(SKIRMISH, pace=pace, medals=2, seed=2), random.Random(2)
    while not (game := chat.last.game)["over"]:
        player = game["waiting_for"][0]
        chat.do(player, eager(chat.do(player, "/options").data["options"], dice))
    assert game["medals"][game["winner"]] == 2


@pytest.mark.parametrize("pace", ["quick", "strict"])
def test_the_attacker_sees_the_same_whether_ambush_is_held_or_not(pace):  # M-CARD-21
    def seen_by_north(held):
        chat = start(
            "G4 allies infantry, G5 axis infantry",
            pace=pace,
            allies=("Probe Center", "Recon Left"),
            axis=(held, "Recon Right"),
            dice=("infantry", "star", "star"),
        )
        commands = (
            "/turn",
            "/play probe center G4",
            "/odds G4 G5",
            "/battle G4 G5",
            "/turn",
            "/status",
            "/log",
        )
        replies = [chat.do("north", command) for command in commands]
        return [(reply.messages, reply.game) for reply in replies], chat.public

    assert seen_by_north("Ambush") == seen_by_north("Dig In")


def tap_for(chat, player, option):
    """Reach the option through the panel's own buttons, and give the number of taps."""
    ways = (str(option.action), " ".join(("/turn", *option.path)))
    for taps in range(1, 6):
        panel = chat.panel(player)
        answers = [button for way in ways for button in panel.buttons if button.command == way]
        button, *_ = answers or [each for each in panel.navigation if "page=" in each.command]
        assert chat.press(player, button).ok
        if button.command == ways[0]:
            return taps
    raise AssertionError(f"no button leads to {option.action}")


def greedy_game_by_buttons(seed):
    chat, taps, player = Chat(seed=seed), 0, None
    chat.do("north", "/new m44 crossroads opponent=south")
    agent = PRESENTER.rules.agents()["greedy"](seed)
    while not (state := chat.last.game)["over"]:
        if player not in state["waiting_for"]:
            player = state["waiting_for"][0]
            taps += chat.press(player, chat.public[-1].buttons[0]).ok
        game = chat.table().game
        decision = game.decisions[0]
        view = game.view(decision.seat)
        action = agent.choose(view, decision)
        arranged = [option for option in PRESENTER.arrange(view, decision.options) if option.action == action]
        taps += tap_for(chat, player, arranged[0])
    pings = sum(len(message.mentions) for message in chat.public)
    return Counter(games=1, turns=state["turn"], taps=taps, messages=len(chat.public), pings=pings)


def test_taps_and_messages_over_whole_games():
    total = sum(map(greedy_game_by_buttons, (1, 2, 3)), Counter())
    print(dict(total))
    assert total["games"] == 3
    assert total["taps"] <= 20 * total["turns"], "even a six-unit card should take about 20"
    # Each game adds its lobby, and its result with a ping for the loser.
    assert total["messages"] == total["turns"] + 2 * total["games"]
    assert total["pings"] <= total["turns"] + total["games"]


def menus(view, decision):
    """The top of the menu, and its first branch."""
    options = PRESENTER.arrange(view, decision.options)
    top = level_at(options, ())
    branches = [level_at(options, entry) for entry in top.entries if isinstance(entry, tuple)]
    for level in (top, *branches[:1]):
        alone = level_at(PRESENTER.arrange(view, decision.options, level.path), level.path)
        assert alone.entries == level.entries, "a menu is the same when the others are left unsorted"
    return [(Menu(decision, level.path, level.options), level.entries) for level in (top, *branches[:1])]


@pytest.mark.parametrize("name", PRESENTER.rules.builtin())
def test_every_scenario_keeps_within_the_platforms_limits(name):
    say, dice = Say(), random.Random(name)
    setup = PRESENTER.rules.setup(PRESENTER.rules.builtin()[name], {"pace": "strict"})
    game, events = Game.start(MEMOIR, setup, SeededChance(name))
    story, latest_game = list(events), Guard(999_999, 7, 9_999)
    for _ in range(45):
        if game.result:
            break
        decision = dice.choice(game.decisions)
        view = game.view(decision.seat)
        for menu, entries in menus(view, decision):
            scene = PRESENTER.panel(view, menu, [e for e in events if e.known_to(decision.seat)], say)
            assert len(scene.title) + len(scene.text) <= 1000 and len(scene.picture.alt) <= 1024
            options = [entry for entry in entries if not isinstance(entry, tuple)]
            words = [PRESENTER.option_label(view, menu, option, say) for option in options]
            assert len(set(words)) == len(words) and all(0 < len(word) <= 48 for word in words), words
            assert not any(word.startswith("/") for word in words)
            for option in options:
                assert len(Button("", str(option.action), latest_game).token.encode()) <= MAX_TOKEN_BYTES
                verb, args = option.action.verb, option.action.args
                meant = [PASS, Action(verb, args[:-1])] if args[-1:] == ("now",) else [option.action]
                assert PRESENTER.parse(view, verb, args) == meant
        actions = {str(option.action): option.action for option in decision.options}
        events = game.act(decision.seat, actions[eager(dice.sample(list(actions), len(actions)), dice)])
        story += events

    table = PRESENTER.turn_report(game.view(None), [event for event in story if event.known_to(None)], say)
    assert len(table.text) <= 750
    orders = sum(isinstance(event, Ordered) for event in story)
    assert len(story) - orders <= len(PRESENTER.narrate(story, game.view(None), say)) <= len(story)


def test_a_stored_picture_holds_no_hand():
    chat = start("G1 allies infantry, G9 axis infantry", axis=("Barrage",))
    panel = chat.do("south", "/map").messages[0]
    assert Card.BARRAGE.value not in repr(msgspec.json.decode(panel.picture.sheet))
    only_looking = ("/map", "/turn", "/odds", "/reach", "/los")
    assert all(button.command.startswith(only_looking) for button in buttons_of(panel))
