"""`/draw`, and `/deck` with its verbs."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.commands.call import Call
from bot.commands.command import Command, Heading, InMenu, Kind, Param
from bot.commands.decks import hands, library, public_actions
from bot.commands.decks.arguments import every_name, suggest_decks
from bot.narration.language import spellings
from core.cards.piles import Deed
from core.engine.names import find, fold
from core.engine.phrase import phrase

_VERBS: dict[str, Callable[[Call, Sequence[str]], None]] = {
    "draw": public_actions.draw,
    "take": hands.take,
    "deal": hands.deal,
    "hand": hands.hand,
    "play": partial(hands.use_cards, Deed.PLAY),
    "show": partial(hands.use_cards, Deed.SHOW),
    "discard": partial(hands.use_cards, Deed.DISCARD),
    "pass": partial(hands.use_cards, Deed.PASS),
    "return": partial(hands.use_cards, Deed.RETURN),
    "undraw": hands.undraw,
    "peek": hands.peek,
    "shuffle": public_actions.shuffle,
    "reset": public_actions.reset,
    "count": public_actions.count,
    "history": public_actions.history,
    "join": public_actions.join,
    "list": library.list_decks,
    "add": library.add,
    "export": library.export,
    "delete": library.delete,
}
_OTHER_WORDS = {"putback": "return", "give": "pass", "upload": "add", "new": "add", "status": "count"}
# What stands on a verb's button may be typed for it, in any language.
_LABELS = {
    "draw": phrase("Draw"),
    "deal": phrase("Deal"),
    "hand": phrase("Hand"),
    "play": phrase("Play"),
    "show": phrase("Show"),
    "discard": phrase("Discard"),
    "pass": phrase("Pass"),
    "peek": phrase("Peek"),
    "shuffle": phrase("Shuffle"),
    "reset": phrase("Reset"),
    "history": phrase("History"),
    "export": phrase("Export"),
    "delete": phrase("Delete"),
}


def draw(call: Call) -> None:
    in_hand = call.choice(call.keywords.get("to", "table"), ("table", "hand")) == "hand"
    (hands.take if in_hand else public_actions.draw)(call, call.words)


def deck(call: Call) -> None:
    verb, words = _verb(call)
    _VERBS[verb](call, words)


def _verb(call: Call) -> tuple[str, list[str]]:
    """The verb comes first, or after a deck's name. A deck's name alone opens its menu."""
    words = call.words
    if [word.lower() for word in words[:2]] == ["put", "back"]:
        return "return", words[2:]
    known = {verb: verb for verb in _VERBS} | _OTHER_WORDS
    known |= {fold(word): verb for verb, label in _LABELS.items() for word in spellings(label)}
    if words and fold(words[0]) in known:
        return known[fold(words[0])], words[1:]
    if call.request.upload:
        return "add", words
    if not words:
        return "count", words
    decks = every_name(call)
    by_name = {fold(name): deck for name, deck in decks}
    for place in range(len(words), 0, -1):
        if (name := by_name.get(fold("".join(words[:place])))) is not None:
            call.keywords["deck"] = name
            if place == len(words):
                return "count", []
            return find(words[place], known.items(), phrase("deck command")), words[place + 1 :]
    named = [*((verb, (verb, 1)) for verb in _VERBS), *((name, ("count", 0)) for name, _ in decks)]
    verb, used = find(words[0], named, phrase("deck command"))
    return verb, words[used:]


COMMANDS = (
    Command(
        "draw",
        phrase("Draw cards from a deck that no game uses"),
        Heading.DECKS,
        draw,
        [
            Param("deck", phrase("Which deck; the last one used, unless you say"), suggest=suggest_decks),
            Param("count", phrase("How many cards"), Kind.NUMBER),
            Param(
                "to", phrase("Face up, or into your private hand"), keyword=True, choices=("table", "hand")
            ),
        ],
        menu=InMenu.GROUP,
        anywhere=True,
    ),
    Command(
        "deck",
        phrase("Deal, play, pass, peek, shuffle and reset cards, or add a deck of your own"),
        Heading.DECKS,
        deck,
        [
            Param("action", phrase("What to do"), choices=tuple(_VERBS)),
            Param("what", phrase("A card, a number of cards, or a new deck's name")),
            Param("player", phrase("Whom to deal or pass to"), Kind.PERSON),
            Param(
                "deck",
                phrase("Which deck; the last one used, unless you say"),
                keyword=True,
                suggest=suggest_decks,
            ),
            Param("file", phrase("A list, a spreadsheet or a picture of the cards to add"), Kind.FILE),
            Param("rows", phrase("The rows of cards in the picture"), Kind.NUMBER, keyword=True),
            Param("columns", phrase("The columns of cards in the picture"), Kind.NUMBER, keyword=True),
            Param("cards", phrase("How many cards the picture has, if not full"), Kind.NUMBER, keyword=True),
        ],
        anywhere=True,
    ),
)
