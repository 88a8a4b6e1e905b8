"""`/los`, and the choice of a card to look at."""

from collections.abc import Sequence

from bot.chat import Button
from bot.games.fof.maps import Overlay, map_picture
from bot.games.fof.parsing import card_named
from bot.games.fof.wording import position
from bot.games.presenter import Scene
from bot.narration.language import Say
from core.engine.phrase import Phrase, phrase
from core.fof.queries import line_of_sight, seen_from
from core.fof.view import CardView, View
from renderers.fof.arrows import Arrow, Stroke


def choose_card(view: View, question: Phrase, command: str, say: Say) -> Scene:
    """Cards with units on them come first."""
    cards = sorted(view.cards, key=lambda card: not (view.units_at(card.at) or card.unspotted))
    return Scene(
        text=say(question),
        picture=map_picture(view, say, Overlay()),
        buttons=[Button(say(position.card_name(card)), f"{command} {card.at}") for card in cards],
    )


def sight_scene(view: View, words: Sequence[str], say: Say) -> Scene:
    if not words:
        return choose_card(view, phrase("Look from which card?"), "/los", say)
    origin = card_named(view, words[:1])
    if len(words) == 1:
        return _all_round(view, origin, say)
    target = card_named(view, words[1:])
    sight = line_of_sight(view, origin.at, target.at)
    start, end = str(origin.at), str(target.at)
    if sight.clear:
        verdict = phrase("Clear sight from {origin} to {target}.", origin=start, target=end)
    else:
        verdict = phrase("No sight from {origin} to {target}.", origin=start, target=end)
    overlay = Overlay(
        caption=verdict,
        origin=origin.at,
        choices={target.at},
        arrows=[Arrow(origin.at, target.at, Stroke.SIGHT)] if sight.clear and origin != target else (),
        fire=False,
    )
    return Scene(
        text=say(verdict) if sight.clear else f"{say(verdict)} {say(sight.reason)} ({sight.rule})",
        picture=map_picture(view, say, overlay),
        buttons=[Button(say(phrase("All that {card} sees", card=start)), f"/los {start}")],
        data={"sight": sight.clear},
    )


def _all_round(view: View, origin: CardView, say: Say) -> Scene:
    seen = seen_from(view, origin.at)
    caption = phrase("Line of sight from {card}", card=str(origin.at))
    if seen:
        text = phrase(
            "From {card} you see: {cards}. Tap another card to learn what blocks it.",
            card=str(origin.at),
            cards=tuple(map(str, seen)),
        )
    else:
        text = phrase("From {card} you see no other card. Tap one to learn why.", card=str(origin.at))
    hidden = [card for card in view.cards if card.at not in (*seen, origin.at) and not card.at.staging]
    return Scene(
        title=say(caption),
        text=say(text),
        picture=map_picture(view, say, Overlay(caption=caption, origin=origin.at, choices=seen, fire=False)),
        buttons=[Button(str(card.at), f"/los {origin.at} {card.at}") for card in hidden],
        data={"seen": [str(at) for at in seen]},
    )
