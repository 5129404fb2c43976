import pytest

from app.lists import causes
from app.lists.reader import read_list
from tests.lists.helpers import cause, noted

ANIMALS = ("cat", "sea lion", "owl")


def read(text):
    return read_list(text, pack=False)


@pytest.mark.parametrize(
    "text",
    [
        "cat;sea lion;owl",
        "cat\tsea lion\towl",
        "cat | sea lion | owl",
        "cat，sea lion、owl",
        "cat، sea lion، owl",
        "cat,\nsea lion,\nowl",
        "cat, sea lion,\nowl",
        "cat,  sea lion\nowl,",
        "cat\u2028sea lion\vowl",
        '"cat", "sea lion", "owl"',
        "'cat', 'sea lion', 'owl'",
        "“cat”\n“sea lion”\n“owl”",
        "\tcat\n\tsea lion\nowl\t",
        ",cat,\n,sea lion,\n,,\n,owl,",
        "sep=;\ncat;\nsea lion;\nowl;",
        "# Pets\n\n* cat\n* sea lion\n\n---\n## Birds\n* owl",
        "- [ ] cat\n- [x] sea lion\n- [X] owl",
        "[x] cat\n[ ] sea lion\n[ ] owl",
        "•cat\n•\tsea lion\n✔️ owl",
        "1) cat\n(2) sea lion\n3.\towl",
        "1、cat\n2、sea lion\n3、owl",
        "1. cat, 2. sea lion, 3. owl",
        "\x1b[32mcat\x1b[0m\nsea\xa0 lion\n\u202eo\0w\ud800l\n\u200d",
        '"# pets, mostly",\ncat,\nsea lion,\nowl,',
        '```json\n["cat", "sea lion", null, "owl"]\n```',
        '{"version": 2, "data": {"list": ["cat", "sea lion", "owl"]}}',
        '[{"text": "cat"}, {"text": "sea lion"}, {"text": "owl"}]',
        '{"word": "cat"}\n{"word": "sea lion"}\n{"word": "owl"}',
        '[["cat"], ["sea lion"], ["owl"]]',
        '[{"word": "cat", "de": "Katze", "fr": "chat"}, {"word": "sea lion"}, {"word": "owl"}]',
        '[{"id": 1, "en": "cat"}, {"id": 2, "en": "sea lion"}, {"id": 3, "en": "owl"}]',
        '{"cat": {"seen": 3}, "sea lion": {"seen": 1}, "owl": {"seen": 8}}',
        '{"pets": {"cat": 3}, "wild": {"sea lion": 1, "owl": 8}}',
        '{"1": {"w": "cat"}, "2": {"w": "sea lion"}, "3": {"w": "owl"}}',
        "words:\n  - cat\n  - sea lion\n  - owl",
        "pets:\n  - cat\nwild:\n  - sea lion\n  - owl",
    ],
)
def test_forms_of_the_same_list(text):
    assert read(text).entries == ANIMALS


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Word\ncat\nsea lion\nowl", ("list_header", "Word")),
        ("Pets\n\nWord\ncat\nsea lion\nowl", ("list_title_rows", "Pets")),
        ("Pets\n- cat\n- sea lion\n- owl", ("list_title_rows", "Pets")),
        ("Pets: cat, sea lion, owl", ("list_title_rows", "Pets")),
        ("Pets:\ncat\nsea lion\n[Birds]\nowl", ("list_comments", "Pets:, [Birds]")),
        ("#pets\ncat\nsea lion\nowl", ("list_comments", "#pets")),
        ("cat\n# big ones\nsea lion\nowl", ("list_comments", "# big ones")),
        ("cat\nsea lion\nSea  Lion\nowl", ("list_repeats", 1, "Sea Lion")),
        ("1 cat\n2 sea lion\n3 owl", ("list_markers", "1 cat", "cat")),
        ("a. cat\nb. sea lion\nc. owl", ("list_markers", "a. cat", "cat")),
        ("1,cat\n2,sea lion\n3,owl", ("list_unused_columns", "1, 2, 3")),
        (
            "cat;3;2024-01-31\nsea lion;4,5;2024-02-01\nowl;5;",
            ("list_unused_columns", "3, 2024-01-31, 4,5, 2024-02-01, 5"),
        ),
        ("No,Animal\n1,cat\n2,sea lion\n3,owl", ("list_header", "No, Animal")),
        ("#,Word,By\n1,cat,Ann\n2,sea lion,Bo\n3,owl,Ann", ("list_unused_columns", "1, Ann, 2, Bo, 3")),
        ("id,word\n1,cat\n2,sea lion\n3,owl", ("list_header", "id, word")),
        ("Wort;Notiz\ncat;a, b\nsea lion;c, d\nowl;e, f", ("list_unused_columns", "a, b, c, d, e, f")),
        ("Word,Note\ncat\nsea lion\nowl", ("list_header", "Word, Note")),
        ("Word,Score\ncat,1\nsea lion,2\nowl,3\nTotal,6", ("list_left_out", "Total, 6")),
        ("| Word | By |\n|---|:-:|\n| cat | A |\n| sea lion | B |\n| owl | C |", ("list_unused_columns", "A, B, C")),
        ('cat\n"sea\nlion"\nowl', ("list_lines_kept_whole", "sea lion")),
        ('[{"id": 1, "word": "cat"}, {"word": "sea lion"}, {"word": "owl"}]', ("list_left_out", "id")),
        ('{"tags": ["x"], "words": ["cat", "sea lion", "owl"]}', ("list_left_out", "tags")),
        ('{"pets": ["cat"], "wild": ["sea lion", "owl"]}', ("list_comments", "pets, wild")),
        ('{"cat": 3, "sea lion": 1, "owl": 8}', ("list_unused_columns", "3, 1, 8")),
    ],
)
def test_what_is_left_out_is_noted(text, note):
    words = read(text)
    assert words.entries == ANIMALS
    assert note in noted(words)


