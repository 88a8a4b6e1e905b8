"""Whoever has the welcome and a game's own messages before him can reach every command by buttons."""

from collections import deque

from bot.chat import Place
from bot.commands.registry import COMMANDS
from bot.service import Service
from tests.bot.chat_table import Chat, buttons_of, commands_of

# Steps of a turn. A panel's buttons are the legal steps, and other tests play whole games by them.
STEPS = {
    *("play", "order", "move", "battle", "resupply", "retreat", "advance", "act", "choose", "pass", "end"),
    *("tell", "impulse", "refit", "skill"),
}
# Its whole answer is commands to type, so someone who taps has no use for it.
ONLY_TYPED = {"options"}
# They need a file, so a button leads to words that explain them.
WITH_A_FILE = ("/new", "/campaign", "/scenarios", "/deck add")
# The walk sees these buttons and leaves them alone, since they would change the game that it looks at.
NOT_PRESSED = (
    *(f"/{name}" for name in STEPS),
    *("/new ", "/lesson", "/rematch", "/join", "/start_game", "/cancel", "/resign", "/undo", "/hint"),
    *("/seat ", "/special ", "/setup ", "/language ", "/forget ", "/admin ", "/agree", "/pause", "/replay"),
    *("/tournament cancel", "/club void", "/club replay", "/deck delete", "/scenarios delete"),
)
PROSE = """name = "Prose"
not_enforced = ["The hills are steep."]
units = [{ at = "G1", side = "allies" }, { at = "G9", side = "axis" }]
[terrain]
hill = ["G5"]
"""


class Walk(Chat):
    def __init__(self):
        super().__init__()
        self.service = Service(self.database, seed=1, clock=lambda: self.now, board_url="https://example.org")
        self.offered, self.pressed = set(), set()

    def after(self, *typed, name="north", **request):
        """Type these, then press on from their answers and posts: one button of each kind, as an admin."""
        before, waiting = len(self.sent), deque()
        for text in typed:
            waiting += self.do(name, text, **request).messages
        waiting += (sent.outgoing.message for sent in self.sent[before:])
        while waiting:
            for button in buttons_of(waiting.popleft()):
                command, words = button.command, button.command.split()
                self.offered.add(command)
                # Menus differ by their first word. The others answer alike for every unit or number.
                kind = tuple(words[: 2 if words[0] in ("/help", "/club", "/deck", "/tournament") else 1])
                if kind not in self.pressed and not command.startswith(NOT_PRESSED):
                    self.pressed.add(kind)
                    self.now += 1
                    before = len(self.sent)
                    waiting += self.press(name, button, admin=True).messages
                    waiting += (sent.outgoing.message for sent in self.sent[before:])
        self.pressed -= {("/more",), ("/turn",), ("/hand",), ("/map",), ("/briefing",), ("/club",)}

    def elsewhere(self, table):
        self.place = Place("terminal", table)

    def offers(self, start):
        return any(f"{command} ".startswith(f"{start} ") for command in self.offered)


def test_every_command_is_on_a_button():
    walk = Walk()
    walk.after("/start")
    walk.after("/new", file=PROSE)
    walk.after("/join", name="south")
    walk.do("north", walk.do("north", "/options").data["options"][0])
    walk.after("/turn")
    walk.after("/pause", "/more")
    walk.after("/resign")
    walk.elsewhere("company")
    walk.after("/campaign green-company")
    walk.do("south", "/join")
    walk.after("/refit done")
    walk.after("/start_game")
    walk.after("/turn", name="south")

    missing = {command.name for command in COMMANDS if command.listed and not walk.offers(f"/{command.name}")}
    assert missing - STEPS == ONLY_TYPED


def test_the_welcome_alone_leads_to_all_that_needs_no_game():
    walk = Walk()
    walk.after("/start")

    wanted = (
        *(
            "/lesson",
            "/scenarios fof",
            "/campaign lifeline",
            "/campaign green-company",
            "/games",
            "/rules fof",
        ),
        *("/challenge", "/tournament new", "/club ratings", "/club player", "/club history", "/club library"),
        *("/stats", "/draw", "/deck deal", "/roll 2d6", "/companion combat", "/sequence offensive"),
        *("/language it", "/remind", "/admin here", "/forget yes", "/help all"),
    )
    assert [command for command in wanted if not walk.offers(command)] == []


def test_a_button_explains_what_needs_a_file():
    chat = Chat()
    texts = [
        chat.press("north", button).messages[0].text
        for button in chat.do("north", "/help").messages[0].buttons
        if button.command.startswith("/help")
    ]
    assert any(all(command in text for command in WITH_A_FILE) for text in texts)


def test_help_leads_a_player_back_to_his_game(race):
    assert "/turn" in commands_of(race.do("north", "/help").messages[0])
    assert "/turn" not in commands_of(race.do("east", "/help").messages[0])


def test_a_private_chat_is_not_offered_what_needs_other_people():
    private = Place("telegram", "north", private=True)
    chat = Chat(place=private)
    for button in chat.do("north", "/club").messages[0].buttons:
        assert chat.press("north", button).ok, button
    assert "/admin" not in commands_of(chat.do("north", "/help for-settings", admin=True).messages[0])
