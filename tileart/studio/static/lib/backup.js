// Backups of users' work, and the warning that the browser has no room for some of it. index.html has the elements.
//
// A backup is the JSON `{format, entries}`, where `entries` has a list for each kind of work. Users have these files,
// so that shape may not change without an upgrade.
import { download } from "./dom.js";
import { isEntry, listEntries, saveEntry, unkeptKeys } from "./entries.js";
import { MAIN_BUTTON } from "./input.js";

const FORMAT = "tileart studio backup 1";
/** The names of the views' work stores. */
const KINDS = ["design.draft", "draw.drawing", "play.history"];

const openButton = document.getElementById("open-backup");
const dialog = document.getElementById("backup");
const fileInput = document.getElementById("backup-file");
const outcome = document.getElementById("restored");
const warning = document.getElementById("no-room");

/** The keys of the unkept entries that the user has been warned of, and has answered for. */
let acknowledgedKeys = [];
let lastBackupText = null;
let isPointerDown = false;

function backupText() {
  const entries = Object.fromEntries(KINDS.map((kind) => [kind, listEntries(kind)]));
  return JSON.stringify({ format: FORMAT, entries });
}

function showWarning() {
  // The warning takes room from the view, which must not move under a finger that is painting or tracing.
  if (isPointerDown) return;
  const keys = unkeptKeys();
  acknowledgedKeys = acknowledgedKeys.filter((key) => keys.includes(key));
  warning.hidden = keys.length === acknowledgedKeys.length;
  openButton.classList.toggle("needed", keys.length > 0);
}

function trackPointer(event) {
  isPointerDown = event.type === "pointerdown" && event.button === MAIN_BUTTON;
  showWarning();
}

function acknowledgeWarning() {
  acknowledgedKeys = unkeptKeys();
  showWarning();
}

function downloadBackup() {
  lastBackupText = backupText();
  download("tileart-backup.json", new Blob([lastBackupText], { type: "application/json" }));
  acknowledgeWarning();
}

/** Reads a backup's `entries`, or gives null if the file is no backup. */
async function readBackup(file) {
  try {
    const { format, entries } = JSON.parse(await file.text());
    return format === FORMAT && KINDS.every((kind) => Array.isArray(entries[kind])) ? entries : null;
  } catch {
    return null;
  }
}

/** Adds the entries that this browser lacks, and counts them. Each gets a new id, so that it replaces nothing. */
function addMissing(entries) {
  let count = 0;
  for (const kind of KINDS) {
    const presentValues = new Set(listEntries(kind).map(({ value }) => JSON.stringify(value)));
    const missing = entries[kind].filter((entry) => isEntry(entry) && !presentValues.has(JSON.stringify(entry.value)));
    for (const { at, value } of missing) saveEntry(kind, { id: crypto.randomUUID(), at, value });
    count += missing.length;
  }
  return count;
}

async function restoreBackup() {
  const [file] = fileInput.files;
  if (!file) return;
  const entries = await readBackup(file);
  fileInput.value = ""; // or the same file could not be chosen again
  if (!entries) {
    outcome.textContent = `${file.name} is not a backup from the studio.`;
  } else if (addMissing(entries) === 0) {
    outcome.textContent = "All that is in this backup is here already.";
  } else {
    outcome.textContent = "Restored. Each view lists its part among your earlier work.";
    // The shelves then look again, as they do when another tab stores something.
    dispatchEvent(new Event("storage"));
  }
}

function openDialog() {
  outcome.textContent = "";
  dialog.showModal();
}

/** Has the browser ask before it leaves the page, if that could lose work that is in no backup. */
function confirmLeaving(event) {
  if (unkeptKeys().length > 0 && backupText() !== lastBackupText) event.preventDefault();
}

openButton.addEventListener("click", openDialog);
for (const button of document.querySelectorAll(".download-backup")) button.addEventListener("click", downloadBackup);
document.getElementById("restore-backup").addEventListener("click", () => fileInput.click());
document.getElementById("close-backup").addEventListener("click", () => dialog.close());
document.getElementById("hide-no-room").addEventListener("click", acknowledgeWarning);
fileInput.addEventListener("change", restoreBackup);
// The view behind the dialog listens for keys on the window.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(type, trackPointer, { capture: true });
}
addEventListener("entries-changed", showWarning);
addEventListener("beforeunload", confirmLeaving);
