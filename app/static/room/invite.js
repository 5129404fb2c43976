// Shares the room's link, or copies it where the browser cannot share.

function sendLink({ target }) {
  if (!target.matches(".invitation button")) return;
  const field = target.closest(".invitation").querySelector("input");
  field.select();
  if (navigator.share) navigator.share({ url: field.value }).catch(() => {});
  else if (document.execCommand("copy")) target.textContent = target.dataset.copied;
}

if (document.documentElement.matches(".live")) addEventListener("click", sendLink);
