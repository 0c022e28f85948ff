// Copies text for the game. If the browser refuses, shows the text with a button to copy it.
"use strict";

const copyDialog = document.getElementById("copy");
const copyField = copyDialog.querySelector("textarea");

// Browsers provide navigator.clipboard only on localhost and over TLS. This older way works anywhere.
function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", fill, true);
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  return copied;
}

// Safari copies only while it handles a click or a key press, and the game's request arrives after that.
function offerToCopy(text) {
  copyField.value = text;
  if (!copyDialog.open) copyDialog.showModal();
  copyField.select();
}

const writeToClipboard = navigator.clipboard?.writeText.bind(navigator.clipboard);
if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: {} });
navigator.clipboard.writeText = async (text) => {
  try {
    await writeToClipboard(text);
  } catch {
    if (!copyByCommand(text)) offerToCopy(text);
  }
};

document.getElementById("copy-now").onclick = () => {
  copyField.select();
  if (copyByCommand(copyField.value)) copyDialog.close();
};
