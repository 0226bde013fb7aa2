// Calling the server's tasks.
//
// A call posts JSON to `api/GROUP/NAME`. The answer is lines of JSON: any number of progress reports, and then the
// result or the error. Addresses are relative, so that they carry the secret that is in the page's own address.

const RETRY_INTERVAL_MS = 1000;
const FORBIDDEN = 403;

/**
 * A task's failure. It has a `cause` and a `remedy`, the `file`, `line` and `setting` at fault, and a `status`, which
 * is "config", "file", "impossible", "gave_up" or "offline".
 */
export class TaskError extends Error {
  constructor(details) {
    super(details.message);
    Object.assign(this, details);
  }
}

const requestError = (cause, status) => new TaskError({ message: cause, cause, remedy: "", status });
const sleep = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

async function isServerUp() {
  try {
    await fetch("icon.svg", { method: "HEAD" });
    return true;
  } catch {
    return false;
  }
}

let isAwaitingServer = false;

/** Polls a lost server. The window hears "server-gone" at each failure, and "server-back" once it answers. */
async function awaitServer() {
  if (isAwaitingServer) return;
  isAwaitingServer = true;
  await sleep(RETRY_INTERVAL_MS);
  while (!(await isServerUp())) {
    dispatchEvent(new Event("server-gone"));
    await sleep(RETRY_INTERVAL_MS);
  }
  isAwaitingServer = false;
  dispatchEvent(new Event("server-back"));
}

/** Makes the error for a refused request. If this tab may ask for nothing at all, the window hears "forbidden". */
async function refusalError(response) {
  const reason = await response.text();
  if (response.status === FORBIDDEN) dispatchEvent(new CustomEvent("forbidden", { detail: reason }));
  return requestError(reason, "file");
}

/** Yields each line of a response, parsed, as it arrives. */
async function* readJsonLines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinishedLine = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = unfinishedLine + lines[0];
    unfinishedLine = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

/**
 * Runs a task on the server, and gives its result, with its notes and warnings as `messages`.
 * A failure throws a `TaskError`. Aborting `signal` stops the work on the server.
 */
export async function call(task, request = {}, { signal, onProgress } = {}) {
  const headers = { "content-type": "application/json" };
  try {
    const response = await fetch(`api/${task}`, { method: "POST", headers, body: JSON.stringify(request), signal });
    if (!response.ok) throw await refusalError(response);
    for await (const message of readJsonLines(response)) {
      if (message.error) throw new TaskError(message.error);
      if (message.result) return { ...message.result, messages: message.messages };
      onProgress?.(message.progress);
    }
  } catch (error) {
    if (error instanceof TaskError || error.name === "AbortError") throw error;
  }
  // The connection failed, or it ended with no result.
  awaitServer();
  throw requestError("The studio is not running", "offline");
}

/** Makes a caller whose each call cancels the one before. `run` gives null for a call that was cancelled. */
export function newestOnly() {
  let controller = null;

  function cancel() {
    controller?.abort();
  }

  async function run(task, request, onProgress) {
    cancel();
    controller = new AbortController();
    const { signal } = controller;
    try {
      const result = await call(task, request, { signal, onProgress });
      return signal.aborted ? null : result;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }

  return { run, cancel };
}
