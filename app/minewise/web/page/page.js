// Adapts textual-serve's terminal for a game: disables the context menu and reconnects automatically.
"use strict";

const CLOSE_MESSAGES = {
  4000: "",
  4001: "Sorry, this server is full right now. Please try again in a moment.",
  4002: "You were away for a while, so your game was closed.",
  4003: "This game has moved to another tab.",
  4004: "The server has stopped.",
};
const WITH_SAVE_STATE = [4000, 4002, 4004];
const DIED = 1011;
const RETRY_MS = [200, 500, 1000, 2000, 4000];
const STABLE_AFTER_MS = 5000;
const MAX_CODE_LENGTH = 20000;
const MAX_INPUT_CHARS = 1 << 17;

const terminal = document.getElementById("terminal");
const notice = document.getElementById("notice");
const retryButton = document.getElementById("again");
const keyboard = () => terminal.querySelector("textarea");

function showNotice(message, canRetry) {
  document.getElementById("message").textContent = message;
  notice.hidden = false;
  retryButton.hidden = !canRetry;
  retryButton.focus();
}

// Phones read inputMode only when the field gains focus, so it has to be refocused.
function setKeyboardMode(mode) {
  keyboard().inputMode = mode;
  keyboard().blur();
  keyboard().focus();
}

// Returns an id for this tab that survives a reload.
// It is stored only between two page loads, so that a duplicated tab does not inherit it.
function getTabId() {
  let name = Math.random().toString(36).slice(2);
  try {
    name = sessionStorage.getItem("tab") || name;
    addEventListener("pageshow", () => sessionStorage.removeItem("tab"));
    addEventListener("pagehide", () => sessionStorage.setItem("tab", name));
  } catch {
    // Storage is disabled. A reload then resumes the latest game that is not open elsewhere.
  }
  return name;
}

// The secret is now in a cookie. Remove it from the address bar, so that it is not shared by accident.
const address = new URL(location.href);
address.searchParams.delete("token");
history.replaceState(null, "", address);

// A share code stays in the address until a game has started, because a new guest's blank board is not stored.
const dropCode = () => location.hash && history.replaceState(null, "", location.pathname + location.search);

const tab = getTabId();
const BrowserSocket = WebSocket;