@pytest.mark.parametrize(
    "entries",
    [
        ("7 Samurai", "12 Angry Men", "101 Dalmatians"),
        ("1. FC Köln", "E. coli", "Ajax"),
        ("-1", "1.5", "007"),
        ("#1 fan", "C#", "#️⃣"),
        ("cat", "word", "name"),
        ('"Weird Al" Yankovic', '12" single'),
        ("किताब", "น้ำ", "می\u200cخواهم", "שָׁלוֹם", "👨\u200d👩\u200d👧", "✔️"),
    ],
)
def test_entries_that_resemble_markup_stay_whole(entries):
    words = read("\n".join(entries))
    assert (words.entries, words.notes) == (entries, ())


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ('"Paris, Texas","a ""big"" dog"', ("Paris, Texas", 'a "big" dog')),
        ("- Paris, Texas\n- I, Robot", ("Paris, Texas", "I, Robot")),
        ("cat, word, dog\nowl, ant, bee", ("cat", "word", "dog", "owl", "ant", "bee")),
        ("ant,bee,cat\ndog,word,owl,fox", ("ant", "bee", "cat", "dog", "word", "owl", "fox")),
        ("Word 1,Word 2\ncat,dog\nowl,ant", ("cat", "dog", "owl", "ant")),
        ("Word,By,Word\ncat,Ann,dog\n,Bo,\nowl,Bo,ant", ("cat", "dog", "owl", "ant")),
        ('{"word": 3, "name": 1}', ("word", "name")),
        ('{"Turm": [3, 1], "Wort": [5, 2], "Haus": [2, 2]}', ("Turm", "Wort", "Haus")),
        ('{"tower": {}, "word": {}, "name": {}}', ("tower", "word", "name")),
        ("1,雨だ、走ろう\n2,猫", ("雨だ、走ろう", "猫")),
        ("1, 雨だ、走ろう\n2, 猫", ("雨だ、走ろう", "猫")),
        ("Word,Note\n你好，世界,x\n猫；狗,y", ("你好，世界", "猫；狗")),
        ("猫、犬、鳥\n魚、蟹", ("猫", "犬", "鳥", "魚", "蟹")),
        ("- cat: a pet\n- owl: a bird", ("cat: a pet", "owl: a bird")),
        ("10:30, 11:30", ("10:30", "11:30")),
        ("ΟΔΟΣ\nοδος\nＡＢ\nab", ("ΟΔΟΣ", "ＡＢ")),
        ("cat,1\nowl,2\nGrand totals,3", ("cat", "owl")),
        ("1,cat\n2,1984\n3,owl", ("cat", "1984", "owl")),
        ("1,2,3\n4,5,6", ("1", "2", "3", "4", "5", "6")),
        ("[1, 2.50]", ("1", "2.50")),
        ('[\n"# one",\n"two"\n]', ("# one", "two")),
    ],
)
def test_close_calls(text, entries):
    assert read(text).entries == entries


