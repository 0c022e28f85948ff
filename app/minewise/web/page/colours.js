// Applies the game's colours to the page. They are stored, so the next visit has them before the game starts.
"use strict";

function applyColours(colours) {
  for (const [name, colour] of Object.entries(colours)) {
    document.documentElement.style.setProperty(`--${name}`, colour);
  }
  document.querySelector("meta[name=theme-color]").content = colours.page;
  try {
    localStorage.setItem("colours", JSON.stringify(colours));
  } catch {
    // Storage is disabled.
  }
}

try {
  applyColours(JSON.parse(localStorage.getItem("colours")));
} catch {
  // On a first visit, the defaults in page.css apply.
}
