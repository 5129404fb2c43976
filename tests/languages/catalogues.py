"""What there is to translate. Run as a module, it brings every language's .po files up to date, or starts a new one."""

import sys
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import app
from app.languages import ENGLISH, FOLDER, language_names, po_file
from app.lists import headings
from app.lists.catalogue import SHIPPED, shipped

TRANSLATED_LISTS = ("everyday", "children", *(each.id for each in shipped().values() if each.words.roles))
DOMAINS = ("messages", "headings", *TRANSLATED_LISTS)
SOURCES = [("**.py", "python"), ("templates/**.html", "jinja2")]
KEYWORDS = {"_": None, "gettext": None, "ngettext": (1, 2)}


def sentences():
    catalogue = Catalog()
    options = {"templates/**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}}
    found = extract_from_dir(Path(app.__file__).parent, SOURCES, options, KEYWORDS, ["Translators:"], None, True)
    for file, _line, text, comments, _context in found:
        catalogue.add(text, locations=[(file, None)], auto_comments=comments)
    for each in shipped().values():
        catalogue.add(each.title, context="list title")
    return catalogue


def entries(list_id):
    lines = (SHIPPED / "senses.txt").read_text(encoding="utf-8").splitlines()
    senses = {word.lower(): sense for word, _, sense in (line.partition(": ") for line in lines)}
    catalogue, words = Catalog(), shipped()[list_id].words
    for position, entry in enumerate(words.entries):
        catalogue.add(entry, auto_comments=[senses[entry.lower()]] if entry.lower() in senses else [])
        for role in words.roles[position] if words.roles else ():
            catalogue.add(role, auto_comments=[f"A role at: {entry}"])
    return catalogue


def list_headings():
    catalogue = Catalog()
    for names in (headings.WORDS, headings.LOCATIONS, headings.ROLES, headings.TOTALS):
        catalogue.add(names, auto_comments=["What people write over such a column, with plain commas between."])
    return catalogue


def wanted(domain):
    if domain == "messages":
        return sentences()
    return list_headings() if domain == "headings" else entries(domain)


def translated(language, domain):
    with po_file(language, domain).open("rb") as file:
        return read_po(file)


def update(language, domain, template):
    path = po_file(language, domain)
    catalogue = translated(language, domain) if path.exists() else Catalog(Locale.parse(language, sep="-"))
    catalogue.update(template, no_fuzzy_matching=True)
    headers = {
        "Language": language.replace("-", "_"),
        "Plural-Forms": catalogue.plural_forms,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": "8bit",
    }
    comment = catalogue.header_comment + "\n" if path.exists() else ""
    with path.open("wb") as file:  # Babel's own header is full of placeholders and dates.
        file.write(f'{comment}msgid ""\nmsgstr ""\n'.encode())
        file.write("".join(f'"{name}: {value}\\n"\n' for name, value in headers.items()).encode() + b"\n")
        write_po(file, catalogue, width=120, omit_header=True, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    for tag in sys.argv[1:]:
        name = FOLDER / tag.replace("-", "_") / "name.txt"
        if not name.exists():
            name.parent.mkdir()
            name.write_text(Locale.parse(tag, sep="-").display_name + "\n", encoding="utf-8")
    for domain in DOMAINS:
        template = wanted(domain)
        for language in sys.argv[1:] or language_names().keys() - {ENGLISH}:
            update(language, domain, template)
