import pickle

from tests.core.m44.builder import battle


def test_a_preview_read_late_tells_of_the_position_in_which_it_was_listed():
    table = battle("C5 infantry, E4 infantry", "F5")
    actions = "/order C5", "/move C5 D5"
    before = [table.option(action) for action in actions]

    table.do("/move E4 E5")

    assert [table.option(action).preview.has_target for action in actions] == [False, False]  # M-LOS-2
    assert [option.preview.has_target for option in before] == [True, True]


def test_an_option_sent_to_another_process_is_the_same_option():
    option = battle("C5 armor", "H5").option("/move C5 E5")

    sent = pickle.loads(pickle.dumps(option))

    assert sent == option and sent.preview.has_target
    assert sent != battle("C5 armor", "M9").option("/move C5 E5")
