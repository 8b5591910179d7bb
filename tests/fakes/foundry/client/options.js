/** The options of the `World` that serves this client. */
export const worldOptions = await (await fetch("options.json")).json();
export const IS_V14 = worldOptions.generation >= 14;

// Worlds can share an origin and a browser context, and each must start with empty storage.
if (localStorage.getItem("fake.instanceId") !== worldOptions.instanceId) {
  localStorage.clear();
  localStorage.setItem("fake.instanceId", worldOptions.instanceId);
}
