import pytest

from app.lists import causes
from app.lists.reader import read_list
from tests.lists.helpers import cause, noted

PACK = {"Bank": ("Teller", "Night guard"), "Zoo": ("Vet",)}


def read(text):
    pack = read_list(text, pack=True)
    return dict(zip(pack.entries, pack.roles, strict=True)), noted(pack)


@pytest.mark.parametrize(
    "text",
    [
        "Bank: Teller; Night guard\nZoo:Vet",
        "Bank：Teller、Night guard\nZoo：Vet",
        "Bank: Teller,\n  Night guard\nZoo: Vet",
        "1. Bank: Teller, Night guard\n2. Zoo: Vet",
        "- **Bank**: Teller, Night guard\n- **Zoo:** Vet",
        "Bank: Teller\n- Night guard\nZoo: Vet",
        'Location,Staff\nBank,"Teller, Night guard"\nZoo,Vet',
        "Bank - Teller, Night guard\nZoo - Vet",
        "Bank (Teller, Night guard)\nZoo (Vet)",
        '"Bank: Teller, Night guard"\nZoo: Vet',
        "Location: Bank\nRoles: Teller, Night guard\n\nLocation: Zoo\nRoles: Vet",
        "Bank\n- Teller\n- Night guard\nZoo\n- Vet",
        "Bank\n\tTeller\n\tNight guard\nZoo\n\tVet",
        "1. Bank\n  - Teller\n  - Night guard\n2. Zoo\n  - Vet",
        "Bank:\nTeller\nNight guard\n\nZoo:\nVet",
        'Location,Roles\nBank,"Teller, Night guard"\nZoo,Vet',
        'Location,Roles\nBank,"Teller\nNight guard"\nZoo,Vet',
        "Location\tRoles\nBank\tTeller\tNight guard\nZoo\tVet",
        "Role;Location\nTeller;Bank\nVet;Zoo\nNight guard;Bank",
        "Location,Role\nBank,Teller\n,Night guard\nZoo,Vet",
        "sep=;\n#;Location;Role 1;Role 2\n1;Bank;Teller;Night guard\n2;Zoo;;Vet",
        ",Role 1,Role 2\nBank,Teller,Night guard\nZoo,Vet,",
        '{"Bank": "Teller, Night guard", "Zoo": "Vet"}',
        '{"Bank": {"roles": ["Teller", "Night guard"]}, "Zoo": {"roles": ["Vet"]}}',
        '{"name": "Town", "locations": {"Bank": ["Teller", "Night guard"], "Zoo": ["Vet"]}}',
        '[{"title": "Bank", "roles": [{"name": "Teller"}, "Night guard"]}, {"location": "Zoo", "role": "Vet"}]',
        "Location,Role A,Role B\nBank,Teller,\nBank,Night guard,\nZoo,Vet,",
        '"Bank: Teller, Night guard"\n"Zoo: Vet"',
        '[["Bank", "Teller", "Night guard"], ["Zoo", ["Vet"]]]',
        '{"en": {"Bank": ["Teller", "Night guard"], "Zoo": ["Vet"]}}',
        '{"b": {"name": "Bank", "roles": {"t": "Teller", "g": "Night guard"}}, "Zoo": {"roles": {"Vet": 2}}}',
        "locations:\n  Bank:\n    - Teller\n    - Night guard\n  Zoo:\n    - Vet",
        "1. Lieu : Bank\nRôles :\n- Teller\n- Night guard\n2. Lieu : Zoo\nRôles : Vet",
        "場所,役\nBank,Teller、Night guard\nZoo,Vet",
    ],
)
def test_forms_of_the_same_pack(text):
    assert read(text)[0] == PACK


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Bank,Teller,Night guard\nZoo,Vet,", ("list_rows_as_locations", "Bank")),
        ("1\tBank\tTeller\tNight guard\n2\tZoo\tVet", ("list_unused_columns", "1, 2")),
        ("Town;;\n;;\nLocation;Roles;Notes\nBank;Teller, Night guard;x\nZoo;Vet;y", ("list_unused_columns", "x, y")),
        ("Location: Roles\nBank: Teller, Night guard\nZoo: Vet", ("list_header", "Location: Roles")),
        ('{"Bank": ["Teller", "Night guard"], "Zoo": ["Vet"], "Bank": ["Robber"]}', ("list_left_out", "Bank")),
        (
            '[{"name": "Bank", "staff": ["Teller", "Night guard"], "icon": "x"}, {"Zoo": ["Vet"]}]',
            ("list_left_out", "icon"),
        ),
    ],
)
def test_what_is_assumed_or_left_out_is_noted(text, note):
    pack, notes = read(text)
    assert pack == PACK
    assert note in notes


