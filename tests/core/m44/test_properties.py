"""What holds in every position of every game."""

import random
from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from core.engine.chance import SeededChance
from core.engine.decision import Action
from core.engine.game import Game
from core.engine.refusal import Refused
from core.m44 import queries
from core.m44.actions import PASS, Deed
from core.m44.board import BoardSize
from core.m44.cards import Card
from core.m44.events import CardPicked, CardsDrawn, FiguresLost, Moved, Restored
from core.m44.ruleset import MEMOIR
from core.m44.sides import ENEMY, SIDES, flank_of
from tests.contract import play_checked
from tests.core.m44.random_battles import Brawler, random_setup

SEEDS = st.integers(0, 10**6)
SIZES = st.sampled_from(BoardSize)


def games(count):
    """A smaller seed is no simpler a game, so there is no shrinking."""
    return settings(
        max_examples=count, derandomize=True, deadline=None, database=None, phases=[Phase.generate]
    )


def positions(seed, size, limit=150):
    """Each position of a game, with the decision that is about to be answered and the events so far."""
    game, events = Game.start(MEMOIR, random_setup(seed, size), SeededChance(seed))
    player = Brawler(seed)
    for _ in range(limit):
        if game.result:
            return
        decision = player.random.choice(game.decisions)
        yield game, decision, events
        events += game.act(decision.seat, player.choose(None, decision))


def seats_of(game):
    return [seat.name for seat in MEMOIR.seats(MEMOIR.setup_type(game.state.scenario))]


@pytest.mark.parametrize("size", BoardSize)
@games(3)
@given(seed=SEEDS)
def test_a_game_ends_and_can_be_saved_at_any_decision(size, seed):
    assert play_checked(MEMOIR, random_setup(seed, size), seed, agent=Brawler).result


@games(12)
@given(SEEDS, SIZES)
def test_cards_and_figures_are_conserved(seed, size):
    for game, _, events in positions(seed, size):
        state = game.state
        held = [card for side in SIDES for card in state.armies[side].hand]
        playing = [play.card for play in game.view(state.active).in_play]
        assert (
            sorted([*held, *playing, *state.deck, *state.discards, *state.face_down]) == state.scenario.deck()
        )

        units = game.view(None).units
        assert all(0 < unit.figures <= unit.strength for unit in units)
        assert sorted(at for unit in units for at in unit.hexes) == sorted(state.units)
        figures = sum(unit.figures - unit.losses for unit in state.scenario.units if unit.figures) + 4
        for event in events:
            if isinstance(event, FiguresLost | Restored):
                figures += event.figures if isinstance(event, Restored) else -event.figures
            elif isinstance(event, Moved) and event.motion == "arrival":
                figures += event.unit.figures
        exited = any(army.units_exited for army in state.armies.values())
        assert sum(unit.figures for unit in units) == figures or exited


@games(12)
@given(SEEDS, SIZES)
def test_only_a_marked_option_rolls_draws_or_reveals(seed, size):
    for game, decision, _ in positions(seed, size, 80):
        for option in random.Random(seed).sample(decision.options, min(4, len(decision.options))):
            chance = SeededChance(seed)
            state = game.state.copy()
            events = MEMOIR.apply(state, decision.seat, option.action, chance)
            if not (option.commits or state.result):
                assert not chance.counter and not any(event.reveals for event in events), option


@games(10)
@given(SEEDS)
def test_a_move_has_a_target_exactly_when_its_preview_says_so(seed):
    chance = random.Random(seed)
    for game, decision, _ in positions(seed, BoardSize.STANDARD, 80):
        moves = [o for o in decision.options if o.action.verb == "move" and not o.commits]
        for option in chance.sample(moves, min(3, len(moves))) if decision.kind == "orders" else ():
            mover = game.state.named(option.action.args[0]).id
            twin = Game(MEMOIR, game.state.copy(), SeededChance(seed))
            twin.act(decision.seat, option.action)
            while not twin.result and twin.decisions[0].option(PASS):
                twin.act(decision.seat, PASS)
            if not twin.result:
                deeds = [
                    o.action for o in twin.decisions[0].options if o.action.verb in ("battle", "resupply")
                ]
                assert any(twin.state.named(a.args[0]).id == mover for a in deeds) == queries.has_target(
                    game.view(decision.seat), option
                )


