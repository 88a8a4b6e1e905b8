"""Made 0.1.0-endings.db.xz, and the .json.xz files that say what release 0.1.0 shows of each database.

It needs the code of that release, whose modules had other names. In a checkout of it, with this folder's
`shown.py` and this file copied into tests/upgrades: python -m tests.upgrades.freeze_endings
"""

import json
import lzma
import re
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

from bot.chat import TERMINAL, Place
from bot.narration.language import Say
from tests.bot.chat_table import Chat, buttons_of, fresh_database
from tests.rigs.games import SKIRMISH
from tests.upgrades.freeze import AGENTS, FROZEN
from tests.upgrades.shown import game_ids, names_and_numbers, shown


def play(chat, moves=10_000, agent=None):
    """By typed commands. The second move that can be taken back is taken back."""
    table, undoable = chat.table(), 0
    agent = table.presenter.agents()[agent](1) if agent else AGENTS[table.rules.name](1)
    for _ in range(moves):
        if (table := chat.table()).over:
            return
        decision = table.decisions[0]
        name = table.seating.holder(decision.seat).name
        chat.do(name, str(agent.choose(table.game.view(decision.seat), decision)))
        if chat.table().record.undoable and (undoable := undoable + 1) == 2:
            chat.do(name, "/undo")


def skirmish(chat, place, host, guest):
    chat.place = Place(TERMINAL, place)
    chat.do(host, f"/new m44 opponent={guest}", file=SKIRMISH)


def store_endings(chat):
    for place, second_game in (("match", 10_000), ("half-match", 6)):
        skirmish(chat, place, "north", "south")
        play(chat)
        chat.do("north", "/rematch")
        play(chat, second_game)

    chat.place = Place(TERMINAL, "forgotten")
    chat.do("north", "/new m44 crossroads opponent=west")
    play(chat, agent="greedy")
    chat.do("west", "/forget yes")
    skirmish(chat, "forgotten", "north", "south")
    play(chat, 4)
    chat.do("south", "/resign")

    chat.place = Place(TERMINAL, "mission")
    chat.do("north", "/new fof first-steps")
    chat.send("north", "/start_game")
    play(chat, agent="computer")

    chat.place = Place(TERMINAL, "closed")
    chat.do("north", "/new m44 crossroads")
    chat.do("north", "/cancel")

    chat.place = Place(TERMINAL, "lobby")
    chat.do("north", "/new m44 crossroads")

    chat.place, linked = Place(TERMINAL, "linking"), Place(TERMINAL, "linked")
    chat.do("north", "/new m44", file=SKIRMISH)
    chat.do("east", f"/link {chat.do('north', '/link').data['code']}", place=linked)
    chat.do("east", "/join", place=linked)
    chat.do("east", "/resign", place=linked)


def thawed(file):
    path = Path(fresh_database())
    path.write_bytes(lzma.decompress(file.read_bytes()))
    return Chat(path)


def stats(chat, name):
    text = chat.do(name, "/stats").messages[0].text
    players = re.findall(r"(\w+): (\d+) won, (\d+) lost, (\d+) drawn", text)
    return {
        "games": list(map(int, re.findall(r": (\d+) games?", text))),
        "players": [
            {"name": name, "won": int(won), "lost": int(lost), "drawn": int(drawn)}
            for name, won, lost, drawn in players
        ],
    }


def match_facts(chat):
    from bot.tables.matches import match_line  # only the release has it

    game_id = chat.table().id
    return names_and_numbers(chat.service.clerk.sit(lambda work: match_line(work.table(game_id), Say())))


def press_a_move(chat):
    """Down the first buttons of the panel to a move: who pressed, the tokens, and the actions logged."""
    table = chat.table()
    name, tokens = table.seating.holder(table.decisions[0].seat).name, []
    reply = chat.do(name, "/turn")
    while chat.table().record.actions == table.record.actions:
        tokens.append(buttons_of(reply.messages[0])[0].token)
        reply = chat.do(name, tokens[-1], pressed=True)
    rows = chat.database.run(lambda tx: tx.log.after(table.id, table.record.entries))
    return {"name": name, "tokens": tokens, "actions": rows[0].entry.actions}


def describe(file):
    chat = thawed(file)
    chat.collect()
    facts = {"games": {n: chat.service.clerk.sit(partial(shown, game_id=n)) for n in game_ids(chat)}}
    with closing(sqlite3.connect(chat.url)) as driver:
        places = driver.execute("SELECT chat FROM places WHERE game_id IS NOT NULL").fetchall()
    facts["places"] = {}
    for (place,) in places:
        chat.place = Place(TERMINAL, place)
        table, here = chat.table(), facts["places"].setdefault(place, {})
        if "endings" in file.name:
            here["stats"] = {name: stats(chat, name) for name in ("north", "east")}
        if table.decisions:
            here["move"] = press_a_move(chat)
        if place == "half-match":
            chat.do("north", "/resign")
        if "match" in place:
            here["match"] = match_facts(chat)
    return facts


def press_the_posted(chat, last_posted):
    """Each button of each place's last message: where, who pressed it, and whether that was accepted."""
    for place, message in last_posted.items():
        chat.place = Place(TERMINAL, place)
        name = {"lobby": "south", "linked": "east"}.get(place, "north")
        for button in reversed(buttons_of(message)):
            yield place, name, button.token, chat.press(name, button).ok


def main():
    chat = Chat()
    store_endings(chat)
    last_posted = {sent.place.chat: sent.letter.message for sent in chat.sent if not sent.letter.edit}
    chat.close()
    with closing(sqlite3.connect(chat.url)) as driver:
        driver.execute("VACUUM")
    (FROZEN / "0.1.0-endings.db.xz").write_bytes(lzma.compress(Path(chat.url).read_bytes()))
    for name in ("0.1.0", "0.1.0-endings"):
        facts = describe(FROZEN / f"{name}.db.xz")
        if "endings" in name:
            facts["posted"] = list(press_the_posted(thawed(FROZEN / f"{name}.db.xz"), last_posted))
        (FROZEN / f"{name}.json.xz").write_bytes(lzma.compress(json.dumps(facts).encode()))


if __name__ == "__main__":
    main()
