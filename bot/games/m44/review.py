"""A review's pages: the plot with the turns that mattered most, its text twin, and one turn on the map."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from bot.chat import MAX_ALT, Button, Picture
from bot.games.m44.pictures import map_picture
from bot.games.m44.wording import review as words
from bot.games.presenter import ReviewPresenter, Scene
from bot.narration.language import Say
from core.engine.phrase import Phrase, phrase
from core.m44.actions import END, Ask
from core.m44.cards import CARDS
from core.m44.previews import BattlePreview, CardPreview, Choice, MovePreview, OrderPreview
from core.m44.review.reviewer import Review, TurnReview
from core.m44.review.second_opinion import Opinion
from core.m44.sides import SIDES, BySide, Side
from core.m44.turn_summary import Motion, Shot, Track
from renderers.m44.chances import ChancesSheet, MedalMark
from renderers.m44.marks import Mark, Marking


class MemoirReviewPresenter(ReviewPresenter[Review, TurnReview]):
    def overview(self, review: Review, sides: Mapping[str, str], say: Say) -> Scene:
        turns = [f"{say(words.swing(turn))}\n{_account(turn, say)}" for turn in review.key_turns]
        return Scene(
            text="\n\n".join((*turns, _line(words.caveats(review), say))),
            picture=_plot(review, sides, say),
            buttons=[
                *(_turn_button(turn.number, say) for turn in review.key_turns),
                Button(say(phrase("The plot in words")), "/review text"),
            ],
            data=_data(review),
        )

    def in_words(self, review: Review, say: Say) -> Scene:
        text = "\n".join(_line(line, say) for line in words.chances_in_words(review))
        return Scene(text=text, data=_data(review))

    def turn(self, turn: TurnReview, say: Say) -> Scene:
        shown = phrase("The map shows the expert's moves, from the start of this turn.")
        return Scene(
            text=f"{say(words.swing(turn))}\n{_account(turn, say)}\n\n{say(shown)}",
            picture=_expert_map(turn.expert, say),
            buttons=[_turn_button(number, say) for number in (turn.previous, turn.next) if number],
            data=_turn_data(turn),
        )


def _line(sentences: Iterable[Phrase], say: Say) -> str:
    return " ".join(map(say, sentences))


def _account(turn: TurnReview, say: Say) -> str:
    return f"{_line(words.what_happened(turn), say)}\n{_line(words.advice(turn.expert), say)}"


def _turn_button(number: int, say: Say) -> Button:
    return Button(say(phrase("Turn {number}", number=number)), f"/review {number}")


def _plot(review: Review, sides: Mapping[str, str], say: Say) -> Picture:
    title = say(phrase("The chance of winning"))
    sheet = ChancesSheet(
        title,
        BySide(sides[Side.ALLIES], sides[Side.AXIS]),
        say(phrase("Turn")),
        tuple(review.chances.items()),
        tuple(MedalMark(turn, *each) for turn, medals in review.medals.items() for each in medals.items()),
        tuple(turn.number for turn in review.key_turns),
    )
    twin = say(phrase("/review text gives every turn in words."))
    alt = ". ".join((title, *(say(words.swing(turn)) for turn in review.key_turns), twin))
    return Picture.of(sheet, alt[:MAX_ALT])


def _expert_map(opinion: Opinion, say: Say) -> Picture:
    """The position already has its moves as arrows. Its cards, and whatever waits for a roll, are added."""
    view, marks = opinion.view, []
    trail = replace(view.this_turn, cards=())
    for _, decision, option in opinion.picks:
        match option.preview:
            case CardPreview(card=card):
                trail = replace(trail, cards=(*trail.cards, card))
            case BattlePreview(origin=origin, target=target) as battle:
                trail = replace(trail, shots=(*trail.shots, Shot(view.active, origin, target, (), 0)))
                marks.append(Mark(target, Marking.TARGET, battle.dice))
            case MovePreview(path=path):
                start = view.board.by_name[option.action.args[0]]
                if all(track.path[0] != start for track in trail.tracks):
                    track = Track(view.active, Motion.MOVE, (start, *path))
                    trail = replace(trail, tracks=(*trail.tracks, track))
            case Choice(at=int(at)) | OrderPreview(at=at):
                marks.append(Mark(at, Marking.TARGET if decision.kind == Ask.TARGETS else Marking.SELECTED))
    return map_picture(replace(view, this_turn=trail), say, marks=marks)


def _data(review: Review) -> dict[str, Any]:
    return {
        "chances": [
            {"turn": turn, Side.ALLIES.value: round(chance, 3), Side.AXIS.value: round(1 - chance, 3)}
            for turn, chance in review.chances.items()
        ],
        "turns": [_turn_data(turn) for turn in review.key_turns],
    }


def _turn_data(turn: TurnReview) -> dict[str, Any]:
    actions = (pick.option.action for pick in turn.expert.picks)
    return {
        "turn": turn.number,
        "side": turn.side.value,
        "before": round(turn.before, 3),
        "after": round(turn.after, 3),
        "cards": [str(CARDS[play.card].name) for play in turn.cards],
        "dice": turn.volley.dice,
        "hits": turn.volley.hits,
        "expected": round(turn.volley.expected, 2),
        "by_dice": turn.rare_dice is not None,
        "medals": {side.value: turn.medals.get(side, 0) for side in SIDES},
        "expert": [str(action) for action in actions if action != END],
        "same": turn.expert.same,
    }
