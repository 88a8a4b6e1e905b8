"""Reading an uploaded deck, and asking its sender what the file leaves open."""

import hashlib
import re
from collections.abc import Sequence

import msgspec

from bot.chat import Button, File, Message
from bot.commands.call import Call, whole_number
from bot.commands.decks.workbooks import read_workbook
from bot.commands.upload_limits import require_room
from bot.narration.layout import lines, paragraphs
from bot.store.decks import WaitingFile
from bot.tables.menus import paged
from core.cards.deck_formats import ZIP, check_format
from core.cards.deck_list import DeckList, read_deck
from core.cards.deck_rows import Question
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

_LONGEST_LABEL = 60
_MOST_ANSWERS = 12
_CANCEL = "cancel"


def read_upload(file: File, answers: Sequence[int]) -> DeckList | Question:
    """A job for another process."""
    if file.data.startswith(ZIP):
        read = read_deck(read_workbook(file.data), answers)
    else:
        check_format(file.data, file.name)
        read = read_deck(file.data, answers)
    if isinstance(read, DeckList):
        require_room(file, len(msgspec.json.encode(read.designs)))
    return read


def new_file(title: str, file: File) -> WaitingFile:
    return WaitingFile(hashlib.sha256(title.encode() + file.data).hexdigest()[:8], title, file)


def is_answer(call: Call, words: Sequence[str]) -> bool:
    """As in "#1f0c9a77 0 2": the waiting file, and the options chosen so far."""
    return call.request.upload is None and bool(words and re.fullmatch("#[0-9a-f]{8}", words[0]))


def answered(call: Call, words: Sequence[str]) -> tuple[WaitingFile, list[int]] | None:
    """None if the sender has given it up."""
    waiting = call.tx.decks.waiting_file(call.here.id, call.person, words[0][1:], call.now)
    if waiting is None:
        raise Refused(
            phrase("No such file of yours is waiting here. Send it with /deck add NAME."),
            id="no-waiting-file",
        )
    if _CANCEL in words:
        call.tx.decks.drop_file(call.here.id, call.person, waiting.token)
        call.note(phrase("No deck was added."))
        return None
    return waiting, [whole_number(word) for word in words[1 : _MOST_ANSWERS + 1]]


def ask(call: Call, waiting: WaitingFile, answers: Sequence[int], question: Question) -> None:
    say, given = call.say, answers[: question.number]
    if call.request.upload:
        call.tx.decks.keep_file(call.here.id, call.person, waiting, call.now)

    def command(*words: object) -> str:
        return " ".join(map(str, (f"/deck add #{waiting.token}", *words)))

    def button(label: Phrase, *words: object, primary: bool = False) -> Button:
        return Button(say(label)[:_LONGEST_LABEL], command(*words), primary=primary)

    options = [button(label, *given, n, primary=n == 0) for n, label in enumerate(question.options)]
    shown, next_page = paged(options, call.page, command(*given), say)
    back = [button(phrase("◂ Back"), *given[:-1])] if given else []
    call.answer(
        Message(
            title=waiting.title,
            text=paragraphs(lines(*(f"• {row}" for row in question.rows)), say(question.words)),
            buttons=tuple(shown),
            navigation=(*next_page, *back, button(phrase("Cancel"), _CANCEL)),
        )
    )
