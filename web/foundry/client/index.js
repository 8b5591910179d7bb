/**
 * The interface of the code that every client loads. Because `main.js` and `gm/` both import it,
 * the bundler puts this whole layer in one chunk, which compresses better than two.
 */

export { api, listenForChanges } from "./api.js";
export { registerCatalogs } from "./catalogs.js";
export { registerChatHooks } from "./chat.js";
export { registerChatInputHook } from "./chat-input.js";
export { HELP_COMMAND, TRANSIENT_CARD_KEY } from "./commands.js";
export { registerControls } from "./controls.js";
export { registerCopyHooks } from "./copies.js";
export { registerFearIcons } from "./fear-icons.js";
export { setGmLoader } from "./gm-loader.js";
export { registerJournalLinks } from "./journal-links.js";
export { getMechanicLabel } from "./labels.js";
export { registerMessageRevealHook } from "./message-reveal.js";
export { registerPenalties } from "./penalties.js";
export { registerRedrawHooks } from "./redraw.js";
export { registerRegionBehavior } from "./regions.js";
export { registerSettings } from "./settings.js";
export { hasStripAnchor, registerSheetHooks } from "./sheets.js";
export { formatVersions, registerStartupSettings, startIfActiveGm } from "./startup.js";
export { registerTokenHover } from "./token-hover.js";
export { createUiHost } from "./ui-host.js";
export { openWindow } from "./windows.js";
export { callWriter, listenForResponses, startWriterIfActiveGm } from "./writer-client.js";
