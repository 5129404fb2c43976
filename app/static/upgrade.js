// Sent with every update to a page that another release served, so it relies on little in that page.
// It reloads the page, unless that would lose what is being filled in. Then a later update brings it again.

(() => {
  const isChanged = (field) =>
    field.matches("[type=checkbox], [type=radio]")
      ? field.checked !== field.defaultChecked
      : field.value !== field.defaultValue;
  const fields = document.querySelectorAll("form:not(#say) input, form textarea");
  if ([...fields].some(isChanged) || document.querySelector(".htmx-request:not(#poll)")) return;

  try {
    // Where chat.js looks for it.
    const draft = document.querySelector("#say input")?.value;
    sessionStorage.setItem(`chat ${location.pathname}`, JSON.stringify({ draft }));
  } catch {} // The browser refuses storage.

  const address = new URL(location);
  if (document.body.dataset.tab) address.searchParams.set("tab", document.body.dataset.tab);
  history.replaceState(null, "", address);
  location.reload();
})();
