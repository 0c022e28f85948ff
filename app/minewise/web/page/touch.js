// Converts touch events to terminal mouse escape codes.
// A tap becomes a left click, a long press a right click, and a swipe turns the scroll wheel.
"use strict";

const LONG_PRESS_MS = 350;
const SWIPE_THRESHOLD_PX = 10;
const [LEFT, RIGHT, WHEEL_UP, WHEEL_DOWN, WHEEL_LEFT, WHEEL_RIGHT] = [0, 2, 64, 65, 66, 67];
// How far one wheel step scrolls the game, in characters.
const WHEEL_COLUMNS = 4;
const WHEEL_ROWS = 2;

// size() returns the terminal's size in characters, send() sends it input, and onTap() runs after each tap.
function translateTouches(terminal, size, send, onTap) {
  let press = null;

  function begin({ clientX: x, clientY: y }) {
    const box = terminal.querySelector(".xterm-screen").getBoundingClientRect();
    const width = box.width / size().width;
    const height = box.height / size().height;
    const place = `${Math.floor((x - box.left) / width) + 1};${Math.floor((y - box.top) / height) + 1}`;
    const timer = setTimeout(() => {
      click(RIGHT);
      navigator.vibrate?.(15);
    }, LONG_PRESS_MS);
    press = { x, y, width, height, place, timer, swiping: false };
  }

  function click(button) {
    send(`\x1b[<${button};${press.place}M\x1b[<${button};${press.place}m`);
    endPress();
  }

  function endPress() {
    clearTimeout(press?.timer);
    press = null;
  }

  // Sends one wheel event for each whole step in the distance, and returns the distance that was used up.
  function scroll(distance, step, backward, forward) {
    const turns = Math.trunc(distance / step);
    if (turns) send(`\x1b[<${turns > 0 ? backward : forward};${press.place}M`.repeat(Math.abs(turns)));
    return turns * step;
  }

  const handlers = {
    touchstart({ touches }) {
      endPress();
      if (touches.length === 1) begin(touches[0]);
    },
    touchmove({ touches: [{ clientX: x, clientY: y }] }) {
      if (!press) return;
      press.swiping ||= Math.hypot(x - press.x, y - press.y) > SWIPE_THRESHOLD_PX;
      if (!press.swiping) return;
      clearTimeout(press.timer);
      press.x += scroll(x - press.x, WHEEL_COLUMNS * press.width, WHEEL_LEFT, WHEEL_RIGHT);
      press.y += scroll(y - press.y, WHEEL_ROWS * press.height, WHEEL_UP, WHEEL_DOWN);
    },
    touchend() {
      if (press && !press.swiping) {
        click(LEFT);
        onTap();
      }
      endPress();
    },
    touchcancel: endPress,
  };
  for (const [name, handle] of Object.entries(handlers)) {
    const listener = (event) => {
      // Otherwise the browser would also emit mouse events, and the terminal would scroll.
      if (event.cancelable) event.preventDefault();
      event.stopPropagation();
      handle(event);
    };
    terminal.addEventListener(name, listener, { capture: true, passive: false });
  }
}
