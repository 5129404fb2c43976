// Sends a deck's pictures one at a time, so that there is progress to show and a lost connection costs only one.

const MAX_BYTES = 20 * 2 ** 20;
const BAD_FILE = [413, 422];
const sent = new WeakSet();

function showErrors(sentences, before) {
  for (const sentence of sentences) {
    const error = document.createElement("p");
    error.className = "error";
    error.setAttribute("role", "alert");
    error.textContent = sentence;
    before.before(error);
  }
}

async function send(form, file) {
  const body = new FormData(form);
  body.set("picture", file);
  const response = await fetch(form.action, { method: "POST", body });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { response, page, error: page.querySelector("[data-error]")?.dataset.error };
}

async function sendAll(form, files) {
  const errors = new Set();
  let deck;
  let stopped = false;
  form.querySelector("progress").max = files.length;
  for (const [done, file] of files.entries()) {
    form.querySelector("progress").value = done;
    form.querySelector("output").value = `${done + 1} / ${files.length}`;
    if (sent.has(file)) continue;
    if (file.size > MAX_BYTES) {
      const sentence = /\.zip$/i.test(file.name) ? form.dataset.zipTooLarge : form.dataset.tooLarge;
      errors.add(sentence.replace("{file}", () => file.name));
      continue;
    }
    const answer = await send(form, file).catch(() => ({ response: {} }));
    if (answer.response.ok) {
      sent.add(file);
      deck = answer;
      form.elements.list.value = new URL(deck.response.url).searchParams.get("show");
      continue;
    }
    errors.add(answer.error ?? form.dataset.stopped);
    if (BAD_FILE.includes(answer.response.status)) continue;
    stopped = answer.response.status !== 409; // A full deck is no reason to try again.
    break;
  }
  return { errors, deck: stopped ? undefined : deck };
}

async function onSubmit(event) {
  const form = event.target;
  const files = form.id === "pictures" ? [...form.elements.picture].flatMap((field) => [...field.files]) : [];
  if (!files.length) return;
  event.preventDefault();
  const [button, progress] = [form.querySelector("button"), form.querySelector(".sending")];
  for (const error of document.querySelectorAll("main .error")) error.remove();
  [button.disabled, progress.hidden] = [true, false];
  const { errors, deck } = await sendAll(form, files);
  [button.disabled, progress.hidden] = [false, true];
  if (deck) {
    document.querySelector("main").replaceWith(deck.page.querySelector("main"));
    history.replaceState(null, "", deck.response.url);
  }
  showErrors(errors, deck ? document.querySelector("main > *") : button);
}

addEventListener("submit", onSubmit);
