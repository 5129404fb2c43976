// If room.js cannot run, follow the room by reloading.
onload = function () {
  if (!document.querySelector(".live")) setTimeout(function () {
    location.replace(document.getElementById("link").getAttribute("data-address"));
  }, 5000);
};
