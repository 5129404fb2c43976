// The chat: the line being typed, the unread mark, its place on the Play tab, and what a screen reader is told.

const LINES_KEPT = 100;

const one = (selector) => document.querySelector(selector);
const field = one("#say input");
const allLines = () => [...document.querySelectorAll("#chat p")];
const lineNumber = (line) => Number(line?.id.slice(1) ?? 0);
const lastLineNumber = () => lineNumber(one("#chat p:last-child"));
const promptText = () => one("[data-prompt] h2")?.textContent.trim();

// The tab keeps these two over a reload.

const STORAGE_KEY = `chat ${location.pathname}`;
let lastRead = lastLineNumber();

function keep() {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ draft: field.value, lastRead }));
  } catch {} // The browser refuses storage.
}

function restore() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
    field.value ||= kept?.draft ?? "";
    lastRead = Math.min(lastRead, kept?.lastRead ?? lastRead);
  } catch {}
}

// The Play tab has the chat's last lines while the table plays by typing, or this player has asked for them.

const round = () => one("[data-round]").dataset.round;
let askedInRound;

function showChat() {
  const { classList, dataset } = document.body;
  const isWriting = field.value !== "" || field.form.contains(document.activeElement);
  const isTyping = Boolean(one("#typing *")) || askedInRound === round() || (isWriting && classList.contains("typing"));
  classList.toggle("typing", isTyping);
  classList.toggle("writing", isWriting);
  if (dataset.tab === "chat" || (dataset.tab === "play" && isTyping && !one(".panel"))) lastRead = lastLineNumber();
  one("#unread").hidden = !allLines().some((line) => lineNumber(line) > lastRead && line.matches("[data-said]"));
}

function startTyping() {
  askedInRound = round();
  one("[data-opens=play]").click(); // It closes any panel, and the click runs showChat.
  field.focus();
}

// A screen reader hears each event once: its announcement, or failing that the dock's new prompt.

let lastTold = lastLineNumber();
let lastPrompt = promptText();

function tellNews() {
  const lines = allLines();
  const fresh = lines.filter((line) => lineNumber(line) > lastTold);
  const news = fresh.length ? fresh.map((line) => line.textContent) : promptText() === lastPrompt ? [] : [promptText()];
  if (news.length) one("#spoken").textContent = news.join(" ");
  for (const line of lines.slice(0, -LINES_KEPT)) line.remove();
  lastTold = lastLineNumber();
  lastPrompt = promptText();
}

// The field is emptied as a line is sent, so that the next can follow at once. A line that fails comes back.

function onSending({ detail: { ctx } }) {
  if (ctx.sourceElement === field.form) field.value = "";
}

function onSent({ detail: { ctx } }) {
  const arrived = ctx.wasAnswered && ctx.response.status === 200;
  if (ctx.sourceElement !== field.form || arrived) return;
  field.value = `${ctx.request.body.get("text")} ${field.value}`.trim();
  showChat();
}

if (document.documentElement.matches(".live")) {
  addEventListener("htmx:finally:swap", tellNews);
  if (field) {
    addEventListener("htmx:config:request", onSending);
    addEventListener("htmx:finally:request", onSent);
    // Not on a change of focus, which comes in the middle of a tap and would move what it is aimed at.
    for (const change of ["htmx:finally:swap", "click", "keyup", "input"]) addEventListener(change, showChat);
    one("#start-typing").addEventListener("click", startTyping);
    one("#say button").addEventListener("mousedown", (event) => event.preventDefault()); // The keyboard stays open.
    addEventListener("pagehide", keep);
    addEventListener("visibilitychange", keep); // A phone may discard a hidden page without any other event.
    restore();
    showChat();
  }
}
