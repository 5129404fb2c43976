// Joins in one round trip, where a plain form takes two because its answer is a redirect.
// Answering the plain form with the room would not do: Safari would post it again on every reload.

async function join(event) {
  const form = event.target;
  if (!form.matches(".join")) return;
  event.preventDefault();
  form.setAttribute("aria-busy", "true");
  const body = new URLSearchParams(new FormData(form));
  try {
    const answer = await fetch(form.action, { method: "POST", body, headers: { "Castlefall-Page": "1" } });
    const page = await answer.text();
    if (!form.isConnected) return; // After a double tap, the first answer has already replaced it.
    document.open();
    document.write(page);
    document.close();
  } catch {
    form.submit(); // The browser then says what is wrong, and keeps the name for Back.
  }
}

addEventListener("submit", join);
