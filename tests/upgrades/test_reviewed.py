"""Games that release 0.1.0 stored can be reviewed."""

from contextlib import closing

from bot.chat import TERMINAL, Place
from tests.upgrades.thawing import ENDINGS, FROZEN, thawed


def at(file, table, tmp_path):
    chat = thawed(file, tmp_path, f"sqlite:///{tmp_path / 'fieldpost.db'}")
    chat.place = Place(TERMINAL, table)
    return closing(chat)


def test_both_games_of_a_finished_match_are_reviewed_to_their_ends(tmp_path):
    with at(ENDINGS, "match", tmp_path) as chat:
        for game in (1, 2):
            winner = chat.database.run(lambda tx, game=game: tx.games.lock(game).record.ending.winner)
            assert chat.do("reader", f"{game}/review", pressed=True).data["chances"][-1][winner] == 1


def test_a_game_is_reviewed_from_where_its_positions_were_kept(tmp_path):
    """It was frozen in its fourth turn, without the checkpoints of the first three."""
    with at(FROZEN / "0.1.0.db.xz", "m44 leader", tmp_path) as chat:
        while chat.game["turn"] < 6:
            name = chat.game["waiting_for"][0]
            chat.do(name, chat.do(name, "/options").data["options"][-1])
        chat.do(chat.game["waiting_for"][0], "/resign")

        assert [point["turn"] for point in chat.do("reader", "/review").data["chances"]] == [4, 5, 6]