// The terminal opens its socket only once, so replace WebSocket with a class that reconnects by itself.
window.WebSocket = class extends EventTarget {
  constructor(url) {
    super();
    this.size = Object.fromEntries(new URLSearchParams(url.split("?")[1]));
    this.failures = 0;
    this.saved = true;
    retryButton.onclick = () => this.connect();
    addEventListener("hashchange", () => this.greet({ withCode: true }));
    addEventListener("blur", () => this.reportFocusLost());
    document.addEventListener("visibilitychange", () => document.hidden && this.reportFocusLost());
    this.touch = matchMedia("(pointer: coarse)").matches;
    addEventListener("pointerdown", ({ pointerType }) => this.setTouchInput(pointerType !== "mouse"), true);
    translateTouches(
      terminal,
      () => this.size,
      (report) => this.send(JSON.stringify(["stdin", report])),
      () => keyboard().inputMode !== "none" && setKeyboardMode(keyboard().inputMode),
    );
    this.offerPictures = acceptPictures((encoded) => this.socket.send(JSON.stringify(["picture", encoded])));
    this.connect();
  }

  connect() {
    retryButton.hidden = true;
    const url = new URL(`ws?${new URLSearchParams({ ...this.size, tab })}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.socket = new BrowserSocket(url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => {
      this.dispatchEvent(new Event("open"));
      this.greet({ withCode: true });
      // A tab that reconnects in the background must not run the clock.
      if (document.hidden) this.reportFocusLost();
    };
    this.socket.onmessage = ({ data }) => this.receive(data);
    this.socket.onclose = ({ code }) => this.closed(code);
  }

  // Sends the page's URL, the input type and any share code in the URL to the game.
  greet({ withCode }) {
    if (this.socket.readyState !== BrowserSocket.OPEN) return;
    const code = withCode ? location.hash.slice(1, MAX_CODE_LENGTH) : "";
    if (this.started) dropCode();
    this.send(JSON.stringify(["page", { address: location.origin + location.pathname, touch: this.touch, code }]));
  }

  // The terminal's own "blur" message would not do. It is also sent when a phone's keyboard changes.
  reportFocusLost() {
    this.send(JSON.stringify(["focus_lost"]));
  }

  setTouchInput(touch) {
    if (touch === this.touch) return;
    this.touch = touch;
    this.greet({ withCode: false });
  }

  receive(data) {
    const [kind, state] = typeof data === "string" ? JSON.parse(data) : [];
    if (kind === "page") {
      applyColours(state.colours);
      this.saved = state.saved;
      this.started = state.started;
      if (this.started) dropCode();
      this.offerPictures(state.pictures);
      if (this.touch && keyboard().inputMode !== state.keyboard) setKeyboardMode(state.keyboard);
      return;
    }
    this.dispatchEvent(new MessageEvent("message", { data }));
    // The first few packets are small and only set up the terminal, so keep showing the notice.
    if (!notice.hidden && data.byteLength > 100) {
      notice.hidden = true;
      this.drawnAt = Date.now();
      keyboard().focus();
    }
  }

  closed(code) {
    // Back off while the game keeps crashing. Reset the count once it has run for a while.
    if (Date.now() - this.drawnAt > STABLE_AFTER_MS) this.failures = 0;
    this.drawnAt = NaN;
    const saveState = this.saved ? "Your game is saved." : "Your latest moves could not be saved.";
    if (code in CLOSE_MESSAGES) {
      showNotice(`${CLOSE_MESSAGES[code]} ${WITH_SAVE_STATE.includes(code) ? saveState : ""}`.trim(), true);
    } else if (code === DIED && this.failures >= RETRY_MS.length) {
      this.failures = 0;
      showNotice("The game keeps crashing. The server's output says where to find the details.", true);
    } else {
      showNotice(`The connection was lost. ${saveState} Trying again\u2026`, false);
      setTimeout(() => this.connect(), RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)]);
    }
  }

  send(message) {
    const [kind, value] = JSON.parse(message);
    if (kind === "resize") this.size = value;
    // The server rejects an oversized paste by its length alone, so there is no need to send all of it.
    if (this.socket.readyState === BrowserSocket.OPEN) this.socket.send(message.slice(0, MAX_INPUT_CHARS + 1));
  }
};

// textual-serve opens downloads in a new window, which browsers block, and its URL ignores a proxy's path
// prefix. Click a relative download link instead.
window.open = (address) => {
  const key = /\/download\/(\w+)/.exec(address)?.[1];
  if (key) Object.assign(document.createElement("a"), { href: `download/${key}`, download: "" }).click();
};

// The terminal sizes its canvas by the device pixels that a ResizeObserver reports, but draws by
// devicePixelRatio. When Chromium emulates a device, the report ignores the emulated ratio, and everything
// would be drawn too large. Withhold such a report, so that the terminal keeps the size that it calculated.
function agreesWithPixelRatio({ contentRect, devicePixelContentBoxSize: sizes }) {
  return !sizes || Math.abs(sizes[0].inlineSize - contentRect.width * devicePixelRatio) <= 2;
}
window.ResizeObserver = class extends ResizeObserver {
  constructor(callback) {
    super((entries, observer) => callback(entries.filter(agreesWithPixelRatio), observer));
  }
};

for (const name of ["contextmenu", "selectstart", "auxclick"]) {
  addEventListener(name, (event) => copyDialog.open || event.preventDefault(), true);
}

// Leave the paste and reload shortcuts to the browser. The terminal would otherwise send them to the game.
function isBrowserShortcut({ key, code, ctrlKey, metaKey }) {
  const letter = /^[ -~]$/.test(key) ? key.toLowerCase() : code.replace("Key", "").toLowerCase();
  return key === "F5" || ((ctrlKey || metaKey) && ["v", "r"].includes(letter));
}
addEventListener("keydown", (event) => isBrowserShortcut(event) && event.stopPropagation(), true);

// Hide Shift from the terminal, which would otherwise select text instead of passing the click to the game.
addEventListener("mousedown", (event) => Object.defineProperty(event, "shiftKey", { value: false }), true);

// Returns a font size that fits 80x24 on a desktop. A phone gets 35 columns across its short side, which is
// just enough for Intermediate. The size is the same in landscape, because the terminal cannot change it
// after starting, and cells must be large enough to tap in either orientation.
function fontSize() {
  const requested = Number(new URLSearchParams(location.search).get("fontsize"));
  const shortSide = Math.min(screen.width, screen.height);
  const isLandscapePhone = innerWidth >= 600 && shortSide < 600 && matchMedia("(pointer: coarse)").matches;
  const [width, height] = isLandscapePhone ? [shortSide, innerWidth] : [innerWidth, innerHeight];
  const [columns, rows, largest] = width < 600 ? [35, 20, 24] : [82, height < 500 ? 20.2 : 25, 17];
  const cellWidth = (size) => Math.floor(0.6 * size * devicePixelRatio) / devicePixelRatio;
  let size = largest;
  while (size > 9 && (columns * cellWidth(size) > width || rows * 1.33 * size > height)) size--;
  return requested || size;
}

// The terminal measures its cells only once, so the fonts must be loaded before it starts.
const start = window.onload;
window.onload = async () => {
  await document.fonts.load('16px "Roboto Mono"', "1\u2691").catch(() => {});
  terminal.dataset.fontSize = fontSize();
  start();
  keyboard().inputMode = "none";
};
