// The chat: the line being typed, the unread mark, and what a screen reader is told.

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

function showUnread() {
  if (document.body.dataset.tab === "chat") lastRead = lastLineNumber();
  one("#unread").hidden = !allLines().some((line) => lineNumber(line) > lastRead && line.matches(".said"));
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
}

if (document.documentElement.matches(".live")) {
  addEventListener("htmx:finally:swap", tellNews);
  if (field) {
    addEventListener("htmx:config:request", onSending);
    addEventListener("htmx:finally:request", onSent);
    addEventListener("htmx:finally:swap", showUnread);
    addEventListener("click", showUnread); // After controls.js has changed the tab.
    addEventListener("pagehide", keep);
    addEventListener("visibilitychange", keep); // A phone may discard a hidden page without any other event.
    restore();
    showUnread();
  }
}
