// What stays on this phone: tabs, the open panel, the card's cover, crossed-off words and unread chat.

const LOOK_MS = 6000;
const PEEK_MS = 3000;
const HOLD_MS = 450;
const NOTICE_MS = 7000;
const LINES_KEPT = 100;
const MARKABLE = "[data-word] input, [data-player] input";

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const panelHolder = one("#panel");
const currentRound = () => one("[data-round]")?.dataset ?? {};

// The guard against taps that were meant for something else. It is an animation, so that it needs no scripts.

const GUARDS = ["guarded", "settling"];

function guard(elements) {
  for (const element of elements)
    element.animate({ pointerEvents: ["none", "none"] }, { id: "guarded", duration: 500 });
}

// Safari 15 cannot animate pointer-events, and a keyboard or a screen reader pays it no heed.
function dropGuardedTap(event) {
  const guards = document.getAnimations().filter((each) => GUARDS.includes(each.animationName ?? each.id));
  if (!guards.some(({ effect }) => effect.target.contains(event.target))) return;
  event.preventDefault();
  event.stopPropagation();
}

// Tabs

function showTab(name) {
  closePanel();
  document.body.dataset.tab = name;
  for (const tab of all("[data-opens]")) tab.setAttribute("aria-current", tab.dataset.opens === name);
  if (name === "chat") one("#unread").hidden = true;
}

// Panels. An open one has an entry in the history, so that Back closes it.

let opener;

function onPanelOpened() {
  if (!history.state?.panel) history.pushState({ panel: true }, "");
  one(".panel").focus();
  for (const tile of all(".with-marks [data-entry]")) {
    tile.classList.toggle("crossed", marks.includes(markOf("word", tile.dataset.entry)));
  }
  if (one(".look")) clearTimeout(coverTimer); // The last player's time is not this one's.
  if (one(".look .card[open]")) coverSoon();
}

function removePanel() {
  if (!panelHolder.firstChild) return;
  panelHolder.replaceChildren();
  opener?.focus({ preventScroll: true });
  guard(all(".stage, .side")); // The second half of a double tap must not land on what was underneath.
}

function closePanel() {
  if (!panelHolder.firstChild) return;
  removePanel();
  if (history.state?.panel) history.back();
}

function closePanelIfOutdated() {
  const { forRound, forPhases } = one(".panel")?.dataset ?? {};
  const { round, phase } = currentRound();
  if (round && ((forRound && forRound !== round) || (forPhases && !forPhases.includes(phase)))) closePanel();
}

// The card, and marks that show only while someone is looking.

let coverTimer;
let peekTimer;

function cover() {
  for (const card of all(".card[open]")) card.open = false;
  if (one(".look.again")) closePanel();
}

function coverSoon() {
  clearTimeout(coverTimer);
  coverTimer = setTimeout(cover, LOOK_MS);
}

function peek(milliseconds) {
  clearTimeout(peekTimer);
  one("#board")?.classList.add("peeking");
  peekTimer = setTimeout(() => one("#board")?.classList.remove("peeking"), milliseconds);
}

function onToggle({ target }) {
  if (!target.matches(".card")) return;
  if (target.open) coverSoon();
  peek(target.open ? LOOK_MS : 0);
}

function coverEverything() {
  cover();
  peek(0);
  if (one(".look")) closePanel();
}

const marksKey = () => `marks ${location.pathname} ${new URLSearchParams(location.search).get("as")}`;
const markOf = (kind, text) => `${currentRound().round} ${kind} ${text}`;
let marks = [];

function markOfBox(box) {
  const { word, player } = box.closest("[data-word], [data-player]").dataset;
  return word === undefined ? markOf("player", player) : markOf("word", word);
}

function saveMarks() {
  try {
    localStorage.setItem(marksKey(), JSON.stringify(marks));
  } catch {} // Without storage, marks last until the page is closed.
}

function loadMarks() {
  try {
    marks = JSON.parse(localStorage.getItem(marksKey())) ?? [];
  } catch {}
}

function showMarks() {
  for (const box of all(MARKABLE)) box.checked = marks.length > 0 && marks.includes(markOfBox(box));
}

function onChange({ target }) {
  if (!target.matches(MARKABLE)) return;
  marks = all(MARKABLE)
    .filter((box) => box.checked)
    .map(markOfBox);
  saveMarks();
  peek(PEEK_MS);
}

// Holding a picture enlarges it.

let holdTimer;

function startHold({ target }) {
  const tile = target.closest(".pictures [data-word]");
  const address = one("[data-enlarge]")?.dataset.enlarge;
  if (!tile || !address) return;
  holdTimer = setTimeout(() => {
    tile.animate({ pointerEvents: ["none", "none"] }, 1000); // Letting go is then no tap.
    htmx.ajax("GET", `${address}&entry=${encodeURIComponent(tile.dataset.word)}`, { source: tile });
  }, HOLD_MS);
}

// News. A screen reader hears each event once: its announcement, or failing that the dock's new prompt.

