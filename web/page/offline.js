import { translate } from "../shared/i18n.js";

/** @import { App } from "../app/app.js" */

/**
 * Register the service worker that caches the site for offline use. A new version is not
 * activated until the GM chooses to reload.
 * @param {App} app
 */
export async function registerServiceWorker(app) {
  const { serviceWorker } = navigator;
  // If registration is denied, as in a private window, the page still works while online.
  const registration = await serviceWorker?.register("service-worker.js").catch(() => undefined);
  if (!registration) return;

  function showUpdateNotice() {
    const waitingWorker = registration?.active && registration.waiting;
    if (!waitingWorker) return;
    const reloadAction = {
      label: translate("page.update.reload"),
      run: () => waitingWorker.postMessage("skipWaiting"),
    };
    app.setNotice("update", { text: translate("page.update.ready"), actions: [reloadAction] });
  }

  const watchInstallation = () =>
    registration.installing?.addEventListener("statechange", showUpdateNotice);
  registration.addEventListener("updatefound", watchInstallation);
  watchInstallation();
  showUpdateNotice();

  // Every tab reloads, so that none runs the old scripts with the new Python runtime.
  let hasController = Boolean(serviceWorker.controller);
  serviceWorker.addEventListener("controllerchange", () => {
    if (hasController) location.reload();
    hasController = true;
  });
}
