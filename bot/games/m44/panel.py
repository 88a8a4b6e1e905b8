"""The private panel: what the last tap did, one question, and what the player needs to answer it."""

from collections.abc import Iterator, Sequence

from bot.chat import Button, Picture
from bot.games.m44.details import details
from bot.games.m44.ending import ENDING, is_early, without_reminders
from bot.games.m44.labels import actor, card_label, unit_label
from bot.games.m44.lesson import advice
from bot.games.m44.pictures import faces_of, held_cards, panel_picture
from bot.games.m44.wording.position import state_of_play, turn_title
from bot.games.m44.wording.report import MORE, report
from bot.games.m44.wording.words import as_lines, capitalised, card_names, role_name
from bot.games.presenter import Menu, Scene
from bot.narration.language import Say
from bot.narration.layout import paragraphs
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.m44.actions import BATTLE, MOVE, QUESTIONS, Ask
from core.m44.cards import Card
from core.m44.events import CardPicked, CardPlayed, TurnBegan
from core.m44.scenario import Pace
from core.m44.sides import Flank
from core.m44.view import View
from renderers.m44.sheets import HandSheet

ROOM = 900
_ROOM_FOR_THE_REPORT = 480


def panel(view: View, menu: Menu | None, events: Sequence[Event], say: Say) -> Scene:
    menu = menu and without_reminders(menu)
    news = [event for event in events if not _known_already(view, event)]
    happened = report(news, say, _ROOM_FOR_THE_REPORT if menu else ROOM - 150)
    if menu is None:
        parts = [happened, *map(say, state_of_play(view))]
    else:
        parts = [happened, capitalised(say(_question(view, menu))), advice(view, menu, say)]
        room = ROOM - sum(len(part) + 2 for part in parts)
        parts[1] += _what_fits(details(view, menu), room, say)
    between_turns = menu is None or menu.decision.kind in (Ask.CARD, Ask.HAND_OUT)
    extras = [*ambush_button(view, say), *close_ups(view, say)] if between_turns else []
    if menu is None and ambush_button(view, say):
        parts.append(say(phrase("You hold Ambush. Tap Set Ambush to say when it is sprung.")))
    return Scene(
        title=capitalised(say(_title(view))),
        text=paragraphs(*parts),
        picture=panel_picture(view, menu, events, say),
        buttons=[*log_button(view, events, happened, say), *extras][:2],
    )


def log_button(view: View, events: Sequence[Event], told: str, say: Say) -> list[Button]:
    """Under a report that was cut. The oldest turn is cut first, so the log opens there."""
    if not told.endswith(say(MORE)):
        return []
    turn = view.turn
    for number, event in enumerate(events):
        if isinstance(event, TurnBegan):
            turn = max(1, event.turn - bool(number))
            break
    return [Button(say(phrase("Log")), f"/log {turn}")]


def _known_already(view: View, event: Event) -> bool:
    """The player has just picked the card himself, and the title or a commander's list names it."""
    if isinstance(event, CardPlayed):
        return event.seat == view.seat and event.acts_as is event.card and event.card is not Card.AMBUSH
    return isinstance(event, CardPicked)


def hand(view: View, say: Say) -> Scene:
    cards = held_cards(view)
    data = {"cards": [str(name) for name in card_names(cards)]}
    title = say(phrase("Your hand"))
    if not cards:
        empty = phrase("You hold no card. A general gets his from the commander-in-chief, each turn.")
        return Scene(
            title=title, text=say(empty if view.hand is None else phrase("You hold no card.")), data=data
        )
    lines = list(card_names(cards))
    if view.chip:
        lines.append(phrase("Under the commissar's chip: {cards}.", cards=card_names(view.chip)))
    faces = tuple(faces_of(view, cards, (), say))
    alt = " ".join(f"{face.title}: {face.text}" for face in dict.fromkeys(faces))
    return Scene(
        title=title,
        text=as_lines(lines, say),
        picture=Picture.of(HandSheet(faces), alt[:ROOM]),
        buttons=[*ambush_button(view, say), Button(say(phrase("Discards")), "/status")],
        data=data,
    )


def ambush_button(view: View, say: Say) -> list[Button]:
    if view.pace is Pace.QUICK and Card.AMBUSH in (view.hand or ()) and not view.result:
        return [Button(say(phrase("Set Ambush")), "/standing ambush")]
    return []


def close_ups(view: View, say: Say) -> list[Button]:
    """An Overlord map is folded across its center, which a close-up shows in one piece."""
    return [Button(say(phrase("Close-up")), f"/map {Flank.CENTER}")] if view.scenario.overlord else []


def _title(view: View) -> Phrase:
    title = turn_title(view)
    if view.seat and view.scenario.overlord:
        title = phrase("{turn} · {role}", turn=title, role=role_name(view.seat))
    if cards := tuple(card_label(view, play.card) for play in view.in_play if play.seat == view.seat):
        title = phrase("{turn} · {cards}", turn=title, cards=cards)
    return title


def _question(view: View, menu: Menu) -> Phrase:
    kind, verbs = Ask(menu.decision.kind), {option.action.verb for option in menu.options}
    if menu.path == ENDING:
        return phrase("End the turn now? What your units could still do is then lost, and cannot be undone.")
    if menu.path and MOVE in verbs and (unit := actor(view, menu.options[0])):
        return phrase("{unit}: where to?", unit=unit_label(view, unit.at))
    if kind is Ask.BATTLES and len(menu.decision.options) == 1:
        return phrase("Your units have done all that they can. End the turn to draw a card.")
    if any(map(is_early, menu.options)):
        return phrase("Order more units first: a battle or resupply now gives up the other orders and moves.")
    if kind is Ask.ORDERS and BATTLE in verbs:
        return phrase("Battle, or move first: the first battle ends all movement.")
    return QUESTIONS[kind]


def _what_fits(lines: Iterator[Phrase], room: int, say: Say) -> str:
    text = ""
    for detail in lines:
        line = "\n" + capitalised(say(detail))
        if len(text) + len(line) > room:
            break
        text += line
    return text