const promptText = () => one("[data-prompt] h2")?.textContent.trim();
const lineNumber = (line) => Number(line?.id.slice(1) ?? 0);
let lastLine = lineNumber(one("#chat p:last-child"));
let lastPrompt = promptText();

function tellNews() {
  const lines = all("#chat p");
  const fresh = lines.filter((line) => lineNumber(line) > lastLine);
  const news = fresh.length ? fresh.map((line) => line.textContent) : promptText() === lastPrompt ? [] : [promptText()];
  if (news.length) one("#spoken").textContent = news.join(" ");
  const unread = one("#unread");
  if (unread && document.body.dataset.tab !== "chat" && fresh.some((line) => line.matches(".said"))) {
    unread.hidden = false;
  }
  for (const line of lines.slice(0, -LINES_KEPT)) line.remove();
  lastLine = lineNumber(lines[lines.length - 1]);
  lastPrompt = promptText();
}

// A deal, a reveal and a result are each brought into sight.
const scene = () => `${currentRound().round} ${one("#board [data-ending]")?.dataset.ending} ${!one(".champions")}`;
let lastScene = scene();

function afterSwap({ detail: { ctx } }) {
  if (ctx.text.includes('<div id="panel" hx-swap-oob')) onPanelOpened();
  else closePanelIfOutdated();
  if (scene() !== lastScene) {
    lastScene = scene();
    guard(all(".stage"));
    requestAnimationFrame(() => one(".stage").scrollTo(0, 0));
    if (document.body.matches(".room") && document.activeElement?.form?.id !== "say") showPlay();
  }
  showMarks();
  tellNews();
}

function showPlay() {
  if (document.body.dataset.tab !== "play" && !one(".panel")) showTab("play");
}

// Taps are sent once, and never replayed.

function beforeRequest({ detail: { ctx } }) {
  if (ctx.sourceElement.id === "poll") return;
  one("#notice").replaceChildren();
  if (!ctx.sourceElement.closest(".panel")) opener = ctx.sourceElement;
  if (ctx.sourceElement.id === "say") ctx.sourceElement.elements.text.value = ""; // The next line can follow at once.
}

function afterRequest({ detail: { ctx } }) {
  const source = ctx.sourceElement;
  if (source.id === "poll") return;
  if (ctx.wasAnswered && ctx.response.status === 200) {
    if (ctx.request.method === "POST" && source.closest(".panel") && source.isConnected && !ctx.hx.redirect)
      closePanel();
    return;
  }
  if (source.id === "say") {
    source.elements.text.value = `${ctx.request.body.get("text")} ${source.elements.text.value}`.trim();
  }
  if (!ctx.wasAnswered) showNoAnswer();
  fadeNotice();
}

function showNoAnswer() {
  const message = document.createElement("p");
  message.className = "error";
  message.setAttribute("role", "alert");
  message.textContent = message.dataset.error = one("#notice").dataset.noAnswer;
  one("#notice").replaceChildren(message);
}

function fadeNotice() {
  const message = one("#notice p");
  setTimeout(() => message?.remove(), NOTICE_MS);
}

function sendLink(button) {
  const field = one("#share-link");
  field.select();
  if (navigator.share) navigator.share({ url: field.value }).catch(() => {});
  else if (document.execCommand("copy")) button.textContent = button.dataset.copied;
}

function onClick(event) {
  const control = event.target.closest("[data-opens], .close, #send-link");
  if (!control) return;
  event.preventDefault();
  if (control.dataset.opens) showTab(control.dataset.opens);
  else if (control.id === "send-link") sendLink(control);
  else closePanel();
}

function showDatesInLocalTime() {
  const style = { dateStyle: "long", timeStyle: "short" };
  for (const time of all("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  }
}

// The history reloads when a result changes, and browsers restore only the page's own scroll.
function keepScrollOverReloads(stage) {
  const wasReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (wasReloaded) stage.scrollTop = sessionStorage.getItem("scroll");
  addEventListener("pagehide", () => sessionStorage.setItem("scroll", stage.scrollTop));
}

if (document.documentElement.matches(".live")) {
  addEventListener("htmx:config:request", beforeRequest);
  addEventListener("htmx:finally:request", afterRequest);
  addEventListener("htmx:finally:swap", afterSwap);
  addEventListener("click", dropGuardedTap, true);
  addEventListener("click", onClick);
  addEventListener("change", onChange);
  addEventListener("toggle", onToggle, true);
  addEventListener("keydown", ({ key }) => key === "Escape" && closePanel());
  addEventListener("popstate", () => history.state?.panel || removePanel());
  addEventListener("visibilitychange", coverEverything);
  addEventListener("pagehide", () => currentRound().round && saveMarks()); // Under the seat's new name, after a rename.
  addEventListener("pointerdown", startHold);
  for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, () => clearTimeout(holdTimer));
  addEventListener("contextmenu", (event) => event.target.closest(".pictures") && event.preventDefault());
  loadMarks();
  showMarks();
  showDatesInLocalTime();
  fadeNotice();
  all(".side-page .stage").forEach(keepScrollOverReloads);
}
