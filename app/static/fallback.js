// A browser too old for the other scripts follows the room by reloading. Only syntax that any browser has goes here.

addEventListener("load", function reloadIfNotLive() {
  if (document.querySelector("html.live")) return;
  setTimeout(function reload() {
    location.replace(document.querySelector("[data-refresh-to]").getAttribute("data-refresh-to"));
  }, 5000);
  addEventListener("pagehide", function keepScroll() {
    sessionStorage.setItem(location.href, document.querySelector(".stage").scrollTop);
  });
  document.querySelector(".stage").scrollTop = sessionStorage.getItem(location.href);
});
