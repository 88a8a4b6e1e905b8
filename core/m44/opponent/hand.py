"""Decisions about cards: which to play, where, at whom, and which to keep."""

from core.engine.decision import Action, Decision, Option
from core.engine.phrase import Phrase, counted, phrase
from core.m44.actions import CHOOSE, PASS, PLAY, ROLL
from core.m44.cards import Card
from core.m44.combat.strikes import STRIKES, ChooseTargets
from core.m44.opponent.advice import Advice, asked, name, offers
from core.m44.opponent.cards import appraise, best_strike, healing, promise
from core.m44.opponent.evaluation import Evaluation
from core.m44.opponent.plan import Planner, planner_for
from core.m44.previews import CardPreview, Choice
from core.m44.sides import Flank
from core.m44.state import CardInPlay
from core.m44.turn.overlord import ChooseRecipient, HandOut, placements
from core.m44.turn.play import plan, section_choices

# An Overlord commander draws two cards a turn, so a third must be worth the smaller hand.
_USUAL_CARDS = 2
_THIRD_CARD = 0.35
_SMALL_HAND = 4


def _cards(decision: Decision) -> list[Card]:
    return [Card(option.action.args[0]) for option in decision.options if option.action.args]


def play_card(evaluation: Evaluation, decision: Decision) -> Advice:
    planner = planner_for(evaluation)
    gains = {
        card: appraise(planner, plan(evaluation.state, decision.seat, card)) for card in _cards(decision)
    }
    card = max(gains, key=lambda card: gains[card] - promise(evaluation, card) + evaluation.error(card))
    option = decision.option(Action(PLAY, (card.value,)))
    assert option
    return Advice(option.action, _why_card(option, best_now=gains[card] == max(gains.values())))


def _why_card(option: Option, *, best_now: bool) -> Phrase:
    preview = option.preview
    assert isinstance(preview, CardPreview)
    if not best_now:
        return phrase("It keeps your stronger cards for a better moment.")
    if preview.acts_as in STRIKES and preview.targets:
        return phrase("This strike should hurt the enemy more than any orders in your hand.")
    if preview.units:
        return counted(
            "It orders {n} unit, and gains the most of any card in your hand.",
            "It orders up to {n} units, and gains the most of any card in your hand.",
            preview.units,
        )
    return phrase("No card in your hand gains more this turn.")


def name_section(evaluation: Evaluation, decision: Decision) -> Advice:
    state, planner = evaluation.state, planner_for(evaluation)
    plays = state.command(decision.seat).cards
    taken = tuple(section for play in plays for section in play.sections)
    variants: dict[Flank, CardInPlay] = next(filter(None, (section_choices(state, p, taken) for p in plays)))
    flank = max(variants, key=lambda flank: appraise(planner, variants[flank]))
    return Advice(Action(CHOOSE, (flank.value,)), phrase("The card gains the most in this section."))


def name_target(evaluation: Evaluation, decision: Decision) -> Advice:
    step = asked(evaluation, decision, ChooseTargets)
    for at in best_strike(evaluation, step.card, step.section, step.chosen)[1]:
        if at not in step.chosen:
            reason = phrase(
                "The strike should do the most harm with {hex} as a target.", hex=name(evaluation, at)
            )
            return Advice(Action(CHOOSE, (name(evaluation, at),)), reason)
    return Advice(ROLL, phrase("The best targets are chosen."))


def name_patient(evaluation: Evaluation, decision: Decision) -> Advice:
    gains = {
        option.action: healing(evaluation, decision.seat, evaluation.state.units[option.preview.at])
        for option in decision.options
        if isinstance(option.preview, Choice) and option.preview.at is not None
    }
    action = max(gains, key=gains.__getitem__, default=decision.options[0].action)
    return Advice(action, phrase("This unit has the most to gain from the dice."))


def set_aside(evaluation: Evaluation, decision: Decision) -> Advice:
    """The card to keep after a Recon, or to put under the commissar's chip."""
    state, planner, cards = evaluation.state, planner_for(evaluation), _cards(decision)
    if not cards or (offers(decision, PASS) and len(state.armies[evaluation.side].chip) >= _USUAL_CARDS):
        return Advice(PASS, phrase("That is as many cards as you will draw."))

    def next_turn(card: Card) -> float:
        if state.scenario.overlord:
            return _best_placement(planner, card, ())[0]
        return appraise(planner, plan(state, decision.seat, card))

    card = max(
        cards, key=lambda card: next_turn(card) / 2 + promise(evaluation, card) + evaluation.error(card)
    )
    return Advice(Action(CHOOSE, (card.value,)), phrase("This card promises the most for the turns to come."))


def hand_out(evaluation: Evaluation, decision: Decision) -> Advice:
    planner, dealt = planner_for(evaluation), asked(evaluation, decision, HandOut).dealt
    gains = {
        card: _best_placement(planner, card, dealt)[0] - promise(evaluation, card) + evaluation.error(card)
        for card in _cards(decision)
    }
    card = max(gains, key=gains.__getitem__, default=None)
    if offers(decision, PASS) and card and len(dealt) >= _USUAL_CARDS:
        spare = len(evaluation.state.armies[evaluation.side].hand) > _SMALL_HAND
        card = card if spare and gains[card] > _THIRD_CARD else None
    if card is None:
        return Advice(PASS, phrase("No other card is worth a smaller hand."))
    return Advice(
        Action(PLAY, (card.value,)), phrase("This card gains the most for what it costs your hand.")
    )


def name_recipient(evaluation: Evaluation, decision: Decision) -> Advice:
    step = asked(evaluation, decision, ChooseRecipient)
    _, word = _best_placement(planner_for(evaluation), step.card, step.dealt)
    return Advice(Action(CHOOSE, (word,)), phrase("The card gains the most in these hands."))


def _best_placement(planner: Planner, card: Card, dealt: tuple[CardInPlay, ...]) -> tuple[float, str]:
    state = planner.evaluation.state
    gains = []
    for word, play in placements(state, planner.evaluation.side, card, dealt).items():
        # A general's second card must go to his other section, which is seldom as good.
        second = any(other.seat == play.seat for other in dealt) and play.acts_as not in STRIKES
        variants = list(section_choices(state, play).values()) or [play]
        gains.append(((min if second else max)(appraise(planner, variant) for variant in variants), word))
    return max(gains, default=(0.0, ""))
