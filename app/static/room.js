const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const on = (name, handler) => addEventListener(name, handler);
const link = $("#link"), socket = $("#socket"), notice = $("#notice"), urls = link.dataset;

// Following the room: the socket, or long-polls while it is down.

let shown = +$("#pulse").dataset.version, newest = shown;
let socketUp, socketVersion, polling, unsure, gone, silence, endWait;

function cutOff(isCut) {
  unsure = isCut;
  $("#offline").hidden = !isCut || gone;
}

// Whether an update may be swapped in. A partial one must build on the version shown.
function accept(html) {
  const [, version, base, lost] = html.match(/^<div id="pulse" data-version="(\d+)"(?: data-base="(\d+)"|( data-gone))?/) ?? [];
  if (!version) return false;
  if (lost) leave();
  cutOff(false);
  newest = Math.max(newest, version);
  const fits = base ? base == shown : version >= shown;
  if (fits) shown = +version;
  else if (version != shown) setTimeout(() => (version < shown || shown < newest) && poll(), 400);
  return fits;
}

function leave() {
  gone = true;
  if (urls.address) location.replace(urls.address);
}

function expectSocket(wait) {
  clearTimeout(silence);
  silence = setTimeout(() => {
    if (socketUp) cutOff(true);
    connect();
  }, wait);
}

function connect() {
  if (gone) return;
  socketUp = false;
  socket.setAttribute("hx-ws:connect", `${urls.socket}&since=${shown}`);
  htmx.process(socket, true);
  setTimeout(() => socketUp || poll(), unsure ? 0 : 2500);
  expectSocket(26000);
}

async function request(verb, url, source, timeout, event) {
  const answer = { timeout }, headers = socketUp ? { "Castlefall-Socket": 1 } : {};
  await htmx.ajax(verb, url, { source, event, answer, headers, target: link, swap: "none" });
  return answer;
}

async function poll() {
  if (polling || gone) return;
  polling = true;
  let failures = 0;
  do {
    const since = shown;
    // Without `since` the server answers at once.
    const { status, text } = await request("GET", `${urls.poll}&since=${unsure ? "" : since}`, link, unsure ? 8000 : 32000);
    if (status == 403) leave();
    else if (status == 204 || text?.startsWith('<div id="pulse"')) {
      failures = 0;
      if (text.match(/\d+/)?.[0] < since && urls.address) location.reload(); // The server went back to a backup.
    } else if (!socketUp || shown < newest) {
      cutOff(true);
      await new Promise((done) => setTimeout((endWait = done), Math.min(400 * 2 ** failures++, 6000) * (0.5 + Math.random())));
    }
  } while (!gone && (!socketUp || shown < newest));
  polling = false;
}

function wake() {
  all("#card [open]").forEach((secret) => (secret.close ? secret.close() : (secret.open = false)));
  if (document.hidden) return;
  unsure = true;
  endWait?.();
  if (polling) htmx.trigger(link, "htmx:abort");
  connect();
}

// Taps are sent once, and never replayed.

async function send(event) {
  const form = event.target, panel = form.closest("dialog"), line = form.elements.text, typed = line?.value;
  event.preventDefault();
  if (form.busy) return;
  form.busy = true;
  notice.replaceChildren();
  const { status, refused } = await request("POST", form.action.split("?")[0] + location.search, form, 10000, event);
  form.busy = false;
  if (status == 200) {
    if (line) line.value = line.value.replace(typed, "");
    else form.reset();
    if (!form.matches(".stay")) panel?.close();
    if (socketUp && socketVersion < newest) expectSocket(3000);
  } else {
    if (!refused) notice.innerHTML = '<p class="error" role="alert" data-error="No answer">The server did not answer that tap. Check, then try again.</p>';
    fade();
  }
}

function fade() {
  const message = notice.firstChild;
  setTimeout(() => message?.remove(), 7000);
}

// The screen: panels, private marks and the timer.

const me = new URL(urls.poll, location).searchParams.get("as"), marksKey = `marks ${location.pathname} ${me}`;
const MARKABLE = ".words input, .seats input, #mute";
const markOf = (box) => box.id || `${round} ${box.closest("li")?.dataset.player} ${box.parentNode.dataset.word}`;
const ledger = $("#ledger")?.textContent;
let marks = [], round, audio, counting;

