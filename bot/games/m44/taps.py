"""Memoir '44 on the board page: which hexes an option is about, and what a long press tells."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from bot.games.m44.board_questions import chances_of, hex_contents
from bot.games.m44.details import attack_text
from bot.games.m44.pictures import held_cards
from bot.games.m44.wording.position import features_by_name
from bot.games.m44.wording.rulebook import card_summary
from bot.games.m44.wording.words import as_lines
from bot.games.taps import Taps
from bot.narration.language import Say
from core.engine.decision import Option
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.m44 import queries
from core.m44.actions import BATTLE
from core.m44.board import Hex
from core.m44.cards import CARDS
from core.m44.previews import AdvancePreview, BattlePreview, Choice, RetreatPreview
from core.m44.view import View


class MemoirTaps(Taps[View]):
    def hotspots(self, view: View, option: Option) -> Sequence[str]:
        names, words = view.board.names, option.action.args
        match option.preview:
            case AdvancePreview(to=at) | BattlePreview(target=at) | Choice(at=int(at)):
                return words if names[at] in words else (*words, names[at])
            case RetreatPreview(path=()):
                return [names[at] for at in view.focus[:1]]
        return words

    def contents(self, view: View, say: Say) -> Mapping[str, str]:
        features: defaultdict[Hex, list[Phrase]] = defaultdict(list)
        for feature, hexes in features_by_name(view).items():
            for at in hexes:
                features[at].append(feature)
        told = {name: hex_contents(view, at, features[at]) for at, name in view.board.names.items()}
        for card in held_cards(view):
            summary = card_summary(CARDS[card], view.board.size)
            told[card] = phrase("{card}: {text}", card=CARDS[card].name, text=summary)
        return {name: say(words) for name, words in told.items()}

    def prospects(self, view: View, option: Option, say: Say) -> str:
        attack = option.preview
        if not isinstance(attack, BattlePreview):
            return ""
        lines = [attack_text(view, attack)]
        if option.action.verb == BATTLE:
            with suppress(Refused):
                odds = queries.odds(view, attack.origin, attack.target)
                lines += [chances_of(odds)] if odds.dice == attack.dice else []
        return as_lines(lines, say)
