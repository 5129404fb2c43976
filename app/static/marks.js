// Crossed-off words and players. They stay on this phone, apart for each seat.

const CARD_MS = 6000;
const PEEK_MS = 3000;
const MARKABLE = "[data-word] input, [data-player] input";

const all = (selector) => [...document.querySelectorAll(selector)];
const markOf = (kind, text) => `${document.querySelector("[data-round]")?.dataset.round} ${kind} ${text}`;
const withoutStorage = new Map();

// A shared phone's page names no seat, and each look names its own.
const storageKey = () => `marks ${location.pathname.split("/panel/")[0]} ${all("[data-marks-of]")[0]?.dataset.marksOf}`;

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

function peek(milliseconds) {
  clearTimeout(peekTimer);
  document.body.classList.add("peeking");
  peekTimer = setTimeout(() => document.body.classList.remove("peeking"), milliseconds);
}

function onChange({ target }) {
  if (!target.matches(MARKABLE)) return;
  save(
    all(MARKABLE)
      .filter((box) => box.checked)
      .map(markOfBox),
  );
  peek(PEEK_MS);
}

if (document.documentElement.matches(".live")) {
  addEventListener("htmx:finally:swap", showMarks);
  addEventListener("change", onChange);
  addEventListener("toggle", ({ target }) => target.matches(".card") && peek(target.open ? CARD_MS : 0), true);
  addEventListener("visibilitychange", () => peek(0));
  showMarks();
}
