// Follows the room: by the socket, or by long-polls while that is down. It lets only fitting updates into the page.

const SILENCE_MS = 26000; // The server sends something every 20 s.
const SOCKET_HEAD_START_MS = 2500;
const UPDATE = /^<div id="version" data-version="(?<version>\d+)"(?: data-base="(?<base>\d+)"|(?<gone> data-gone))?/;
const OUR_FRAGMENT = /^<div id="(notice|panel)" hx-swap-oob/;

const socket = document.getElementById("socket");
const poller = document.getElementById("poll");
const address = () => document.querySelector("#address i").dataset;
const position = () => `&release=${socket.dataset.release}&since=${shownVersion}`;
const reloadOn = address().reloadOn;

let shownVersion = Number(document.getElementById("version").dataset.version);
let newestVersion = shownVersion;
let socketVersion = 0;
let socketIsUp = false;
let isPolling = false;
let mayHaveMissedUpdates = false;
let seatIsGone = false;
let silenceTimer;
let stopWaiting;

function showCutOff(isCutOff) {
  mayHaveMissedUpdates = isCutOff;
  document.getElementById("offline").hidden = !isCutOff || seatIsGone;
}

function leaveSeat() {
  if (document.querySelector('.htmx-request[action*="/leave"]')) return; // Its answer says where to go.
  seatIsGone = true;
  location.replace(address().page);
}

// Whether an update may be swapped in. A partial one must build on the version shown.
function acceptUpdate(html) {
  const found = html.match(UPDATE)?.groups;
  if (!found) return false;
  if (found.gone) leaveSeat();
  showCutOff(false);
  const version = Number(found.version);
  newestVersion = Math.max(newestVersion, version);
  const fits = found.base ? Number(found.base) === shownVersion : version >= shownVersion;
  if (fits) shownVersion = version;
  else if (version !== shownVersion) setTimeout(catchUp, 400, version);
  return fits;
}

function catchUp(heardVersion) {
  if (heardVersion < shownVersion || shownVersion < newestVersion) poll();
}

function expectSocketWithin(milliseconds) {
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(() => {
    if (socketIsUp) showCutOff(true);
    connect();
  }, milliseconds);
}

function connect() {
  if (seatIsGone) return;
  socketIsUp = false;
  socket.setAttribute("hx-ws:connect", address().socket + position());
  htmx.process(socket, true);
  setTimeout(() => socketIsUp || poll(), mayHaveMissedUpdates ? 0 : SOCKET_HEAD_START_MS);
  expectSocketWithin(SILENCE_MS);
}

// With `at_once` the server does not wait for news, so its answer shows that it can be reached.
async function pollOnce(atOnce) {
  const answer = {};
  poller.setAttribute("hx-config", `timeout:${atOnce ? 8000 : 32000}`);
  await htmx.ajax("GET", address().poll + position() + (atOnce ? "&at_once" : ""), { source: poller, answer });
  return answer;
}

function backOff(failures) {
  return new Promise((resolve) => {
    stopWaiting = resolve;
    setTimeout(resolve, Math.min(400 * 2 ** failures, 6000) * (0.5 + Math.random()));
  });
}

function needsPolling() {
  return !seatIsGone && (!socketIsUp || shownVersion < newestVersion);
}

async function poll() {
  if (isPolling || seatIsGone) return;
  isPolling = true;
  let failures = 0;
  do {
    const since = shownVersion;
    const { status, version } = await pollOnce(mayHaveMissedUpdates);
    if (status === 403) leaveSeat();
    else if (status === 204 || version) {
      failures = 0;
      if (version < since) location.reload(); // The room has been deleted, or replaced by a backup.
    } else if (needsPolling()) {
      showCutOff(true);
      await backOff(failures++);
    }
  } while (needsPolling());
  isPolling = false;
}

function reconnectNow() {
  if (document.hidden) return;
  mayHaveMissedUpdates = true;
  stopWaiting?.();
  if (isPolling) htmx.trigger(poller, "htmx:abort");
  connect();
}

function onSocketMessage(event) {
  const html = event.detail.message.data;
  socketIsUp = true;
  socketVersion = Number(html.match(UPDATE)?.groups.version);
  expectSocketWithin(SILENCE_MS);
  if (!acceptUpdate(html)) event.preventDefault();
}

function onSocketClose({ detail }) {
  mayHaveMissedUpdates ||= socketIsUp;
  socketIsUp = false;
  if (detail.code) poll();
}

function withSeat(url) {
  const addressed = new URL(url, location);
  addressed.searchParams.delete("as");
  addressed.searchParams.delete("seat");
  for (const [name, value] of new URL(address().page, location).searchParams) addressed.searchParams.set(name, value);
  return addressed.href;
}

// Updates are shared between phones, so their forms and links name no seat.
function addressRequest({ detail: { ctx } }) {
  ctx.request.action = withSeat(ctx.request.action);
  if (socketIsUp) ctx.request.headers["Castlefall-Socket"] = "1";
}

function addressLink({ target }) {
  const link = target.closest('[href*="/rounds/"], [href*="/record?"]');
  if (link) link.href = withSeat(link.href);
}

function checkAnswer(event) {
  const { ctx } = event.detail;
  if (ctx.answer) Object.assign(ctx.answer, { status: ctx.response.status, ...ctx.text.match(UPDATE)?.groups });
  ctx.wasAnswered = UPDATE.test(ctx.text) || (!ctx.answer && OUR_FRAGMENT.test(ctx.text));
  if (ctx.hx.redirect && ctx.wasAnswered)
    seatIsGone = true; // The page is on its way elsewhere.
  else if (!ctx.wasAnswered || (UPDATE.test(ctx.text) && !acceptUpdate(ctx.text))) event.preventDefault();
  if (socketIsUp && socketVersion < newestVersion) expectSocketWithin(3000);
}

// After a rename, the address and the page's own links follow the seat.
function followAddress() {
  // A reload waits for a panel to close, and must not stop a dealer on the way to their card.
  const mayReload = !history.state?.panel && !document.body.matches(".dealing");
  if (address().reloadOn !== reloadOn && mayReload) location.reload();
  if (document.body.matches(".table") || withSeat(location.href) === location.href) return;
  history.replaceState(history.state, "", withSeat(location.href));
}

// Chrome 86 and iOS 15.4 have all that htmx and these scripts use.
if (window.htmx && window.HTMLDialogElement && "submitter" in SubmitEvent.prototype && socket.replaceChildren) {
  document.documentElement.classList.add("live");
  document.body.classList.remove("unchanged");
  htmx.config.morphIgnore.push("open");
  htmx.config.ws = {
    reconnectMaxDelay: 10000,
    pauseOnBackground: false,
    reconnectCodes: [1000, 1001, 1005, 1006, 1008, 1011, 1012, 1013, 1014],
  };
  history.replaceState(null, "", document.body.matches(".room") ? address().page : location.href);
  addEventListener("htmx:ws:before:message:incoming", onSocketMessage);
  addEventListener("htmx:ws:close", onSocketClose);
  addEventListener("htmx:config:request", addressRequest);
  addEventListener("click", addressLink);
  addEventListener("htmx:after:request", checkAnswer);
  addEventListener("htmx:finally:swap", followAddress);
  addEventListener("popstate", followAddress);
  addEventListener("visibilitychange", reconnectNow);
  addEventListener("online", reconnectNow);
  addEventListener("offline", () => showCutOff(true));
  connect();
} else if (window.htmx) {
  // Left to itself, htmx would still take over the plain forms.
  document.body.setAttribute("hx-ignore", "");
  htmx.process(document.body, true);
}
