import pytest

from app.lists.notes import NOTES
from app.lists.reader import Unsettled, read_list
from app.refusals import Malformed


def said(words):
    return " ".join(str(note.worded(NOTES)) for note in words.notes)


def noted(words):
    """Each note as (kind, *values)."""
    assert all(str(note.worded(NOTES)) for note in words.notes)
    return [(note.kind, *dict(note.values).values()) for note in words.notes]


def cause(source, ground=Malformed, pack=False):
    """Why it is refused, to compare with one of `app.lists.causes`."""
    with pytest.raises(ground) as raised:
        read_list(source, pack=pack)
    assert str(raised.value.sentence)  # It has all its values.
    return raised.value.sentence


def offered(source, pack=False):
    """The list that each reading gives, whether it is offered beside a list or a refusal."""
    try:
        readings = read_list(source, pack=pack).other_readings
    except Unsettled as refusal:
        readings = refusal.readings
    return {each: read_list(source, pack=pack, layout=each.layout, header=each.header) for each in readings}
