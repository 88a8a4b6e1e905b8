"""What every ruleset promises the engine, checked on a whole random game."""

import msgspec

from core.engine.chance import SeededChance
from core.engine.decision import MAX_ACTION_BYTES, Action
from core.engine.game import Game
from core.engine.refusal import Refused
from core.engine.selfplay import DECISION_LIMIT, RandomAgent


def reloaded(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def check_decision(decision):
    actions = [option.action for option in decision.options]
    assert actions, f"dead end at {decision.kind}"
    assert len(set(actions)) == len(actions), f"an option is listed twice at {decision.kind}"
    for option in decision.options:
        assert len(str(option.action).encode()) <= MAX_ACTION_BYTES, option
        assert all(word.split() == [word] for word in option.path), option
    if decision.secret_slots:
        assert len(actions) <= decision.secret_slots
        assert not any(option.path for option in decision.options)


def play_checked(rules, setup, seed, check=lambda game: None, agent=RandomAgent, standing=None):
    """Play a game twice in step, one copy saved and loaded at every decision. `check` sees each position."""
    game, _ = Game.start(rules, setup, SeededChance(seed), standing)
    twin, _ = Game.start(rules, reloaded(setup, rules.setup_type), SeededChance(seed), standing)
    player = agent(seed)
    seats = [seat.name for seat in rules.seats(setup)]
    earlier = Action("nonsense", ("Z99",))
    for _ in range(DECISION_LIMIT):
        check(game)
        if game.result:
            assert not game.decisions
            return game
        twin = Game(rules, reloaded(twin.state, rules.state_type), twin.chance, standing)
        assert twin.state == game.state
        assert list(twin.decisions) == list(game.decisions)
        waiting = [decision.seat for decision in game.decisions]
        assert waiting, "nobody is asked, yet the game is not over"
        assert len(set(waiting)) == len(waiting) and set(waiting) <= set(seats)
        for decision in game.decisions:
            check_decision(decision)
        decision = player.random.choice(game.decisions)
        if not decision.option(earlier):
            refusal = rules.explain(game.state, decision.seat, earlier)
            assert isinstance(refusal, Refused) and str(refusal)
        earlier = player.choose(game.view(decision.seat), decision)
        events = game.act(decision.seat, earlier)
        assert twin.act(decision.seat, earlier) == events
        assert reloaded(events, list[rules.event_type]) == events
    raise AssertionError("the game does not end")
