import pytest

from app.lists.reader import read_list
from app.refusals import Malformed
from tests.lists.helpers import said

PACK = {"Bank": ("Teller", "Night guard"), "Zoo": ("Vet",)}


def read(text):
    pack = read_list(text, pack=True)
    return dict(zip(pack.entries, pack.roles, strict=True)), said(pack)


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
    ],
)
def test_forms_of_the_same_pack(text):
    assert read(text)[0] == PACK


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("Bank,Teller,Night guard\nZoo,Vet,", "starting with “Bank”"),
        ("1\tBank\tTeller\tNight guard\n2\tZoo\tVet", "“1, 2”"),
        ("Town;;\n;;\nLocation;Roles;Notes\nBank;Teller, Night guard;x\nZoo;Vet;y", "“x, y”"),
        ("Location: Roles\nBank: Teller, Night guard\nZoo: Vet", "header"),
        ('{"Bank": ["Teller", "Night guard"], "Zoo": ["Vet"], "Bank": ["Robber"]}', "“Bank”"),
        ('[{"name": "Bank", "staff": ["Teller", "Night guard"], "icon": "x"}, {"Zoo": ["Vet"]}]', "“icon”"),
    ],
)
def test_what_is_assumed_or_left_out_is_noted(text, mention):
    pack, notes = read(text)
    assert pack == PACK
    assert mention in notes


@pytest.mark.parametrize("text", ["Bank\nZoo", "Bank, Zoo", "Location\nBank\nZoo", '{"locations": ["Bank", "Zoo"]}'])
def test_a_pack_without_roles_is_read_and_noted(text):
    pack, notes = read(text)
    assert pack == {"Bank": (), "Zoo": ()}
    assert "No location has roles" in notes


def test_names_with_colons_and_commas():
    pack, _ = read('"Trek: Bridge": "Captain, retired"\n9:15 Train: Guard\nParis, Texas:')
    assert pack == {"Trek: Bridge": ("Captain, retired",), "9:15 Train": ("Guard",), "Paris, Texas": ()}


def test_a_first_line_that_may_be_a_title_is_noted():
    pack, notes = read("My pack\nBank: Teller, Night guard\nZoo: Vet")
    assert pack == {"My pack": (), **PACK}
    assert "If it is a title" in notes


@pytest.mark.parametrize(
    ("text", "location", "mention"),
    [
        ("Bank: Teller,\nGuard\nZoo: Vet", "Guard", "“Guard” was read as one entry"),
        ("Bank: Teller\nGuard, Robber\nZoo: Vet", "Guard, Robber", "“Guard, Robber” was read as one entry"),
        ("Paris, Texas\nZoo\nPier", "Paris, Texas", "“Paris, Texas” was read as one entry"),
        ("## Bank\n- Teller\n## Zoo\n- Vet", "Teller", "“## Bank, ## Zoo”"),
    ],
)
def test_a_line_that_may_be_roles_is_a_location_and_noted(text, location, mention):
    pack, notes = read(text)
    assert pack[location] == ()
    assert mention in notes


def test_a_packs_own_name_is_its_title():
    assert read_list('{"name": " Coast ", "locations": ["Pier", "Dune"]}', pack=True).title == "Coast"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Bank: Teller\nbank: Guard", "two different locations"),
        ('{"Bank": ["Teller", "Guard"]}', "two different locations"),
        ('{"name": "Bank", "roles": ["Teller", "Guard"]}', "two different locations"),
        ("Location,Role 1,Role 2", "two different locations"),
        ("Trek: Bridge: Captain\nZoo", "“Trek: Bridge: Captain”"),
        (": Teller\nBank\nZoo", "has no location"),
        ('[{"name": "Bank", "roles": []}, {"name": null, "roles": ["Vet"]}]', "“Vet” has no location"),
        ("Role 1,Role 2\nTeller,Guard\nVet,Kid", "“Role 1, Role 2”"),
        ("Word,By\ncat,A\nowl,B", "Castlefall"),
        ("# castlefall list\ncat\nowl", "Castlefall"),
        ('{"words": ["cat", "owl"]}', "Castlefall"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Malformed) as refusal:
        read(text)
    assert cause in str(refusal.value.sentence)
