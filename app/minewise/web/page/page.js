// Fits textual-serve's terminal to a game: no context menu, and a connection that comes back.
"use strict";

const CLOSE_MESSAGES = {
  4000: "",
  4001: "Sorry, this server is full just now. Please try again in a moment.",
  4002: "You were away for a while, so your game was put aside.",
  4003: "This game has moved to another tab.",
  4004: "The server has stopped.",
};
const WITH_SAVE_STATE = [4000, 4002, 4004];
const DIED = 1011;
const RETRY_MS = [200, 500, 1000, 2000, 4000];
const STEADY_MS = 5000;
const MAX_CODE_LENGTH = 20000;
const MAX_INPUT_CHARS = 1 << 17;

const terminal = document.getElementById("terminal");
const notice = document.getElementById("notice");
const again = document.getElementById("again");
const keyboard = () => terminal.querySelector("textarea");

function tell(message, canRetry) {
  document.getElementById("message").textContent = message;
  notice.hidden = false;
  again.hidden = !canRetry;
  again.focus();
}

// A phone looks at the mode only as the field gains the focus.
function askForKeyboard(mode) {
  keyboard().inputMode = mode;
  keyboard().blur();
  keyboard().focus();
}

// The name is in storage only between two loads, so a duplicated tab does not inherit it.
function nameTab() {
  let name = Math.random().toString(36).slice(2);
  try {
    name = sessionStorage.getItem("tab") || name;
    addEventListener("pageshow", () => sessionStorage.removeItem("tab"));
    addEventListener("pagehide", () => sessionStorage.setItem("tab", name));
  } catch {
    // Storage is switched off: a reload then brings back the latest game that is free.
  }
  return name;
}

// The secret is in a cookie by now. It must not stay in the address bar, from where it could be shared.
const address = new URL(location.href);
address.searchParams.delete("token");
history.replaceState(null, "", address);

const tab = nameTab();
const BrowserSocket = WebSocket;

