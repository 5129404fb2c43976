// Crossed-off words, and marks on players. They stay on this phone, apart for each seat, and last for one round.

const PEEK_MS = 3000;

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const round = () => one(".look")?.dataset.forRound ?? one("[data-round]")?.dataset.round;
const markOf = (kind, subject) => `${round()} ${kind} ${subject}`;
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

function replaceMark(old, mark) {
  const others = load().filter((each) => each !== old && each.startsWith(`${round()} `));
  save(mark ? [...others, mark] : others);
  peek();
}

// Words

const crossOf = (box) => markOf("word", box.parentNode.dataset.word);

function showCrosses() {
  const marks = load();
  for (const box of all("[data-word] input")) box.checked = marks.length > 0 && marks.includes(crossOf(box));
  for (const tile of all(".with-marks [data-entry]")) {
    tile.classList.toggle("crossed", marks.includes(markOf("word", tile.dataset.entry)));
  }
}

function onChange({ target }) {
  if (target.matches("[data-word] input")) replaceMark(crossOf(target), target.checked && crossOf(target));
}

// Players. The legend under their names lists the kinds of mark, in the order that taps go through them.

const legend = () => all(".marks p [data-mark]");
const isCovered = (player) => player.matches(".stage .discreet *") && !document.body.matches(".peeking");

function meaningOf(player, marks) {
  return legend().find(({ dataset }) => marks.includes(markOf(dataset.mark, player.dataset.card)));
}

function showPlayerMarks() {
  const marks = load();
  for (const player of all("[data-card]")) {
    const meaning = isCovered(player) ? undefined : meaningOf(player, marks);
    if (meaning) {
      player.dataset.mark = meaning.dataset.mark;
      player.title = meaning.textContent;
    } else {
      player.removeAttribute("data-mark");
      player.removeAttribute("title");
    }
  }
}

function onClick({ target }) {
  const player = target.closest(".marks button");
  if (!player) return;
  const meaning = meaningOf(player, load());
  const next = legend()[legend().indexOf(meaning) + 1];
  const asMark = (each) => each && markOf(each.dataset.mark, player.dataset.card);
  if (meaning && isCovered(player))
    peek(); // A mark is never changed unseen.
  else replaceMark(asMark(meaning), asMark(next));
}

// Discreet marks show only while their owner looks at the card, or marks more.

let peekTimer;

function showPeeking() {
  document.body.classList.toggle("peeking", Boolean(peekTimer || one(".card[open]")));
  showPlayerMarks();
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

if (document.documentElement.matches(".live")) {
  addEventListener("htmx:finally:swap", showCrosses);
  addEventListener("htmx:finally:swap", showPeeking);
  addEventListener("change", onChange);
  addEventListener("click", onClick);
  addEventListener("toggle", ({ target }) => target.matches(".card") && endPeek(), true);
  addEventListener("visibilitychange", endPeek);
  showCrosses();
  showPlayerMarks();
}