@pytest.mark.parametrize("text", ["Bank\nZoo", "Bank, Zoo", "Location\nBank\nZoo", '{"locations": ["Bank", "Zoo"]}'])
def test_a_pack_without_roles_is_read_and_noted(text):
    pack, notes = read(text)
    assert pack == {"Bank": (), "Zoo": ()}
    assert ("list_no_roles",) in notes


def test_names_with_colons_and_commas():
    pack, _ = read('"Trek: Bridge": "Captain, retired"\n9:15 Train: Guard\nParis, Texas:')
    assert pack == {"Trek: Bridge": ("Captain, retired",), "9:15 Train": ("Guard",), "Paris, Texas": ()}


def test_a_first_line_that_may_be_a_title_is_noted():
    pack, notes = read("My pack\nBank: Teller, Night guard\nZoo: Vet")
    assert pack == {"My pack": (), **PACK}
    assert ("list_first_line_kept", "My pack") in notes


@pytest.mark.parametrize(
    ("text", "location", "note"),
    [
        ("Bank: Teller,\nGuard\nZoo: Vet", "Guard", ("list_lines_kept_whole", "Guard")),
        ("Bank: Teller\nGuard, Robber\nZoo: Vet", "Guard, Robber", ("list_lines_kept_whole", "Guard, Robber")),
        ("Paris, Texas\nZoo\nPier", "Paris, Texas", ("list_lines_kept_whole", "Paris, Texas")),
        ("## Bank\n- Teller\n## Zoo\n- Vet", "Teller", ("list_comments", "## Bank, ## Zoo")),
    ],
)
def test_a_line_that_may_be_roles_is_a_location_and_noted(text, location, note):
    pack, notes = read(text)
    assert pack[location] == ()
    assert note in notes


def test_a_packs_own_name_is_its_title():
    assert read_list('{"name": " Coast ", "locations": ["Pier", "Dune"]}', pack=True).title == "Coast"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bank: Teller\nbank: Guard", causes.TOO_FEW_LOCATIONS),
        ('{"Bank": ["Teller", "Guard"]}', causes.TOO_FEW_LOCATIONS),
        ('{"name": "Bank", "roles": ["Teller", "Guard"]}', causes.TOO_FEW_LOCATIONS),
        ("Location,Role 1,Role 2", causes.TOO_FEW_LOCATIONS),
        ("Trek: Bridge: Captain\nZoo", causes.UNCLEAR_LOCATION.with_values(text="Trek: Bridge: Captain")),
        (": Teller\nBank\nZoo", causes.ROLE_WITHOUT_LOCATION.with_values(text="Teller")),
        (
            '[{"name": "Bank", "roles": []}, {"name": null, "roles": ["Vet"]}]',
            causes.ROLE_WITHOUT_LOCATION.with_values(text="Vet"),
        ),
        ("Role 1,Role 2\nTeller,Guard\nVet,Kid", causes.UNCLEAR_HEADER.with_values(text="Role 1, Role 2")),
        ("- name: Bank\n  roles: [Teller]\n- name: Zoo\n  roles: [Vet]", causes.IS_YAML),
        ("- {name: Bank, roles: [Teller]}\n- {name: Zoo, roles: [Vet]}", causes.IS_YAML),
        ("Bank:\n  roles:\n    - Teller\nZoo:\n  roles:\n    - Vet", causes.IS_YAML),
        ("name: Town\nlocations:\n  Bank: [Teller]\n  Zoo: [Vet]", causes.IS_YAML),
        ("ru:\n  bank: Банк\n  zoo: Зоопарк", causes.IS_YAML),
        ("Word,By\ncat,A\nowl,B", causes.IS_WORDS),
        ("# castlefall list\ncat\nowl", causes.IS_WORDS),
        ('{"words": ["cat", "owl"]}', causes.IS_WORDS),
    ],
)
def test_refusals_name_the_cause(text, expected):
    assert cause(text, pack=True) == expected
