"""The words of a review."""

from collections.abc import Iterator, Mapping

from bot.games.m44.labels import option_label, unit_label
from bot.games.m44.wording.words import card_names, dice
from bot.games.presenter import Menu
from bot.narration.numbers import decimal, percent
from core.engine.phrase import Phrase, counted, phrase
from core.m44.actions import END, Ask
from core.m44.previews import BattlePreview, MovePreview, OrderPreview
from core.m44.review.dice_luck import Volley
from core.m44.review.reviewer import MOST_TURNS, Review, TurnReview
from core.m44.review.second_opinion import Opinion, Pick
from core.m44.sides import SIDE_NAMES, Side


def swing(turn: TurnReview) -> Phrase:
    return phrase(
        "Turn {number}, {side}: {before} → {after}",
        number=turn.number,
        side=SIDE_NAMES[turn.side],
        before=percent(turn.before),
        after=percent(turn.after),
    )


def what_happened(turn: TurnReview) -> Iterator[Phrase]:
    if turn.cards:
        yield phrase("Played {cards}.", cards=card_names(play.card for play in turn.cards))
    yield _rolled(turn.volley) if turn.volley.dice else phrase("No attack.")
    if turn.answer.dice:
        yield phrase("In reply, {rolled}", rolled=_rolled(turn.answer))
    yield from _medals(turn.medals)
    if turn.adjusted:
        yield phrase("The position was adjusted in this turn.")
    if turn.rare_dice is not None:
        chance = percent(turn.rare_dice)
        if turn.after > turn.before:
            yield phrase("🎲 Lucky dice: the chance of so good a result was {chance}.", chance=chance)
        else:
            yield phrase("🎲 Unlucky dice: the chance of so poor a result was {chance}.", chance=chance)


def advice(opinion: Opinion) -> Iterator[Phrase]:
    if not opinion.same:
        yield phrase("The expert's choice: {steps}.", steps=tuple(map(_step, opinion.picks)))
    elif opinion.picks and opinion.picks[-1].option.action == END:
        yield phrase("The expert would have played the same.")
    else:
        yield phrase("Up to the first roll, the expert would have played the same.")
    if opinion.reason:
        yield phrase("“{reason}”", reason=opinion.reason)


def caveats(review: Review) -> Iterator[Phrase]:
    yield phrase("The chances are estimates, for a game between two experts.")
    if review.adjusted:
        yield counted(
            "{n} turn was adjusted, and is passed over.",
            "{n} turns were adjusted, and are passed over.",
            len(review.adjusted),
        )
    if review.thinned:
        yield phrase("In so long a game, only the {n} most eventful turns are weighed.", n=MOST_TURNS)


def chances_in_words(review: Review) -> Iterator[list[Phrase]]:
    """The plot's text twin, line by line."""
    first, *ends = review.chances
    yield [phrase("Before turn {number}: {chances}.", number=first, chances=_both(review.chances[first]))]
    for end in ends:
        line = phrase("After turn {number}: {chances}.", number=end - 1, chances=_both(review.chances[end]))
        key = [phrase("A key turn.") for turn in review.key_turns if turn.number == end - 1]
        yield [line, *_medals(review.medals.get(end - 1, {})), *key]


def _medals(changes: Mapping[Side, int]) -> Iterator[Phrase]:
    for side, change in changes.items():
        yield phrase("🏅 {side} {change}.", side=SIDE_NAMES[side], change=f"{change:+}")


def _both(allied: float) -> tuple[Phrase, ...]:
    return tuple(
        phrase("{side} {chance}", side=SIDE_NAMES[side], chance=percent(chance))
        for side, chance in ((Side.ALLIES, allied), (Side.AXIS, 1 - allied))
    )


def _rolled(volley: Volley) -> Phrase:
    return counted(
        "{dice}: {n} hit, {expected} expected.",
        "{dice}: {n} hits, {expected} expected.",
        volley.hits,
        dice=dice(volley.dice),
        expected=decimal(volley.expected),
    )


def _step(pick: Pick) -> Phrase:
    view, decision, option = pick
    preview = option.preview
    if option.action == END:
        return phrase("no attack")
    if isinstance(preview, MovePreview):
        return phrase("{unit} → {end}", unit=option.action.args[0], end=option.action.args[1])
    if isinstance(preview, OrderPreview):
        return unit_label(view, preview.at)
    if isinstance(preview, BattlePreview):
        return phrase(
            "{start} attacks {target} ({dice})",
            start=view.board.names[preview.origin],
            target=unit_label(view, preview.target),
            dice=dice(preview.dice),
        )
    label = option_label(view, Menu(decision, (), decision.options), option)
    match decision.kind:
        case Ask.TARGETS | Ask.PATIENT:
            return phrase("on {target}", target=label)
        case Ask.SMOKE:
            return phrase("smoke on {hex}", hex=label)
        case Ask.PARADROP | Ask.REINFORCE | Ask.UNLOAD:
            return phrase("a new unit on {hex}", hex=label)
        case Ask.CHIP:
            return phrase("{card} under the chip", card=label)
    return label
