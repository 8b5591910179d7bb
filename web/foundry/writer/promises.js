/**
 * Like `Promise.all`, but reject only after every promise has settled, so that a retry never
 * overlaps a write in progress.
 * @param {unknown[]} promises
 */
export async function waitForAll(promises) {
  await Promise.allSettled(promises);
  await Promise.all(promises);
}
