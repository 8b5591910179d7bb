/** The entry point of the page: the GM's app or, with `?players=CAMPAIGN_ID`, a player window. */

import { mountApp } from "../app/mount.js";
import { readPreference, writePreference } from "../app/storage/preferences.js";
import { engine, isSingleFilePage } from "../engine/page-engine.js";
import { loadCatalog } from "../shared/catalog-loader.js";
import { createPublicApi } from "./api.js";
import { registerServiceWorker } from "./offline.js";
import { managePersistentStorage } from "./persistence.js";
import { mountPlayerWindow } from "./player-window.js";
import { renderWelcome } from "./welcome.js";

/** Caching the runtime for offline use right away would slow the first command. */
const SERVICE_WORKER_DELAY_MS = 1000;

const playerCampaignId = new URLSearchParams(location.search).get("players");

const languageSetting = {
  value: readPreference("language"),
  save: (/** @type {string} */ language) => writePreference("language", language),
};
const catalogReady = loadCatalog(languageSetting.value);

function startApp() {
  const app = mountApp(document.body, { engine, renderWelcome, languageSetting });
  managePersistentStorage(app);
  if (!isSingleFilePage) {
    app.session
      .synchronize()
      .then(() => setTimeout(registerServiceWorker, SERVICE_WORKER_DELAY_MS, app));
  }
  return app;
}

if (playerCampaignId) {
  engine.stop();
  catalogReady.then(() => mountPlayerWindow(document.body, playerCampaignId));
} else {
  Object.assign(window, { unnerved: createPublicApi(catalogReady.then(startApp)) });
}
