"""What the behaviour tests do at a table, and the little markup that they read beyond the hooks."""

import csv
import html
import io
import re
from collections import Counter
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from app.testing import Phone, Refused, View

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu", *(f"P{n}" for n in range(12)))
THREE, FOUR, FIVE, SIX, EIGHT = (NAMES[:count] for count in (3, 4, 5, 6, 8))
HTMX = {"HX-Request": "true"}
SPYFALL_SECONDS = 15 * 60


def stranger(table, name="Zed", room=None):
    """A phone that has not joined."""
    return Phone(table.app.test_client(), room or table.room, name)


def join(table, name, room=None, client=None):
    """Take a seat in another room, or on a client that already has one."""
    phone = Phone(client or table.app.test_client(), room or table.room, name)
    phone.act("join", name=name)
    return phone


def send(phone, action, headers, /, **fields):
    """POST to the room "test" with headers."""
    return phone.client.post(f"/r/test/{action}", query_string={"as": phone.name}, data=fields, headers=headers)


def destination(response):
    """The path and query of a redirect."""
    assert response.status_code == 303
    address = urlsplit(response.location)
    return unquote(address.path), {name: value for name, [value] in parse_qs(address.query).items()}


def public(phone):
    return phone.get("/poll", view="table").text


def hooks(page):
    """A view of just the tags that carry hooks, which is several times quicker to parse."""
    return View("".join(re.findall(r"<[^<>]* data-[^<>]*>", page)))


def refused(phone, action, status=409, /, **fields):
    """Assert that the action is refused with a sentence and changes nothing. Returns the sentence."""
    phone.get("/poll")  # Any request clears the away mark, so get that over with.
    before = public(phone)
    with pytest.raises(Refused) as refusal:
        phone.act(action, **fields)
    [sentence] = refusal.value.args
    assert refusal.value.status == status, sentence
    assert sentence
    assert public(phone) == before
    return sentence


def log(table):
    """The chat lines and announcements, oldest first."""
    return table.view().messages


def announced(table, phone, action, /, **fields):
    """Act, and return what the room was told."""
    known = len(log(table))
    phone.act(action, **fields)
    return " ".join(log(table)[known:])


def score_rows(view):
    """The cells of a page's first score table: {name: (rank, wins, points)}, and in history the rounds played.

    A game without a column counts as 0.
    """
    table = re.search(r'<table class="scores.*?</table>', view.html, re.DOTALL)
    rows = [re.split(r"<td[^>]*>", row)[1:] for row in re.split(r"<tr[^>]*>", table[0] if table else "")]
    cells = [[View(cell).text for cell in row] for row in rows if row]
    for position, title in enumerate(("Castlefall", "Spyfall"), 2):
        if title not in score_columns(view):
            cells = [[*row[:position], "0", *row[position:]] for row in cells]
    return {name: (int(rank), *map(int, scores)) for rank, name, *scores in cells}


def score_columns(view):
    """The games that a page's first score table has a column for."""
    return re.findall(r"<th[^>]*>(Castlefall|Spyfall)</th>", view.html.partition("</table>")[0])


def prompt(view):
    """What a page says that the table is waiting for, with its buttons."""
    [found] = re.findall(r"data-prompt[^>]*>(.*?)</section>", view.html, re.DOTALL)
    return View(found)


def named_deal(view):
    """The game that a page names as the next deal, the titles of its lists, and its size if that is given."""
    [(game, text)] = re.findall(r'data-next="(\w+)">(.*?)</span>', view.html, re.DOTALL)
    sizes = re.findall(r"\d+", re.sub("<bdi.*?</bdi>", "", text))
    return game, mentioned(View(text))[1:], int(sizes[0]) if sizes else None


def card_back(view):
    """What a covered card shows."""
    return View(re.search(r'<summary class="card-back.*?</summary>', view.html, re.DOTALL)[0])


def mentioned(view):
    """The names and words that were filled into its sentences, in order."""
    return [html.unescape(text) for text in re.findall(r"<bdi[^>]*>([^<]*)</bdi>", view.html)]


def numbers(view):
    return [int(number) for number in re.findall(r"\d+", view.text)]


def champions(view):
    """For each game that was scored in each match that a page shows as over, its winners."""
    return [mentioned(View(line)) for line in re.findall(r'<p class="winners".*?</p>', view.html, re.DOTALL)]


def said(page):
    """The speaker and the text of each chat line."""
    lines = re.findall(r'data-said="([^"]*)"><b>.*?</b>(.*?)</(?:p|li)>', page)
    return [(html.unescape(name), View(text).text) for name, text in lines]


def votes(page):
    """The voter and the choice of each vote in a closed ballot."""
    found = re.findall(r'data-voted="([^"]*)" data-choice="(\w+)"', page)
    return [(html.unescape(name), choice) for name, choice in found]


def events(page):
    """Each line of a story."""
    [story] = re.findall(r'<ol class="story">(.*?)</ol>', page, re.DOTALL)
    return [View(line) for line in re.findall(r"<li.*?</li>", story, re.DOTALL)]


def partners(page):
    found = re.findall(r'data-partner="([^"]*)" data-together="(\d+)"', page)
    return {html.unescape(name): int(together) for name, together in found}


def record(phone, name, game):
    """One game's part of a record: the rounds played, then (successes, attempts) or None for wins and for each feat."""
    part = re.search(rf'class="sheet record {game}".*?</ul>', phone.get("/record", name=name).text, re.DOTALL)
    if part is None:
        return None
    [played], *rates = (numbers(View(row)) for row in re.findall(r'<li class="rate">.*?</li>', part[0], re.DOTALL))
    return played, *(tuple(rate[:2]) or None for rate in rates)


