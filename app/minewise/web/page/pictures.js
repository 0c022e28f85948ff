// Sends a screenshot that was pasted, dropped or chosen to the game, shrunk to the size that the game reads.
"use strict";

const MAX_PICTURE_PIXELS = 2100000;
const MAX_PICTURE_CHARS = 4000000;
const MAX_FILE_BYTES = 32 << 20;

async function encodePicture(file) {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, Math.sqrt(MAX_PICTURE_PIXELS / (bitmap.width * bitmap.height)));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.floor(bitmap.width * scale));
  canvas.height = Math.max(1, Math.floor(bitmap.height * scale));
  const context = canvas.getContext("2d");
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  for (const [type, quality] of [["image/png"], ["image/jpeg", 0.92], ["image/jpeg", 0.6]]) {
    const encoded = canvas.toDataURL(type, quality).split(",")[1];
    if (encoded.length <= MAX_PICTURE_CHARS) return encoded;
  }
  throw new RangeError("The picture is too detailed.");
}

// send() takes the picture in base 64. Returns a function that shows or hides the button for choosing one.
function acceptPictures(send) {
  const bar = document.getElementById("pictures");
  const input = bar.querySelector("input");

  async function take(file) {
    if (file.size > MAX_FILE_BYTES) return alert("That file is larger than the limit of 32 MiB.");
    try {
      send(await encodePicture(file));
    } catch {
      alert("That file cannot be read as a screenshot. Save it as a PNG, cropped to the board.");
    }
  }

  function takeFrom(transfer, event) {
    if (!transfer.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    take(transfer.files[0]);
  }

  addEventListener("paste", (event) => takeFrom(event.clipboardData, event), true);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => takeFrom(event.dataTransfer, event), true);
  bar.querySelector("button").onclick = () => input.click();
  input.oncancel = () => keyboard().focus();
  input.onchange = () => {
    if (input.files.length) take(input.files[0]);
    input.value = "";
    keyboard().focus();
  };

  return (shown) => {
    if (bar.hidden !== shown) return;
    bar.hidden = !shown;
    document.body.classList.toggle("with-pictures", shown);
    dispatchEvent(new Event("resize"));
  };
}
