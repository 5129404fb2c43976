// The page holds the lesson of each game that is new to this phone. One shows during its first round of that game.

const lessons = () => [...document.querySelectorAll(".lesson")];

function finish(lesson) {
  lesson.remove();
  // Without a connection it is not remembered, and a reload shows it again.
  fetch(lesson.action, { method: "POST", redirect: "manual", keepalive: true }).catch(() => {});
}

function followRound() {
  for (const lesson of lessons()) {
    const { round, game } = document.querySelector("[data-round]").dataset;
    const { shownIn } = lesson.dataset;
    if (shownIn && shownIn !== round) finish(lesson);
    else if (lesson.classList.contains(game) && document.querySelector("#card > *")) {
      lesson.dataset.shownIn = round;
      lesson.hidden = false;
    }
  }
}

function onSubmit(event) {
  if (!event.target.matches(".lesson")) return;
  event.preventDefault();
  finish(event.target);
}

if (document.documentElement.matches(".live")) {
  addEventListener("htmx:finally:swap", followRound);
  addEventListener("submit", onSubmit);
  followRound();
}
