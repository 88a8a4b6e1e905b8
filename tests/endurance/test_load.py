from tests.endurance.load import LoadRun


async def test_the_load_run_gets_every_answer_on_both_platforms(tmp_path):
    """Only that the run works: its speed is not judged here."""
    (figures,) = [each async for each in LoadRun(tmp_path, games=4).stages(rate=6, seconds=2)]

    assert (figures["moves"], figures["unanswered"], figures["errors_logged"]) == (12, 0, 0)
    assert figures["pictures"] >= figures["presses"]
    assert figures["cpu_encodes_a_press"] > 0
    assert figures["confirmed_on_the_page"]
    assert figures["violations"] == []
