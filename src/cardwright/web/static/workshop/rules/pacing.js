// Asking the server no faster than it answers.

/** Runs `work` one at a time. Calls that come meanwhile share a single further run. */
export function oneAtATime(work) {
  let running = Promise.resolve();
  let next = null;
  return () =>
    (next ??= running.then(() => {
      next = null;
      const done = work();
      running = done.catch(() => {});
      return done;
    }));
}
