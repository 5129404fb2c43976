// The page of a room's copies.

document.getElementById("print").addEventListener("click", () => print());
