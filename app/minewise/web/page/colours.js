// Gives the page the game's colours. They are kept, so that the next visit has them before the game starts.
"use strict";

function takeColours(colours) {
  for (const [name, colour] of Object.entries(colours)) {
    document.documentElement.style.setProperty(`--${name}`, colour);
  }
  document.querySelector("meta[name=theme-color]").content = colours.page;
  try {
    localStorage.setItem("colours", JSON.stringify(colours));
  } catch {
    // Storage is switched off.
  }
}

try {
  takeColours(JSON.parse(localStorage.getItem("colours")));
} catch {
  // A first visit has those of page.css.
}
