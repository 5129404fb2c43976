// A page that nobody is looking at calls its player, in its title and by a sound. The dock says what for.

const plainTitle = document.title;
const { onDeal } = document.getElementById("calls").dataset;
const dealtRound = () => document.getElementById("call")?.dataset.dealt;
const need = () => document.getElementById("call")?.title;
const isLookedAt = () => !document.hidden && document.hasFocus();

let seenRound = dealtRound();
let heardRound = dealtRound();
let heardNeed = need();

function showCall() {
  if (isLookedAt()) seenRound = dealtRound();
  const call = need() || (dealtRound() && dealtRound() !== seenRound && onDeal);
  const title = call && !isLookedAt() ? `🔔 ${call} · ${plainTitle}` : plainTitle;
  if (document.title !== title) document.title = title;
}

function onUpdate() {
  const isNew = (dealtRound() && dealtRound() !== heardRound) || (need() && need() !== heardNeed);
  if (isNew && !isLookedAt()) {
    dispatchEvent(new CustomEvent("castlefall:ring", { detail: { frequency: 880, seconds: 0.25 } }));
  }
  heardRound = dealtRound();
  heardNeed = need();
  showCall();
}

if (document.documentElement.matches(".live")) {
  addEventListener("htmx:finally:swap", onUpdate);
  for (const change of ["visibilitychange", "focus", "blur"]) addEventListener(change, showCall);
  showCall();
}
