"""What a player adds to his panel: the board from his own side, and a commander's note with a card."""

from bot.chat import Button, ReplyKind
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param, WithGame
from bot.games.m44.parsing import flank_named
from bot.store.records import CardNote
from bot.tables.card_notes import LONGEST_NOTE, STOCK_NOTES, note_takers
from bot.tables.table import Table
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.m44.sides import FLANK_NAMES, flank_of, general, side_of

_NO_NOTE = "none"


def flip(call: Call, table: Table) -> None:
    """The choice holds for all his games."""
    if table.presenter.turned(table.game.view(call.seat())) is None:
        raise Refused(phrase("You already see the board from your own side."), id="own-side-already")
    settings = call.tx.people.get(call.person)
    wanted = call.choice(call.rest, ("on", "off")) == "on" if call.words else not settings.from_own_side
    settings.from_own_side = wanted
    call.tx.people.save(settings)
    call.answer(call.panel().message())


def tell(call: Call, table: Table) -> None:
    table.require_not_over()
    seat = side_of(call.seat()).value
    view = table.game.view(seat)
    takers = note_takers(table, call.person, seat, view) if seat in call.seats() else []
    if not takers:
        raise Refused(
            phrase(
                "A note goes with a card that an Overlord commander-in-chief has picked for another player, "
                "and there is none now."
            ),
            id="no-card-for-a-note",
        )
    if not call.words and len(takers) > 1:
        generals = [call.button(table.seating.title(each), f"/tell {flank_of(each)}") for each in takers]
        return call.note(phrase("Who gets the note?"), *generals, _back(call), secret=True)
    taker = general(side_of(seat), flank_named(call.words[0])) if call.words else takers[0]
    if taker not in takers:
        raise Refused(
            phrase("A note can go only to: {seats}.", seats=tuple(map(table.seating.title, takers))),
            id="no-card-for-a-note",
        )
    text = " ".join(call.words[1:])
    if not text:
        return _ask_for_words(call, taker)
    if len(text) > LONGEST_NOTE:
        raise Refused(
            phrase("A note has at most {most} characters, and this has {n}.", most=LONGEST_NOTE, n=len(text)),
            id="note-too-long",
        )
    if text == _NO_NOTE:
        table.record.card_notes.pop(taker, None)
    else:
        card = next(card for _, to, card in table.presenter.handed_cards(view) if to == taker)
        table.record.card_notes[taker] = CardNote(table.game.turn, card, text)
    return call.answer(call.panel(seat).message())


def _ask_for_words(call: Call, taker: str) -> None:
    command = f"/tell {flank_of(taker)}"
    notes = {**STOCK_NOTES, _NO_NOTE: phrase("No note")}
    question = phrase(
        "Pick a note for {seat}, or type {command} and your own words.",
        seat=call.table.seating.title(taker),
        command=command,
    )
    buttons = [call.button(words, f"{command} {key}") for key, words in notes.items()]
    call.note(question, *buttons, _back(call), secret=True)


def _back(call: Call) -> Button:
    return call.button(phrase("◂ Back"), "/turn")


def _suggest_generals(call: Call) -> list[tuple[str, str]]:
    return [(call.say(name), flank.value) for flank, name in FLANK_NAMES.items()]


COMMANDS = (
    Command(
        "flip",
        phrase("See the board from your own side, or as the table does"),
        Heading.OWN_GAME,
        WithGame(flip),
        game="m44",
        listed=False,
        replies_with=ReplyKind.PANEL,
    ),
    Command(
        "tell",
        phrase("In Overlord, send a general a short note with his card"),
        Heading.OWN_GAME,
        WithGame(tell),
        [
            Param("general", phrase("Left, center or right"), suggest=_suggest_generals),
            Param("note", phrase("What he should know")),
        ],
        game="m44",
        secret=True,
    ),
)
