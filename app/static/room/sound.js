// The sounds that other scripts ask for with a "castlefall:ring" event, and their mute.

let audio;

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

// Browsers allow sound only once the page has been tapped or typed in.
function allowSound() {
  audio ??= new AudioContext();
  audio.resume();
}

function ring({ detail: { frequency, seconds } }) {
  if (isMuted()) return;
  if (navigator.userActivation?.hasBeenActive) allowSound(); // The tap may have been on the join form.
  if (!audio) return;
  navigator.vibrate?.([300, 100, 300]);
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  tone.connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + seconds);
}

if (document.documentElement.matches(".live")) {
  addEventListener("castlefall:ring", ring);
  for (const sign of ["click", "submit"]) addEventListener(sign, allowSound);
  addEventListener("change", rememberMute);
  addEventListener("htmx:finally:swap", showMute);
  showMute();
}
