// Counts the timer down, signals its end, and keeps the screen awake.

let wasCounting = false;
let wakeLock;

function signalTimeUp() {
  const flash = document.createElement("i"); // A silenced iPhone gives neither sound nor vibration.
  flash.className = "flash";
  flash.addEventListener("animationend", () => flash.remove());
  document.body.append(flash);
  dispatchEvent(new CustomEvent("castlefall:ring", { detail: { frequency: 660, seconds: 0.6 } }));
}

function tick() {
  const timer = document.querySelector(".timer:not([data-paused])");
  if (!timer) {
    wasCounting = false;
    return;
  }
  // Counted from arrival, so the phone's clock may be wrong. An update removes `endsAt`.
  const bar = timer.querySelector("progress");
  timer.dataset.endsAt ??= Date.now() + bar.value * 1000;
  const left = Math.max(0, (timer.dataset.endsAt - Date.now()) / 1000);
  const seconds = Math.ceil(left);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (timer.querySelector("b").textContent !== text) {
    timer.querySelector("b").textContent = text;
    timer.dataset.remaining = seconds;
    bar.value = left;
  }
  if (wasCounting && !left) signalTimeUp();
  wasCounting = left > 0;
}

async function keepAwake() {
  if (wakeLock && !wakeLock.released) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

if (document.documentElement.matches(".live")) {
  addEventListener("click", keepAwake); // Safari grants it only inside a tap.
  addEventListener("visibilitychange", keepAwake);
  addEventListener("htmx:finally:swap", tick);
  setInterval(tick, 250);
  keepAwake();
}
