// Turns fingers into a terminal's mouse reports: a tap is a click, a long press a right click, a swipe the wheel.
"use strict";

const LONG_PRESS_MS = 350;
const SLOP_PX = 10;
const [LEFT, RIGHT, WHEEL_UP, WHEEL_DOWN, WHEEL_LEFT, WHEEL_RIGHT] = [0, 2, 64, 65, 66, 67];
// How far one turn of the wheel scrolls the game, in characters.
const [WHEEL_COLUMNS, WHEEL_ROWS] = [4, 2];

function followFingers(terminal, size, send, tapped) {
  let press = null;

  function begin({ clientX: x, clientY: y }) {
    const box = terminal.querySelector(".xterm-screen").getBoundingClientRect();
    const [width, height] = [box.width / size().width, box.height / size().height];
    const place = `${Math.floor((x - box.left) / width) + 1};${Math.floor((y - box.top) / height) + 1}`;
    const timer = setTimeout(() => {
      click(RIGHT);
      navigator.vibrate?.(15);
    }, LONG_PRESS_MS);
    press = { x, y, width, height, place, timer, swiping: false };
  }

  function click(button) {
    send(`\x1b[<${button};${press.place}M\x1b[<${button};${press.place}m`);
    drop();
  }

  function drop() {
    clearTimeout(press?.timer);
    press = null;
  }

  function turn(distance, step, back, on) {
    const turns = Math.trunc(distance / step);
    if (turns) send(`\x1b[<${turns > 0 ? back : on};${press.place}M`.repeat(Math.abs(turns)));
    return turns * step;
  }

  const handlers = {
    touchstart({ touches }) {
      drop();
      if (touches.length === 1) begin(touches[0]);
    },
    touchmove({ touches: [{ clientX: x, clientY: y }] }) {
      if (!press || !(press.swiping ||= Math.hypot(x - press.x, y - press.y) > SLOP_PX)) return;
      clearTimeout(press.timer);
      press.x += turn(x - press.x, WHEEL_COLUMNS * press.width, WHEEL_LEFT, WHEEL_RIGHT);
      press.y += turn(y - press.y, WHEEL_ROWS * press.height, WHEEL_UP, WHEEL_DOWN);
    },
    touchend() {
      if (press && !press.swiping) {
        click(LEFT);
        tapped();
      }
      drop();
    },
    touchcancel: drop,
  };
  for (const [name, handle] of Object.entries(handlers)) {
    const take = (event) => {
      // Left alone, the browser would add a mouse's events, and the terminal would scroll.
      if (event.cancelable) event.preventDefault();
      event.stopPropagation();
      handle(event);
    };
    terminal.addEventListener(name, take, { capture: true, passive: false });
  }
}