// The terminal opens one socket and never another, so it is given one that reconnects.
window.WebSocket = class extends EventTarget {
  constructor(url) {
    super();
    this.size = Object.fromEntries(new URLSearchParams(url.split("?")[1]));
    this.failures = 0;
    this.saved = true;
    again.onclick = () => this.connect();
    addEventListener("hashchange", () => this.greet());
    this.touch = matchMedia("(pointer: coarse)").matches;
    addEventListener("pointerdown", ({ pointerType }) => this.usedBy(pointerType !== "mouse"), true);
    followFingers(
      terminal,
      () => this.size,
      (report) => this.send(JSON.stringify(["stdin", report])),
      () => keyboard().inputMode !== "none" && askForKeyboard(keyboard().inputMode),
    );
    this.connect();
  }

  connect() {
    again.hidden = true;
    const url = new URL(`ws?${new URLSearchParams({ ...this.size, tab })}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.socket = new BrowserSocket(url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => {
      this.dispatchEvent(new Event("open"));
      this.greet();
    };
    this.socket.onmessage = ({ data }) => this.receive(data);
    this.socket.onclose = ({ code }) => this.closed(code);
  }

  // A link's code is given once, so that a reload goes on with the game and does not start it again.
  greet() {
    if (this.socket.readyState !== BrowserSocket.OPEN) return;
    const code = location.hash.slice(1, MAX_CODE_LENGTH);
    history.replaceState(null, "", location.pathname + location.search);
    this.send(JSON.stringify(["page", { address: location.origin + location.pathname, touch: this.touch, code }]));
  }

  usedBy(touch) {
    if (touch === this.touch) return;
    this.touch = touch;
    this.greet();
  }

  receive(data) {
    const [kind, state] = typeof data === "string" ? JSON.parse(data) : [];
    if (kind === "page") {
      takeColours(state.colours);
      this.saved = state.saved;
      if (this.touch && keyboard().inputMode !== state.keyboard) askForKeyboard(state.keyboard);
      return;
    }
    this.dispatchEvent(new MessageEvent("message", { data }));
    // The first few packets only set the terminal up.
    if (!notice.hidden && data.byteLength > 100) {
      notice.hidden = true;
      this.drawnAt = Date.now();
      keyboard().focus();
    }
  }

  closed(code) {
    // A game that dies again and again is asked for less and less often.
    if (Date.now() - this.drawnAt > STEADY_MS) this.failures = 0;
    this.drawnAt = NaN;
    const saveState = this.saved ? "Your game is saved." : "Your latest moves could not be saved.";
    if (code in CLOSE_MESSAGES) {
      tell(`${CLOSE_MESSAGES[code]} ${WITH_SAVE_STATE.includes(code) ? saveState : ""}`.trim(), true);
    } else if (code === DIED && this.failures >= RETRY_MS.length) {
      this.failures = 0;
      tell("The game keeps stopping on an error. The server's output says where the details are.", true);
    } else {
      tell(`The connection was lost. ${saveState} Trying again\u2026`, false);
      setTimeout(() => this.connect(), RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)]);
    }
  }

  send(message) {
    const [kind, value] = JSON.parse(message);
    if (kind === "resize") this.size = value;
    // The server refuses a paste past its limit by the length alone, so the rest need not be sent.
    if (this.socket.readyState === BrowserSocket.OPEN) this.socket.send(message.slice(0, MAX_INPUT_CHARS + 1));
  }
};

// A download would open a new window, which browsers block, at an address that ignores a proxy's prefix.
window.open = (address) => {
  const key = /\/download\/(\w+)/.exec(address)?.[1];
  if (key) Object.assign(document.createElement("a"), { href: `download/${key}`, download: "" }).click();
};

// Browsers offer the clipboard only on localhost and over TLS.
if (!navigator.clipboard) {
  const writeText = async (text) => {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("copy", fill, true);
    document.execCommand("copy");
    removeEventListener("copy", fill, true);
  };
  Object.defineProperty(navigator, "clipboard", { value: { writeText } });
}

for (const name of ["contextmenu", "selectstart", "auxclick"]) {
  addEventListener(name, (event) => event.preventDefault(), true);
}

// Pasting and reloading are the browser's. The terminal would take these keys, and send them to the game.
function isForTheBrowser({ key, code, ctrlKey, metaKey }) {
  const letter = /^[ -~]$/.test(key) ? key.toLowerCase() : code.replace("Key", "").toLowerCase();
  return key === "F5" || ((ctrlKey || metaKey) && ["v", "r"].includes(letter));
}
addEventListener("keydown", (event) => isForTheBrowser(event) && event.stopPropagation(), true);

// With Shift held the terminal would select text, and keep the click from the game.
addEventListener("mousedown", (event) => Object.defineProperty(event, "shiftKey", { value: false }), true);

// Room for 80x24 on a desktop. A phone gets 35 columns across its short side, which Intermediate just fills.
// It keeps that size when it is turned: the terminal cannot change it, and a finger needs it either way.
function fontSize() {
  const asked = Number(new URLSearchParams(location.search).get("fontsize"));
  const shortSide = Math.min(screen.width, screen.height);
  const onItsSide = innerWidth >= 600 && shortSide < 600 && matchMedia("(pointer: coarse)").matches;
  const [width, height] = onItsSide ? [shortSide, innerWidth] : [innerWidth, innerHeight];
  const [columns, rows, largest] = width < 600 ? [35, 20, 24] : [82, height < 500 ? 20.2 : 25, 17];
  const cellWidth = (size) => Math.floor(0.6 * size * devicePixelRatio) / devicePixelRatio;
  let size = largest;
  while (size > 9 && (columns * cellWidth(size) > width || rows * 1.33 * size > height)) size--;
  return asked || size;
}

// The terminal measures its cells once, so the fonts must be there before it starts.
const start = window.onload;
window.onload = async () => {
  await document.fonts.load('16px "Roboto Mono"', "1\u2691").catch(() => {});
  terminal.dataset.fontSize = fontSize();
  start();
  keyboard().inputMode = "none";
};
