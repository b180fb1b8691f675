// Sending files to the server, and starting and following its jobs.

import { api } from "../connection.js";

const RETRY_MS = 1000;
const BRIEF_RETRIES = 5;
const PROXY_FAILURES = [502, 503, 504];
const NOT_THE_HOST = "This page is for the host alone. If that is you, open the link that Cardwright showed when it started.";

let largestUpload = Infinity;

export const isOver = (job) => job.state === "done" || job.state === "failed";
export const bytes = (count) => (count < 1e6 ? `${Math.ceil(count / 1e3)} KB` : `${+(count / 1e6).toFixed(1)} MB`);

/** What a page needs to begin. It fails for a guest. */
export async function arrive() {
  const [overview, shelf] = await Promise.all([api("studio"), api("games")]).catch((error) => {
    throw error.status === 403 ? new Error(NOT_THE_HOST) : error;
  });
  largestUpload = overview.largest_upload;
  return { ...overview, games: shelf.games, problems: shelf.problems };
}

export async function upload(file) {
  if (file.size > largestUpload) throw new Error(`${file.name} is ${bytes(file.size)}, and the limit is ${bytes(largestUpload)}.`);
  return api(`studio/uploads?name=${encodeURIComponent(file.name)}`, file);
}

/** The jobs at an address: "studio" for the two pages, or `projects/ID`. */
export function jobsAt(address) {
  const start = (task) => api(`${address}/jobs`, task);
  const fileOf = (job, name) => `api/${address}/jobs/${job.id}/${encodeURIComponent(name)}`;

  /** Newest first, without previews and quotes. */
  const list = async () => (await api(`${address}/jobs`)).jobs;

  /** Ends a job, and removes its files. It throws unless the job has surely gone. */
  async function cancel(job) {
    await api(`${address}/jobs/${job.id}`, undefined, "DELETE").catch((error) => {
      if (error.status !== 404) throw error;
    });
  }

  /** The same, for tidying up, where a failure is nobody's concern. */
  const discard = (job) => cancel(job).catch(() => {});

  /**
   * Tells `onnews` how a job stands until it is over, or `signal` says to stop asking. The server sets the pace.
   * While it cannot be reached, the job is as it was last seen, and `offline`.
   */
  async function follow(job, onnews, signal, retries = Infinity) {
    for (let over = false, failures = 0; !over && !signal?.aborted; ) {
      try {
        job = await api(`${address}/jobs/${job.id}`);
        failures = 0;
      } catch (error) {
        const offline = (!error.status || PROXY_FAILURES.includes(error.status)) && ++failures < retries;
        job = offline ? { ...job, offline } : { ...job, offline, state: "failed", error: error.message, files: [] };
      }
      over = isOver(job);
      if (!signal?.aborted) onnews?.(job);
      if (job.offline && !over) await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    return job;
  }

  /** For work that matters only until it is asked for again. A run that has been overtaken gives null. */
  function latestOnly() {
    let latest;
    let queue = Promise.resolve();

    async function run(task, signal) {
      if (signal.aborted || !task) return null;
      const job = await follow(await start(task), null, signal, BRIEF_RETRIES);
      if (signal.aborted) await discard(job);
      else if (job.state === "failed") throw new Error(job.error);
      return signal.aborted ? null : job;
    }

    return (task) => {
      latest?.abort();
      const { signal } = (latest = new AbortController());
      // One at a time, so that a burst of changes cannot fill the server's queue.
      const ran = queue.then(() => run(task, signal));
      queue = ran.catch(() => {});
      return ran.catch((error) => (signal.aborted ? null : Promise.reject(error)));
    };
  }

  return { start, list, follow, cancel, discard, fileOf, latestOnly };
}
