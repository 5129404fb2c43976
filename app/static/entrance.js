// /castlefall/#name goes to that room.
(onhashchange = function () {
  var form = document.getElementById("enter");
  if (!location.hash) return;
  form.room.value = new URLSearchParams("n=" + location.hash.slice(1).replace(/[+&]/g, encodeURIComponent)).get("n");
  history.replaceState(null, "", location.pathname);
  form.submit();
})();
