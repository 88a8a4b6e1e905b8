from bot.tables.decision_cache import DecisionCache
from core.engine.decision import Decision


def test_only_the_newest_positions_are_kept_and_each_for_its_own_game():
    listings = DecisionCache(2)
    owed = {snapshot: [Decision("north", snapshot.decode(), [])] for snapshot in (b"1", b"2", b"3")}

    for snapshot, decisions in owed.items():
        listings.keep("m44", snapshot, decisions)

    assert [listings.recall("m44", snapshot) for snapshot in owed] == [None, owed[b"2"], owed[b"3"]]
    assert listings.recall("fof", b"3") is None