def regions(update):
    """An update's fragments, by the id of the element that each fills."""
    pieces = re.split(r'<div id="(\w+)"(?=[^>]* hx-swap-oob)', update)
    return dict(zip(pieces[1::2], pieces[2::2], strict=True))


def saved_rounds(phone):
    """The rows of the CSV."""
    return list(csv.DictReader(io.StringIO(phone.get("/history.csv").data.decode("utf-8-sig"))))


def added_up(rows, column):
    totals = Counter()
    for row in rows:
        totals[row["player"]] += int(row[column])
    return scored(totals)


def forms(view, action):
    """The address and hidden fields of each of a page's forms for an action, once for each of its named buttons."""
    found = []
    for address, inside in re.findall(r'<form[^>]*\saction="([^"]*)"(.*?)</form>', view.html, re.DOTALL):
        if urlsplit(address).path.endswith(f"/{action}"):
            fields = {}
            for name, value in re.findall(r'type="hidden"\s+name="([^"]*)"\s+value="([^"]*)"', inside):
                fields.setdefault(name, []).append(html.unescape(value))
            buttons = re.findall(r'<button[^>]*\sname="([^"]*)" value="([^"]*)"', inside)
            choices = [{name: [html.unescape(value)]} for name, value in buttons] or [{}]
            found += [(html.unescape(address), fields | choice) for choice in choices]
    return found


def submit(client, form, /, **typed):
    """Send one of `forms` as a browser without scripts would. Returns the page that it leads to."""
    address, hidden = form
    return View(client.post(address, data=hidden | typed, follow_redirects=True).text)


def panel_links(view, panel):
    return [link for link in links(view.html) if urlsplit(link).path.endswith(f"/panel/{panel}")]


def open_panel(client, view, panel):
    """Follow a page's first link to a panel."""
    response = client.get(panel_links(view, panel)[0], follow_redirects=True)
    assert response.status_code == 200
    return View(response.text)


def choices(view, field):
    """The values that a page's radio buttons, checkboxes or buttons offer for a field."""
    return [
        html.unescape(value) for value in re.findall(rf'(?<!"hidden")\sname="{field}"\s+value="([^"]*)"', view.html)
    ]


def links(page):
    return [html.unescape(link) for link in re.findall(r'\b(?:href|src|action|data-socket|data-poll)="([^"]*)"', page)]


def practice_steps(page):
    return [html.unescape(link) for link in re.findall(r'data-practice\s+href="([^"]*)"', page)]


def practice_pages(client, address):
    """The response at an address, and at every one that its choices lead to."""
    found = {address: client.get(address)}
    for step in practice_steps(found[address].text):
        found |= practice_pages(client, step)
    return found


def wait(table, seconds, *talking):
    """Let time pass while only some phones are heard from."""
    for step in [30] * (seconds // 30) + [seconds % 30]:
        table.clock.advance(step)
        for name in talking:
            table[name].get("/poll")


def scored(scores):
    return {name: score for name, score in scores.items() if score}


def upload(content, name="list.txt"):
    return io.BytesIO(content), name


def add_list(phone, entries, game="castlefall", **fields):
    """Paste one entry a line, and return the new list's id."""
    known = set(hooks(phone.get("/lists").text).lists)
    phone.act("lists", game=game, text="\n".join(entries), **fields)
    [added] = set(hooks(phone.get("/lists").text).lists) - known
    return added


def made_up_words(count):
    return [f"word{chr(97 + number // 26)}{chr(97 + number % 26)}" for number in range(count)]


class Teams:
    """Deals Castlefall, and looks at every card. `ours` is Ann's team, with Ann first."""

    def __init__(self, table, **fields):
        table["Ann"].act("start", game="castlefall", **fields)
        views = {phone.name: hooks(phone.get("/poll").text) for phone in table}
        self.cards = {name: view.secret for name, view in views.items()}
        self.sample = views["Ann"].words
        self.our_word = self.cards["Ann"]
        [self.their_word] = set(self.cards.values()) - {self.our_word}
        self.ours = [name for name, word in self.cards.items() if word == self.our_word]
        self.theirs = [name for name, word in self.cards.items() if word == self.their_word]
        self.unheld = [word for word in self.sample if word not in self.cards.values()]


def win(table):
    """Play a round of Castlefall that Ann's team wins."""
    teams = Teams(table)
    table["Ann"].act("winner", word=teams.our_word)
    return teams


class Cast:
    """Deals Spyfall, and looks at every card. `spy` and `innocents` are phones."""

    def __init__(self, table, dealer="Ann", **fields):
        table[dealer].act("start", game="spyfall", **fields)
        self.views = {phone.name: hooks(phone.get("/poll").text) for phone in table}
        [self.spy] = [phone for phone in table if self.views[phone.name].spy]
        self.innocents = [phone for phone in table if phone is not self.spy]
        [self.location] = {self.views[phone.name].secret for phone in self.innocents}
        self.elsewhere = next(place for place in self.views[dealer].words if place != self.location)
        self.roles = [self.views[phone.name].role for phone in self.innocents]


def accuse_and_vote(table, accuser, accused, choice):
    """Everyone else votes the same way until the vote closes."""
    accuser.act("accuse", player=accused.name)
    for phone in table:
        if phone not in (accuser, accused) and (view := hooks(public(phone))).phase == "voting":
            assert phone.post("vote", round=view.round, ballot=view.ballot, choice=choice).status_code == 303


def pass_round_the_circle(table, phone):
    """One phone passes for everyone. Returns whose turns they were."""
    turns = []
    while (view := hooks(public(phone))).phase == "final":
        assert view.turn not in turns
        turns.append(view.turn)
        assert phone.post("pass", round=view.round, player=view.turn).status_code == 303
    assert view.phase == "over"
    return turns
