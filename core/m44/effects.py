"""What a tactic card does for the units that it orders."""

from dataclasses import dataclass

from core.m44.cards import Card


@dataclass(frozen=True, slots=True, eq=False)
class Effect:
    card: Card | None = None
    moves: bool = True
    # These raise the unit's own figures.
    move: int = 0
    move_and_battle: int = 0
    # It moves or it battles, not both.
    fires_standing: bool = False
    # Every hex costs 1 and nothing stops it.
    unhindered: bool = False
    moves_again: bool = False
    battles: int = 1
    close_only: bool = False
    ranged_only: bool = False
    # Extra dice.
    close_bonus: int = 0
    ranged_bonus: int = 0
    bonus_on_overrun: bool = False
    digs_in: bool = False


PLAIN = Effect()

EFFECTS: dict[Card | None, Effect] = {
    effect.card: effect
    for effect in (
        PLAIN,
        Effect(Card.ARMOR_ASSAULT, close_bonus=1, bonus_on_overrun=True),
        Effect(Card.INFANTRY_ASSAULT, move=3, move_and_battle=2),
        Effect(Card.ARTILLERY_BOMBARD, move=3, fires_standing=True, battles=2),
        Effect(Card.CLOSE_ASSAULT, moves=False, close_only=True, close_bonus=1),
        Effect(Card.FIREFIGHT, moves=False, ranged_only=True, ranged_bonus=1),
        Effect(Card.DIG_IN, moves=False, digs_in=True),
        Effect(
            Card.BEHIND_ENEMY_LINES,
            move=3,
            move_and_battle=3,
            unhindered=True,
            moves_again=True,
            close_bonus=1,
            ranged_bonus=1,
        ),
        Effect(Card.FINEST_HOUR, close_bonus=1, ranged_bonus=1, bonus_on_overrun=True),
    )
}
