from app.lists.notes import NOTES


def said(words):
    return " ".join(str(note.worded(NOTES)) for note in words.notes)
