"""A deck's cards as names, text and pictures."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import msgspec

from bot.chat import MAX_ALT, Picture
from bot.games.fof import cards as fof
from bot.games.m44.wording.rulebook import card_summary
from bot.narration.language import Say, spellings
from core.cards.designs import COMMAND_CARDS, TERRAIN_CARDS, Builtin, Design, builtin_cards, poker_card
from core.cards.poker import Suit
from core.m44.board import BoardSize
from core.m44.cards import CARDS
from renderers.cards.custom import PictureCardSheet, TextCardSheet
from renderers.cards.playing import PlayingCardSheet
from renderers.cards.spread import MOST_CARDS, SpreadSheet
from renderers.m44.cards import CardFace, card_face
from renderers.m44.sheets import CardSheet

# More different cards than this are only named.
_MOST_DESCRIBED = 6
_SIGNS = dict(zip(Suit, "♠♥♦♣", strict=True))


@dataclass(frozen=True)
class Faces:
    builtin: Builtin | None
    title: str
    designs: Sequence[Design]
    say: Say
    # The cut-outs of these cards, in a deck that was made from a picture.
    cut_outs: Callable[[Sequence[int]], Mapping[int, bytes]]

    def name(self, card: int) -> str:
        if self.builtin:
            return self.say(builtin_cards(self.builtin)[card - 1][0])
        return self.designs[card - 1].name

    def names(self, cards: Sequence[int]) -> tuple[str, ...]:
        return tuple(map(self.name, cards))

    def english(self, cards: Sequence[int]) -> list[str]:
        return [self.designs[card - 1].name for card in cards]

    def spellings(self, card: int) -> list[str]:
        """All that a player may type for it."""
        if self.builtin is None:
            return [self.name(card)]
        names = spellings(builtin_cards(self.builtin)[card - 1][0])
        if self.builtin in (Builtin.POKER, Builtin.POKER_JOKERS) and not poker_card(card).is_joker:
            index, suit = poker_card(card).index, poker_card(card).suit
            return [*names, index + suit, index + _SIGNS[suit], _SIGNS[suit] + index]
        return [*names, str(card)] if self.builtin is Builtin.FOF_ACTION else names

    def text(self, card: int) -> str:
        match self.builtin:
            case Builtin.M44 | Builtin.BREAKTHROUGH:
                return self._command_face(card).text
            case Builtin.FOF_ACTION:
                return fof.action_card_text(card, self.say)
            case Builtin.FOF_TERRAIN:
                return fof.terrain_card_text(TERRAIN_CARDS[card - 1], self.say)
        return self.designs[card - 1].text

    def listing(self, cards: Sequence[int]) -> str:
        """Cards that read alike share a line."""
        described = len(set(cards)) <= _MOST_DESCRIBED
        alike = Counter((self.name(card), self.text(card) if described else "") for card in cards)
        bullet = "• " if len(alike) > 1 else ""
        return "\n".join(
            bullet + name + (f" ×{copies}" if copies > 1 else "") + _after_a_name(text)
            for (name, text), copies in alike.items()
        )

    def picture(self, cards: Sequence[int]) -> Picture | None:
        """Of the first MOST_CARDS."""
        shown = cards[:MOST_CARDS]
        if not shown:
            return None
        cut_outs = self.cut_outs(shown)
        pictures = [self._picture(card, cut_outs.get(card)) for card in shown]
        alt = ", ".join(self.names(shown))[:MAX_ALT]
        if len(pictures) == 1:
            return Picture(pictures[0].kind, pictures[0].sheet, alt)
        return Picture.of(SpreadSheet(tuple((one.kind, msgspec.Raw(one.sheet)) for one in pictures)), alt)

    def _picture(self, card: int, cut_out: bytes | None) -> Picture:
        name = self.name(card)
        match self.builtin:
            case Builtin.M44 | Builtin.BREAKTHROUGH:
                return Picture.of(CardSheet(self._command_face(card)), name)
            case Builtin.FOF_ACTION:
                return fof.action_card_picture(card, self.say)
            case Builtin.FOF_TERRAIN:
                return fof.terrain_card_picture(TERRAIN_CARDS[card - 1], self.say)
            case Builtin.POKER | Builtin.POKER_JOKERS:
                return Picture.of(PlayingCardSheet(poker_card(card)), name)
        if cut_out:
            return Picture.of(PictureCardSheet(cut_out), name)
        return Picture.of(TextCardSheet(self.title, name, self.text(card)), name)

    def _command_face(self, card: int) -> CardFace:
        size = BoardSize.BREAKTHROUGH if self.builtin is Builtin.BREAKTHROUGH else BoardSize.STANDARD
        command = COMMAND_CARDS[card - 1]
        return card_face(command, self.say, summary=card_summary(CARDS[command], size))


def _after_a_name(text: str) -> str:
    """A text of several lines begins on a line of its own."""
    if "\n" in text:
        return f"\n{text}"
    return f": {text}" if text else ""
