"""The least that a page can do for each wait: ask for a name, show 18 words, and replace them from a socket."""

import random

from flask import Flask, redirect
from flask_sock import Sock

HEAD = '<!doctype html><meta name="viewport" content="width=device-width">'
FOLLOW = """<script>
  new WebSocket("socket").onmessage = ({ data }) => (document.querySelector("main").innerHTML = data);
</script>"""

app = Flask(__name__)
sockets = set()


def words():
    return "".join(f'<p data-word="word{number}">word{number}</p>' for number in random.sample(range(9999), 18))


@app.get("/healthz")
@app.get("/r/<room>")
def name_form(room=""):
    return f'{HEAD}<form method="post" action="/r/{room}/join">Name <input name="name" autofocus></form>'


@app.post("/r/<room>/join")
def join(room):
    return redirect(f"/r/{room}/words", 303)


@app.get("/r/<room>/words")
def page(room):
    return f"{HEAD}<main>{words()}</main>{FOLLOW}"


@app.post("/r/<room>/start")
def deal(room):
    for ws in list(sockets):
        ws.send(words())
    return redirect(f"/r/{room}/words", 303)


@Sock(app).route("/r/<room>/socket")
def socket(ws, room):
    sockets.add(ws)
    try:
        ws.receive()
    finally:
        sockets.discard(ws)
