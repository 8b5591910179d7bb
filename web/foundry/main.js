/**
 * The module's entry point, which every client loads.
 *
 * A directory imports only from those to its right: gm > client > writer | dcc > common.
 * `gm/` and `writer/` are loaded on demand, so a player downloads neither of them, nor Python.
 */

import {
  api,
  listenForChanges,
  listenForResponses,
  registerCatalogs,
  registerChatHooks,
  registerChatInputHook,
  registerControls,
  registerCopyHooks,
  registerFearIcons,
  registerJournalLinks,
  registerMessageRevealHook,
  registerPenalties,
  registerRedrawHooks,
  registerRegionBehavior,
  registerSettings,
  registerSheetHooks,
  registerStartupSettings,
  registerTokenHover,
  setGmLoader,
  startIfActiveGm,
  startWriterIfActiveGm,
} from "./client/index.js";
import { isDccWorld } from "./common/actors.js";

setGmLoader(() => import("./gm/index.js"));

Hooks.once("init", () => {
  registerCatalogs();
  Object.assign(game.modules.get("unnerved"), { api });
  registerSettings();
  registerStartupSettings();
  registerChatHooks();
  registerChatInputHook();
  registerMessageRevealHook();
  if (isDccWorld()) registerFearIcons();
  registerJournalLinks();
  registerRegionBehavior();
  registerSheetHooks();
  registerControls();
  registerRedrawHooks();
  registerCopyHooks();
  registerTokenHover();
});

Hooks.once("setup", () => {
  if (isDccWorld()) registerPenalties();
  listenForResponses();
  listenForChanges();
});

Hooks.once("ready", startWriterIfActiveGm);
Hooks.once("ready", startIfActiveGm);
Hooks.on("userConnected", startWriterIfActiveGm);
