// Crossed-off words and players. They stay on this phone, apart for each seat.

const PEEK_MS = 3000;
const MARKABLE = "[data-word] input, [data-player] input";

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const round = () => one(".look")?.dataset.forRound ?? one("[data-round]")?.dataset.round;
const markOf = (kind, text) => `${round()} ${kind} ${text}`;
const roomPath = one("#address i").dataset.page.split("?")[0];
const withoutStorage = new Map();

// A shared phone's page names no seat, and each look names its own.
const storageKey = () => `marks ${roomPath} ${one("[data-marks-of]")?.dataset.marksOf}`;

function load() {
  try {
    return withoutStorage.get(storageKey()) ?? JSON.parse(localStorage.getItem(storageKey())) ?? [];
  } catch {
    return [];
  }
}

function save(marks) {
  try {
    localStorage.setItem(storageKey(), JSON.stringify(marks));
  } catch {
    withoutStorage.set(storageKey(), marks); // They then last until the page is closed.
  }
}

function markOfBox(box) {
  const { word, player } = box.closest("[data-word], [data-player]").dataset;
  return word === undefined ? markOf("player", player) : markOf("word", word);
}

function showMarks() {
  const marks = load();
  for (const box of all(MARKABLE)) box.checked = marks.length > 0 && marks.includes(markOfBox(box));
  for (const tile of all(".with-marks [data-entry]")) {
    tile.classList.toggle("crossed", marks.includes(markOf("word", tile.dataset.entry)));
  }
}

// Crossed-off locations show only while their owner looks at the card, or crosses off more.

let peekTimer;

function showPeeking() {
  document.body.classList.toggle("peeking", Boolean(peekTimer || one(".card[open]")));
}

function endPeek() {
  clearTimeout(peekTimer);
  peekTimer = undefined;
  showPeeking();
}

function peek() {
  clearTimeout(peekTimer);
  peekTimer = setTimeout(endPeek, PEEK_MS);
  showPeeking();
}

function onChange({ target }) {
  if (!target.matches(MARKABLE)) return;
  save(
    all(MARKABLE)
      .filter((box) => box.checked)
      .map(markOfBox),
  );
  peek();
}

if (document.documentElement.matches(".live")) {
  addEventListener("htmx:finally:swap", showMarks);
  addEventListener("htmx:finally:swap", showPeeking);
  addEventListener("change", onChange);
  addEventListener("toggle", ({ target }) => target.matches(".card") && endPeek(), true);
  addEventListener("visibilitychange", endPeek);
  showMarks();
}
