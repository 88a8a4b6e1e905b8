import re
from pathlib import Path

import pytest

from bot.games.m44.examples import EXAMPLES
from bot.games.m44.topics import topics
from bot.games.m44.wording.basics import BASICS, MARKERS, STEPS
from bot.narration.language import Say
from core.m44.cards import CARDS
from core.m44.obstacles import OBSTACLES
from core.m44.terrain import TERRAIN
from core.m44.topics import TOPICS
from core.m44.unit_kinds import UNITS
from tests.bot.chat_table import Chat


def test_every_row_of_the_referees_tables_has_a_topic_of_its_own_name():
    rows = [row for table in (CARDS, UNITS, TERRAIN, OBSTACLES, TOPICS) for row in table.values()]
    names = [str(topic.name).casefold() for topic in topics()]
    assert {str(row.name).casefold() for row in rows} <= set(names)
    assert len(set(names)) == len(names)


def test_every_topic_has_words_and_a_picture():
    for topic in topics():
        scene = topic.explain(Say())
        assert len(scene.text.splitlines()) >= 2 and len(scene.text) <= 900, topic.name
        assert scene.picture.alt


def test_every_general_rule_has_an_example_that_can_be_drawn():
    assert {row.rule for row in (*STEPS, *BASICS, *MARKERS, *TOPICS.values())} == set(EXAMPLES)
    for example in {id(example): example for example in EXAMPLES.values()}.values():
        assert example(Say(), "Title").draw().width > 300


@pytest.mark.parametrize(
    ("typed", "fact"),
    [
        ("FOREST", "infantry -1, armor -2"),  # M-TER-2
        ("M-TER-4", "firing from it: armor -2"),
        ("bunker", "only the side that owns it"),  # M-TER-12
        ("artillery", "3, 3, 2, 2, 1, 1"),  # M-UNI-3
        ("truck", "it moves 2 hexes more"),  # T-MOV-2
        ("tanks", "battle once more"),
        ("move out", "any 1 unit instead"),  # M-DECK-3
        ("bocage", "only as the first hex of a move"),  # M-TER-17
        ("M-BAT-4", "it must attack one that is adjacent"),
        ("t-res-5", "trains and landing craft are never resupplied"),
        ("probe", "Order 2 units"),
        ("line of sight", "blocks the line"),
    ],
)
def test_rules_answers_with_the_referees_own_figures(typed, fact):
    assert fact in Chat().do("north", f"/rules m44 {typed}").messages[0].text


def test_the_ids_that_rules_can_look_up_are_those_of_the_rules_pages():
    pages = (Path(__file__).parents[4] / "docs/rules").glob("memoir44*.md")
    an_id = re.compile(r"\b[MTX]-[A-Z]+-\d+\b")
    documented = {rule for page in pages for rule in an_id.findall(page.read_text(encoding="utf-8"))}

    assert {alias for topic in topics() for alias in topic.aliases if an_id.fullmatch(alias)} == documented
