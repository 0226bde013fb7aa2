// Asking the server for a task. Addresses are relative, so that they carry the secret in the page's own.

/** A task's failure: `cause`, `remedy`, `line`, `file`, `setting`, and `status` (config, file, impossible, gave_up, offline). */
export class TaskError extends Error {
  constructor(details) {
    super(details.message);
    Object.assign(this, details);
  }
}

const RETRY_INTERVAL = 1000;
const trouble = (cause, status = "file") => new TaskError({ message: cause, cause, remedy: "", status });
let waiting = false;

/** The window hears "server-gone", and "server-back" once the studio answers again. */
async function awaitServer() {
  if (waiting) return;
  waiting = true;
  const answers = () => fetch("icon.svg", { method: "HEAD" }).then(() => true, () => false);
  do await new Promise((resume) => setTimeout(resume, RETRY_INTERVAL));
  while (!(await answers()) && dispatchEvent(new Event("server-gone")));
  waiting = false;
  dispatchEvent(new Event("server-back"));
}

/** The error for a request that was turned away. If this tab may ask for nothing at all, the window hears "forbidden". */
async function refusal(response) {
  const why = await response.text();
  if (response.status === 403) dispatchEvent(new CustomEvent("forbidden", { detail: why }));
  return trouble(why);
}

/** The task's result, with its notes and warnings as `messages`. Aborting `signal` stops the work on the server. */
export async function call(task, args = {}, { signal, onProgress } = {}) {
  const headers = { "content-type": "application/json" };
  try {
    const response = await fetch(`api/${task}`, { method: "POST", headers, body: JSON.stringify(args), signal });
    if (!response.ok) throw await refusal(response);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = chunk.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop();
      for (const message of lines.map((line) => JSON.parse(line))) {
        if (message.error) throw new TaskError(message.error);
        if (message.result) return { ...message.result, messages: message.messages };
        onProgress?.(message.progress);
      }
    }
  } catch (error) {
    if (error instanceof TaskError || error.name === "AbortError") throw error;
  }
  awaitServer();
  throw trouble("The studio is not running", "offline");
}

/** Calls of which only the newest counts. `run` gives null for one that was replaced or cancelled. */
export function newestOnly() {
  let current = null;
  const cancel = () => current?.abort();
  async function run(task, args, onProgress) {
    cancel();
    const { signal } = (current = new AbortController());
    try {
      const result = await call(task, args, { signal, onProgress });
      return signal.aborted ? null : result;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }
  return { run, cancel };
}
