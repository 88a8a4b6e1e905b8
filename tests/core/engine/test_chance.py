import hashlib

from core.engine.chance import Draw, KeyedChance, RepeatedChance, SeededChance, fingerprint


def test_the_fingerprint_is_the_hash_of_the_key():
    assert fingerprint(b"key") == hashlib.sha256(b"key").hexdigest()


def test_the_counter_starts_at_zero_and_counts_the_picks():
    for chance in (KeyedChance(b"key"), SeededChance(1)):
        assert chance.counter == 0
        picked = {chance.pick("abc", "letter") for _ in range(60)}
        assert (picked, chance.counter) == (set("abc"), 60)


def test_earlier_results_come_again_by_purpose_where_they_still_can():
    results = [("hand", "7"), ("die", "5"), ("hand", "gone"), ("hand", "2")]
    fresh = KeyedChance(b"key")
    chance = RepeatedChance([Draw(0, purpose, (), result) for purpose, result in results], fresh)
    pool = [8, 1, 2, 5, 7]

    assert [chance.pick(pool, purpose) for purpose in ("hand", "hand", "die")] == [7, 2, 5]
    assert fresh.draws == []
    assert chance.pick(pool, "hand") == KeyedChance(b"key").pick(pool, "hand") and len(fresh.draws) == 1