function openPanel(panel) {
  all("dialog[open]").forEach((other) => other.close());
  for (const part of panel.querySelectorAll("form, details")) part.reset ? part.reset() : (part.open = false);
  panel.show();
  refresh();
}

function refresh() {
  const current = $("[data-round]")?.dataset.round;
  if (round && round != current) $("#deal")?.close(); // Its buttons would now end someone's fresh deal.
  round = current;
  if (ledger != $("#ledger")?.textContent) location.reload();
  for (const box of all(MARKABLE)) box.checked = marks.includes(markOf(box));
  for (const box of all("input[name=player]")) if (box.value == me) box[box.type == "radio" ? "disabled" : "checked"] = true;
  all("#chat p").slice(0, -100).forEach((line) => line.remove());
  tick();
}

function tick() {
  const timer = $(".timer"), bar = $("progress");
  if (!timer || "paused" in timer.dataset) return (counting = false);
  // Counted from arrival, so the phone's clock may be wrong. An update removes `ends`.
  const left = Math.max(0, ((timer.dataset.ends ??= Date.now() + bar.value * 1000) - Date.now()) / 1000);
  const seconds = Math.ceil(left);
  bar.value = left;
  timer.dataset.remaining = seconds;
  $(".timer b").textContent = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, 0)}`;
  if (counting && !left && !$("#mute:checked") && audio) {
    navigator.vibrate?.([300, 100, 300]);
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: 660 });
    tone.connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + 0.6);
  }
  counting = left;
}

function click(event) {
  const { target } = event, anchor = target.closest("a"), panel = anchor?.hash && $(`dialog${anchor.hash}`);
  (audio ??= new AudioContext()).resume(); // Sound needs a tap first.
  if (panel || target.matches("dialog, .close")) {
    event.preventDefault();
    panel ? openPanel(panel) : target.closest("dialog").close();
  } else if (target.id == "send-link") {
    const field = $("#share-link");
    field.select();
    if (navigator.share) navigator.share({ url: field.value }).catch(() => {});
    else if (document.execCommand("copy")) target.textContent = "Copied";
  }
}

const keepAwake = () => navigator.wakeLock?.request().catch(() => {});

if (window.htmx && window.HTMLDialogElement && "submitter" in SubmitEvent.prototype) {
  document.documentElement.className = "live";
  htmx.config.morphIgnore.push("open");
  htmx.config.ws = { reconnectMaxDelay: 10000, pauseOnBackground: false, reconnectCodes: [1000, 1001, 1005, 1006, 1008, 1011, 1012, 1013, 1014] };

  on("htmx:ws:before:message:incoming", (event) => {
    const html = event.detail.message.data;
    socketUp = true;
    socketVersion = +html.match(/\d+/);
    expectSocket(26000);
    if (!accept(html)) event.preventDefault();
  });
  on("htmx:ws:close", ({ detail }) => {
    socketUp = false;
    if (detail.code) poll();
  });
  on("htmx:config:request", ({ detail: { ctx } }) => (ctx.request.timeout = ctx.answer.timeout));
  on("htmx:after:request", (event) => {
    const { answer, response: { status }, text, sourceElement } = event.detail.ctx;
    const refused = sourceElement != link && text.startsWith('<div id="notice"');
    Object.assign(answer, { status, text, refused });
    if (!refused && !accept(text)) event.preventDefault(); // Such as a proxy's error page.
  });
  on("htmx:finally:swap", refresh);
  on("visibilitychange", () => (wake(), keepAwake()));
  on("online", wake);
  on("offline", () => cutOff(true));
  on("click", click);
  on("keydown", ({ key }) => key == "Escape" && $("dialog[open]")?.close());
  on("focusin", ({ target }) => target.closest("dialog") || $("dialog[open]")?.close());
  on("change", () => {
    marks = all(MARKABLE).filter((box) => box.checked).map(markOf);
    try { localStorage[marksKey] = marks.join("\n"); } catch {}
  });
  try { marks = localStorage[marksKey].split("\n"); } catch {}

  if (urls.address) {
    on("submit", send);
    $("dialog:target")?.show();
    history.replaceState(null, "", urls.address);
  }
  setInterval(tick, 250);
  refresh();
  fade();
  keepAwake();
  connect();
}
