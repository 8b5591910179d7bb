/** Without persistent storage, a browser may evict the site's data when it is low on space. */

/** @import { App } from "../app/app.js" */

/**
 * Request persistent storage after the first command, and keep `app.isStorageEvictable` current.
 * @param {App} app
 */
export function managePersistentStorage(app) {
  let hasRequestedPersistence = false;

  async function updateEvictability() {
    // `navigator.storage` is undefined over plain HTTP.
    const isPersistent = await navigator.storage?.persisted().catch(() => false);
    app.setState({ isStorageEvictable: !isPersistent });
  }

  app.session.addChangeListener((response) => {
    if (!response || hasRequestedPersistence) return;
    hasRequestedPersistence = true;
    navigator.storage?.persist().then(updateEvictability, updateEvictability);
  });
  updateEvictability();
}
