"""The commands that play the game, and the questions that they answer."""

from enum import StrEnum

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, phrase
from core.m44.board import Hex
from core.m44.cards import Card
from core.m44.previews import Choice

PLAY = "play"  # CARD
ORDER = "order"  # HEX
MOVE = "move"  # FROM TO
BATTLE = "battle"  # FROM TARGET
RESUPPLY = "resupply"  # TRUCK UNIT FIGURES
RETREAT = "retreat"  # HEX
ACT = "act"  # HEX DEED
CHOOSE = "choose"  # a hex, a card, a section or a word

ADVANCE = Action("advance")
PASS = Action("pass")
END = Action("end")
ROLL = Action(CHOOSE, ("roll",))
HOLD = Action(CHOOSE, ("hold",))
PLAYING = {card: Action(PLAY, (card.value,)) for card in Card}


class Deed(StrEnum):
    """What `/act HEX DEED` can do."""

    EXIT = "exit"
    RECOVER = "recover"
    CLEAR_WIRE = "clear-wire"
    CLEAR_MINES = "clear-mines"
    CLEAR_ROAD_BLOCK = "clear-road-block"
    SEAL_CAVE = "seal-cave"
    BLOW_BRIDGE = "blow-bridge"
    AIRLIFT = "airlift"
    BRING_ARMOR = "bring-armor"
    PARADROP = "paradrop"


DEED_NAMES = {
    Deed.EXIT: phrase("Leave the board"),
    Deed.RECOVER: phrase("Recover"),
    Deed.CLEAR_WIRE: phrase("Clear the wire"),
    Deed.CLEAR_MINES: phrase("Clear the mines"),
    Deed.CLEAR_ROAD_BLOCK: phrase("Clear the road block"),
    Deed.SEAL_CAVE: phrase("Seal the cave"),
    Deed.BLOW_BRIDGE: phrase("Blow up the bridge"),
    Deed.AIRLIFT: phrase("Fly in infantry"),
    Deed.BRING_ARMOR: phrase("Bring in armor"),
    Deed.PARADROP: phrase("Drop a unit"),
}


class Ask(StrEnum):
    """The `kind` of a decision."""

    CARD = "card"
    SECTION = "section"
    TARGETS = "targets"
    PATIENT = "patient"
    ORDERS = "orders"
    BATTLES = "battles"
    AMBUSH = "ambush"
    RETREAT = "retreat"
    TAKE_GROUND = "take-ground"
    OVERRUN = "overrun"
    KEEP = "keep"
    BATTLE_BACK = "battle-back"
    LEADER = "leader"
    CHIP = "chip"
    PARADROP = "paradrop"
    REINFORCE = "reinforce"
    UNLOAD = "unload"
    SMOKE = "smoke"
    HAND_OUT = "hand-out"
    RECIPIENT = "recipient"
    INITIATIVE = "initiative"
    SETBACK = "setback"
    FROST = "frost"
    EVENT_LOSS = "event-loss"
    EVENT_FLAG = "event-flag"
    EVENT_GRENADE = "event-grenade"
    FALL_BACK = "fall-back"
    RESERVES = "reserves"
    PLACE_RESERVE = "place-reserve"
    SANDBAGS = "sandbags"
    ADVANCER = "advancer"
    ADVANCE = "advance"
    WIRE = "wire"
    ENTRY = "entry"
    MOVE_ON = "move-on"


QUESTIONS: dict[Ask, Phrase] = {
    Ask.CARD: phrase("Play a command card."),
    Ask.SECTION: phrase("Choose the section."),
    Ask.TARGETS: phrase("Choose a target."),
    Ask.PATIENT: phrase("Choose a weakened unit to restore."),
    Ask.ORDERS: phrase("Order and move your units."),
    Ask.BATTLES: phrase("Battle with your ordered units, or end the turn."),
    Ask.AMBUSH: phrase("Your unit is close assaulted. Play Ambush if you hold it, or pass."),
    Ask.RETREAT: phrase("Choose where your unit retreats."),
    Ask.TAKE_GROUND: phrase("Take the ground, or stay."),
    Ask.OVERRUN: phrase("Overrun with a second battle, or pass."),
    Ask.KEEP: phrase("Choose the card to keep."),
    Ask.BATTLE_BACK: phrase("Battle back with 1 die, or pass."),
    Ask.LEADER: phrase("Choose the unit that your leader joins."),
    Ask.CHIP: phrase("Put a card under the commissar's chip, to be played next turn."),
    Ask.PARADROP: phrase("Choose the hex at which to aim the paradrop."),
    Ask.REINFORCE: phrase("Choose where the next new unit arrives."),
    Ask.UNLOAD: phrase("Choose where the next passenger gets off, or pass."),
    Ask.SMOKE: phrase("Choose a hex for the smoke screen."),
    Ask.HAND_OUT: phrase("Pick up to 3 cards for this turn, one at a time."),
    Ask.RECIPIENT: phrase("Choose who plays this card."),
    Ask.INITIATIVE: phrase("You have no card. Roll for initiative, or end your turn."),
    Ask.SETBACK: phrase("Choose the unit that suffers the roll."),
    Ask.FROST: phrase("General Winter strikes. Choose the unit that loses a figure."),
    Ask.EVENT_LOSS: phrase("Victory event: choose which of these units of yours loses a figure."),
    Ask.EVENT_FLAG: phrase("Victory event: choose which of your units retreats one hex."),
    Ask.EVENT_GRENADE: phrase("Your grenade: choose the enemy unit at full strength that loses a figure."),
    Ask.FALL_BACK: phrase("Choose where your unit retreats."),
    Ask.RESERVES: phrase("Take what your reserve roll offers, or pass."),
    Ask.PLACE_RESERVE: phrase("Put the new unit on your baseline, or in the staging area."),
    Ask.SANDBAGS: phrase("Choose the unit that gets sandbags."),
    Ask.ADVANCER: phrase("Choose the unit that advances up to 2 hexes."),
    Ask.ADVANCE: phrase("Choose where it advances to."),
    Ask.WIRE: phrase("Lay up to two wires, next to one of your units."),
    Ask.ENTRY: phrase("Choose the hex by which the reserve enters. It is the first of its move."),
    Ask.MOVE_ON: phrase("Move the reserve on, or let it stay."),
}

PASSING = Option(PASS)
ENDING = Option(END, commits=True)
ROLLING = Option(ROLL, commits=True, preview=Choice(phrase("Roll")))


def choice(word: str, label: Phrase, at: Hex | None = None, *, commits: bool = False) -> Option:
    return Option(Action(CHOOSE, (str(word),)), commits=commits, preview=Choice(label, at))


def hex_choice(name: str, at: Hex, *, commits: bool = False) -> Option:
    return choice(name, phrase("{hex}", hex=name), at, commits=commits)


def deed(what: Deed, name: str, at: Hex, *, path: tuple[str, ...] = (), commits: bool = False) -> Option:
    return Option(Action(ACT, (name, what.value)), path, commits, Choice(DEED_NAMES[what], at))
