from tests.behaviour.helpers import log, refused, stranger


def test_a_chat_line_reaches_everyone_with_its_author_and_survives_a_restart(seat):
    table = seat("Ann", "Bob")
    table["Ann"].act("chat", text="Who has the crisps?")
    table.restart()
    assert "Who has the crisps?" in table["Bob"].view().text
    assert log(table)[-1].startswith("Ann")


def test_a_chat_line_is_1_to_500_characters(seat):
    table = seat("Ann")
    for line in ("x" * 500, "🦊" * 500):
        table["Ann"].act("chat", text=line)
        assert line in log(table)[-1]
    assert "500" in refused(table["Ann"], "chat", 422, text="x" * 501)
    refused(table["Ann"], "chat", 422, text=" \n ")


def test_the_last_100_lines_are_shown_with_announcements_among_them(seat):
    table = seat("Ann")
    for number in range(104):
        table["Ann"].act("chat", text=f"line {number}.")
    table.join("Bob")
    shown = log(table)
    assert len(shown) == 100
    assert "line 5." in shown[0] and "line 103." in shown[-2] and "Bob" in shown[-1]
    table.restart()
    assert log(table) == shown


def test_a_watcher_cannot_chat(seat):
    refused(stranger(seat("Ann")), "chat", 403, text="boo")


def test_a_tower_of_accents_is_refused(seat):
    ann = seat("Ann")["Ann"]
    assert refused(ann, "chat", 422, text="a" + "\u0301" * 400) != refused(ann, "chat", 422, text="a" * 501)