@pytest.mark.parametrize(
    ("text", "first", "note"),
    [
        ("My list\n\ncat\nowl", "My list", ("list_first_line_kept", "My list")),
        ("cat, dog\nowl\nant", "cat, dog", ("list_lines_kept_whole", "cat, dog")),
        ("cat, dog; owl", "cat, dog", ("list_lines_kept_whole", "cat, dog")),
        ("cat - a pet\nowl - a bird", "cat - a pet", ("list_lines_kept_whole", "cat - a pet")),
        ("cat # a pet\nowl", "cat # a pet", ("list_lines_kept_whole", "cat # a pet")),
        ("cafÃ©\nowl", "cafÃ©", ("list_garbled", "cafÃ©")),
        ('Hello, "you\ncat\nowl', 'Hello, "you', ("list_lines_kept_whole", 'Hello, "you')),
        ("Word,By\nParis, Texas,Ann\nowl,Bo", "Paris", ("list_unused_columns", "Texas, Ann, Bo")),
        ("?????\nowl", "?????", ("list_garbled", "?????")),
    ],
)
def test_a_doubtful_entry_is_kept_and_noted(text, first, note):
    words = read(text)
    assert words.entries[0] == first
    assert note in noted(words)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" \n", causes.EMPTY),
        ("cat dog owl", causes.TOO_FEW_WORDS),
        ("Word,Added by,Score", causes.TOO_FEW_WORDS),
        ("cat,Ann\nowl,Bo", causes.UNCLEAR_WORDS.with_values(text="cat, Ann")),
        ("# pets\ncat\tpet\nowl\nant", causes.UNCLEAR_WORDS.with_values(text="cat, pet")),
        ('cat\n"owl\nant', causes.UNCLOSED_QUOTE.with_values(line=2)),
        ("Bank: Teller, Guard\nZoo", causes.IS_PACK),
        ("Location,Role 1\nBank,Teller\nZoo,Vet", causes.IS_PACK),
        ('{"locations": ["Bank", "Zoo"]}', causes.IS_PACK),
        ('[{"name": "Bank", "roles": []}, {"name": "Zoo", "roles": []}]', causes.IS_PACK),
        ('{"menu.start": "Los", "menu.stop": "Halt"}', causes.IS_TRANSLATIONS),
        (
            '[{"ours": "cat", "theirs": "Katze"}, {"ours": "owl", "theirs": "Eule"}]',
            causes.UNCLEAR_WORDS.with_values(text="cat, Katze"),
        ),
        ("words: [cat, owl]", causes.IS_YAML),
        ("name: Pets\nwords:\n  - cat\n  - owl", causes.IS_YAML),
        ("words:\n  - cat\n  - owl\nversion: 2", causes.IS_YAML),
        ("- word: cat\n  hint: pet\n- word: owl", causes.IS_YAML),
        ("en:\n  - cat\nde:\n  - Katze", causes.IS_YAML),
        ("猫,雨だ、走ろう\n犬,鳥", causes.UNCLEAR_WORDS.with_values(text="猫, 雨だ、走ろう")),
        ("[true, NaN]", causes.TOO_FEW_WORDS),
        ('# pets\n["cat",\n"owl",,]', causes.DAMAGED_JSON.with_values(line=3)),
        ("[cat, owl]", causes.DAMAGED_JSON.with_values(line=1)),
        ('const words = ["cat", "owl"];', causes.IS_PROGRAM),
    ],
)
def test_refusals_name_the_cause(text, expected):
    assert cause(text) == expected


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("cat\nowl", None),
        ("# Title:  Pets,\u202e mostly \ncat\nowl", "Pets, mostly"),
        ('"# title: Pets, mostly",\ncat,\nowl,', "Pets, mostly"),
        (f"# title: {'x' * 70}\ncat\nowl", "x" * 60),
        ('{"name": "Pets", "words": ["cat", "owl"]}', "Pets"),
    ],
)
def test_title(text, title):
    assert read(text).title == title
