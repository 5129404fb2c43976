// /castlefall/#name goes to that room.

function enterRoomInAddress() {
  if (!location.hash) return;
  const form = document.getElementById("enter");
  // Unlike decodeURIComponent, this takes a stray % as it is.
  const query = `name=${location.hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`;
  form.elements.room.value = new URLSearchParams(query).get("name");
  history.replaceState(null, "", location.pathname);
  form.submit();
}

addEventListener("hashchange", enterRoomInAddress);
enterRoomInAddress();
