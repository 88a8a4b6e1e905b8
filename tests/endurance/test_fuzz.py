import pytest

from tests.endurance import fuzz


@pytest.mark.parametrize("name", fuzz.TARGETS)
def test_bad_input_gets_nothing_but_refusals(name):
    # Each workbook is read by a process of its own, and each of the page's requests goes through its server.
    inputs = {"workbooks": 15, "page": 60}.get(name, 250)
    accepted, failures = fuzz.fuzz(fuzz.TARGETS[name](), inputs=inputs, seed=1)

    assert failures == []
    assert 0 < accepted < inputs


def test_a_crash_and_an_endless_loop_are_noticed(monkeypatch):
    class Faulty:
        make = staticmethod(lambda chance: chance.randrange(3))

        def feed(self, number):
            while 1 / number == 1:
                pass

    monkeypatch.setattr(fuzz, "SECONDS_CAP", 0.05)

    assert set(fuzz.fuzz(Faulty(), inputs=10, seed=1)[1]) == {0, 1}
