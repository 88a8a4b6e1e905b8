"""A group's own decks: adding, listing, exporting and deleting them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import partial
from pathlib import PurePosixPath

from bot.chat import MAX_UPLOAD_BYTES, Button, File, Message
from bot.commands.call import Call, whole_number
from bot.commands.decks import deck_questions
from bot.commands.decks.arguments import deck_here, every_name, named_in_part, new_deck, titles
from bot.commands.decks.open_deck import OpenDeck
from bot.commands.decks.public_actions import open_key, other_holders, split_consent
from bot.commands.upload_limits import require_room, room_for
from bot.narration.layout import lines, paragraphs
from bot.tables.menus import paged
from core.cards.deck_list import DeckList, one_line, write_deck_list
from core.cards.deck_rows import Question
from core.cards.designs import MAX_CARDS, Design
from core.engine.files import BadFile
from core.engine.names import fold, quoted
from core.engine.phrase import counted, phrase
from core.engine.refusal import Refused
from renderers.cards import cutting

MAX_DECKS = 50

_LONGEST_TITLE = 60
# What is left of a button's data.
_LONGEST_NAME = 20
_CARDS_NAMED = 12
_HOW_TO_ADD = phrase(
    "To add your own deck, send a file with /deck add NAME. It can be a list with one card a line; a CSV, "
    "spreadsheet or JSON list with name, count and text; or a picture of the cards with rows=3 columns=4."
)


def list_decks(call: Call, words: Sequence[str]) -> None:
    decks = titles(call)
    shown, next_page = paged(list(decks.items()), call.page, "/deck list", call.say)
    call.answer(
        Message(
            title=call.say(phrase("Decks")),
            text=paragraphs(lines(*(f"• {name}: {title}" for name, title in shown)), call.say(_HOW_TO_ADD)),
            buttons=tuple(Button(title, f"/deck count deck={name}") for name, title in shown),
            navigation=next_page,
        )
    )
    call.data["decks"] = [{"name": name, "title": title} for name, title in decks.items()]


def add(call: Call, words: Sequence[str]) -> None:
    file, typed, answers = call.request.upload, call.keywords.get("deck") or " ".join(words), list[int]()
    if deck_questions.is_answer(call, words):
        if (answered := deck_questions.answered(call, words)) is None:
            return None
        waiting, answers = answered
        file, typed = waiting.file, waiting.title
    if file is None:
        raise Refused(_HOW_TO_ADD, id="missing-file")
    if len(file.data) > MAX_UPLOAD_BYTES:
        raise BadFile(phrase("The file is larger than {most} MB.", most=MAX_UPLOAD_BYTES // 1_000_000))
    if len(call.tx.decks.uploaded(call.here.id)) >= MAX_DECKS:
        raise Refused(
            phrase(
                "This place already keeps {most} decks. Delete one with /deck delete NAME.", most=MAX_DECKS
            ),
            id="too-many-decks",
        )
    name, title = _names(call, typed, file)
    pictures: list[bytes] = []
    columns = 0
    if cutting.is_picture(file.data):
        rows, columns, count = _grid(call)
        pictures = call.outside(lambda: partial(_cards_in, file, rows, columns, count))
        names = (call.say(phrase("Card {number}", number=number)) for number in range(1, count + 1))
        listed = DeckList(tuple(map(Design, names)))
    else:
        read = call.outside(lambda: partial(deck_questions.read_upload, file, answers))
        waiting = deck_questions.new_file(title, file)
        if isinstance(read, Question):
            return deck_questions.ask(call, waiting, answers, read)
        call.tx.decks.drop_file(call.here.id, call.person, waiting.token)
        listed = read
    deck = new_deck(call, name, title, listed.designs)
    deck.state.owner, deck.state.columns = deck.me, columns
    if pictures:
        call.tx.decks.add_pictures(deck.stored, pictures)
    deck.save()
    return _welcome(deck, listed)


def _cards_in(file: File, rows: int, columns: int, count: int) -> list[bytes]:
    pictures = cutting.cut(file.data, rows, columns, count, room_for(file))
    require_room(file, sum(map(len, pictures)))
    return pictures


def export(call: Call, words: Sequence[str]) -> None:
    deck = deck_here(call, words)
    if not deck.builtin:
        _require_owner(deck)
    if columns := deck.state.columns:
        every = range(1, len(deck.designs) + 1)
        file = call.outside(
            lambda: partial(
                _picture_of, deck.stored.name, call.tx.decks.pictures(deck.stored, every), columns
            )
        )
    else:
        designs = [
            Design(deck.faces.name(card), design.copies, deck.faces.text(card))
            for card, design in enumerate(deck.designs, 1)
        ]
        file = File(f"{deck.stored.name}.csv", write_deck_list(designs))
    text = phrase("Here are all its cards. The record of its draws comes with /deck reset.")
    call.answer(Message(title=deck.title, text=call.say(text), file=file))


def _picture_of(name: str, cards: dict[int, bytes], columns: int) -> File:
    return File(f"{name}.jpg", cutting.joined([cards[number] for number in sorted(cards)], columns))


def delete(call: Call, words: Sequence[str]) -> None:
    words, sure = split_consent(words)
    if not words and "deck" not in call.keywords:
        return _ask_which_to_delete(call)
    deck = deck_here(call, words)
    if deck.builtin:
        raise Refused(
            phrase("That deck is built in, and cannot be deleted. /deck reset starts it afresh."),
            id="built-in",
        )
    _require_owner(deck)
    if sure == "ask" or (sure != "yes" and (other_holders(deck) or named_in_part(call, words))):
        question = phrase("Delete {deck} for good, with any cards that players hold?", deck=deck.title)
        return call.note(question, deck.button(phrase("Yes, delete"), "delete yes"))
    opened, file = open_key(deck)
    call.tx.decks.delete(deck.stored)
    tabletop = call.tx.decks.tabletop(call.here.id)
    if tabletop.last_deck == deck.stored.name:
        tabletop.last_deck = ""
        call.tx.decks.save_tabletop(call.here.id, tabletop)
    done = call.say(phrase("{who} deletes the deck.", who=call.person.name))
    return call.post(Message(title=deck.title, text=paragraphs(done, opened), file=file))


def _ask_which_to_delete(call: Call) -> None:
    decks = call.tx.decks.uploaded(call.here.id)
    if not decks:
        raise Refused(
            phrase("No deck has been added here, so there is none to delete."), id="nothing-to-delete"
        )
    buttons = [Button(title, f"/deck delete ask deck={name}") for name, title in decks.items()]
    call.ask(phrase("Which deck shall I delete?"), buttons, "/deck delete")


def _require_owner(deck: OpenDeck) -> None:
    if not deck.call.request.admin and deck.state.owner != deck.number_of(deck.call.person):
        raise Refused(
            phrase("Only whoever added that deck, or an admin, can export or delete it."), id="not-owner"
        )


def _names(call: Call, typed: str, file: File) -> tuple[str, str]:
    """A name that is short enough for a button, and the title."""
    title = one_line(typed or PurePosixPath(file.name).stem.replace("_", " "))[:_LONGEST_TITLE].strip()
    if not any(letter.isalpha() for letter in title):
        # A bare number would be read as how many cards to draw.
        title = f"deck {title}".strip()
    taken = {fold(name) for name, _ in every_name(call)}
    if fold(title) in taken:
        raise Refused(
            phrase(
                'There is already a deck "{title}" here. Give another name with /deck add NAME.',
                title=title,
            ),
            id="name-taken",
        )
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = re.sub("[^a-z0-9]+", "-", plain).strip("-")[: _LONGEST_NAME - 3].strip("-")
    stem = stem if re.search("[a-z]", stem) else "deck"
    candidates = (stem if copy == 1 else f"{stem}-{copy}" for copy in range(1, len(taken) + 2))
    return next(name for name in candidates if fold(name) not in taken), title


def _grid(call: Call) -> tuple[int, int, int]:
    if "rows" not in call.keywords or "columns" not in call.keywords:
        raise Refused(
            phrase(
                "Send the picture again with its rows and columns, as in /deck add NAME rows=3 columns=4. "
                "If the last row is not full, add how many cards there are, as in cards=10."
            ),
            id="missing-grid",
        )
    rows, columns = whole_number(call.keywords["rows"]), whole_number(call.keywords["columns"])
    if not 1 <= rows * columns <= MAX_CARDS:
        raise Refused(
            phrase("Rows times columns must be from 1 to {most} cards.", most=MAX_CARDS), id="out-of-range"
        )
    count = whole_number(call.keywords.get("cards", str(rows * columns)))
    if not 1 <= count <= rows * columns:
        raise Refused(
            phrase("Those rows and columns hold from 1 to {most} cards.", most=rows * columns),
            id="out-of-range",
        )
    return rows, columns, count


def _welcome(deck: OpenDeck, listed: DeckList) -> None:
    """It shows how the file was read, so that a misreading is seen at once."""
    call, say, designs = deck.call, deck.call.say, deck.designs
    added = counted(
        "{who} adds a deck of {n} card. Draw from it with /draw {name}",
        "{who} adds a deck of {n} cards. Draw from it with /draw {name}",
        deck.piles.left,
        who=call.person.name,
        name=deck.stored.name,
    )
    first = designs[:_CARDS_NAMED]
    named = [] if deck.state.columns else [f"• {design.name} ×{design.copies}" for design in first]
    more = "…" if named and len(designs) > len(first) else ""
    notes = [listed.note] if listed.note else []
    if listed.ignored:
        notes.append(phrase("Columns left out: {names}.", names=_first_of(listed.ignored)))
    if rows := tuple(map(quoted, listed.skipped)):
        notes.append(
            counted(
                "{n} row gave no card: {rows}",
                "{n} rows gave no card: {rows}",
                len(rows),
                rows=_first_of(rows),
            )
        )
    deck.post(
        Message(
            text=paragraphs(say(added), lines(*named, more), lines(*map(say, notes))),
            picture=deck.faces.picture(range(1, len(first) + 1)),
            buttons=deck.table_buttons(),
        )
    )
    call.data.update(deck=deck.stored.name, added=deck.piles.left)


def _first_of(names: tuple[str, ...]) -> tuple[str, ...]:
    return names if len(names) <= _CARDS_NAMED else (*names[:_CARDS_NAMED], "…")