def guesses(chance, game):
    """Commands that a player might try, most of them nearly right."""
    names = game.state.board.names
    near = [other for at in chance.sample(sorted(game.state.units), 2) for other in (at, at + 2, at - 127)]
    words = [names.get(at, "Z99") for at in near]
    yield Action("play", (chance.choice(list(Card)).value, *words[: chance.randrange(3)]))
    yield Action("choose", (chance.choice([*words, "left", "roll", "hold", "ambush", "air-strike"]),))
    yield Action("act", (words[0], chance.choice(list(Deed)).value))
    yield Action("resupply", (words[0], words[1], chance.choice("019x")))
    for verb in ("move", "battle"):
        yield Action(verb, (words[0], chance.choice(words)))
    yield Action(
        chance.choice(["order", "move", "retreat", "advance", "pass", "end", "act"]),
        tuple(words[: chance.randrange(2)]),
    )


@games(6)
@given(SEEDS, SIZES)
def test_a_hidden_hand_changes_nothing_for_anyone_else(seed, size):
    chance = random.Random(seed)
    for game, decision, _ in positions(seed, size, 60):
        side = chance.choice([side for side in SIDES if side != decision.seat])
        other = game.state.copy()
        if any(d.seat == side and d.kind in ("keep", "hand-out", "recipient") for d in game.decisions):
            continue
        army = other.armies[side]
        other.deck += army.hand
        army.hand = [other.deck.pop(chance.randrange(len(other.deck))) for _ in army.hand]
        army.chip = tuple(army.hand[: len(army.chip)])
        twin = Game(MEMOIR, other, SeededChance(seed))

        for seat in [None, *(seat for seat in seats_of(game) if seat != side)]:
            assert twin.view(seat) == game.view(seat)
        assert twin.view(side, aloud=True) == game.view(side, aloud=True)
        assert [(d.seat, d.kind, d.secret_slots) for d in twin.decisions] == [
            (d.seat, d.kind, d.secret_slots) for d in game.decisions
        ]
        assert twin.decision(decision.seat) == decision
        for action in chance.sample(list(guesses(chance, game)), 3):
            for seat in {decision.seat, ENEMY[side]}:
                if not (game.decision(seat) and game.decision(seat).option(action)):
                    refusal = MEMOIR.explain(game.state, seat, action)
                    assert isinstance(refusal, Refused) and "{" not in str(refusal)
                    assert str(refusal) == str(MEMOIR.explain(other, seat, action))


@games(4)
@given(SEEDS)
def test_no_general_sees_a_card_that_he_was_not_given(seed):
    for game, _, events in positions(seed, BoardSize.OVERLORD, 80):
        for seat in filter(flank_of, seats_of(game)):
            view = game.view(seat)
            assert view.hand is None and all(play.shown or play.seat == seat for play in view.in_play)
            assert not any(army.hand or army.chip for army in view.known.armies.values())
            assert not view.known.deck and not view.known.face_down
            for event in events:
                if event.known_to(seat):
                    assert not isinstance(event, CardsDrawn)
                    assert not isinstance(event, CardPicked) or event.seat == seat


@games(8)
@given(SEEDS, SIZES)
def test_an_imagined_position_offers_the_same_choices_and_can_be_played_on(seed, size):
    for game, decision, _ in positions(seed, size, 50):
        view = game.view(decision.seat)
        twin = Game(MEMOIR, queries.imagine(view, SeededChance(seed)), SeededChance(seed))
        assert twin.decision(decision.seat) == decision
        if size is not BoardSize.OVERLORD:
            assert twin.view(decision.seat) == view
        assert Counter(twin.state.deck) <= Counter(view.scenario.deck())
        twin.act(decision.seat, Brawler(seed).choose(None, decision))
        assert twin.result or twin.decisions
