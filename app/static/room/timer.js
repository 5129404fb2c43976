// Counts the timer down, signals its end, and keeps the screen awake.

let wasCounting = false;
let audio;
let wakeLock;

function isMuted() {
  try {
    return localStorage.getItem("mute") === "on";
  } catch {
    return false;
  }
}

function rememberMute({ target }) {
  if (target.id === "mute") localStorage.setItem("mute", target.checked ? "on" : "off");
}

function showMute() {
  const box = document.getElementById("mute");
  if (box) box.checked = isMuted();
}

function signalTimeUp() {
  const flash = document.createElement("i"); // A silenced iPhone gives neither sound nor vibration.
  flash.className = "flash";
  flash.addEventListener("animationend", () => flash.remove());
  document.body.append(flash);
  if (isMuted() || !audio) return;
  navigator.vibrate?.([300, 100, 300]);
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 660 });
  tone.connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.6);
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

// Browsers allow sound, and Safari a wake lock, only from inside a tap.
function useTap() {
  keepAwake();
  audio ??= new AudioContext();
  audio.resume();
}

if (document.documentElement.matches(".live")) {
  addEventListener("click", useTap);
  addEventListener("change", rememberMute);
  addEventListener("visibilitychange", keepAwake);
  addEventListener("htmx:finally:swap", tick);
  addEventListener("htmx:finally:swap", showMute);
  setInterval(tick, 250);
  showMute();
  keepAwake();
}
