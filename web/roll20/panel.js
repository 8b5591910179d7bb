/** The panel: the app, in an iframe with the extension's origin. Each Roll20 game has one table. */

import { mountApp } from "../app/mount.js";
import { engine } from "../engine/page-engine.js";
import { loadCatalog } from "../shared/catalog-loader.js";
import { SerialQueue } from "../shared/serial-queue.js";
import { HANDOUT_METHODS } from "./handout-methods.js";
import { acceptHandshake } from "./handshake.js";
import { AbandonedTokens } from "./panel/abandoned-tokens.js";
import { BackupScreens } from "./panel/backup/backup-screens.js";
import { TableBackup } from "./panel/backup/table-backup.js";
import { CharacterImporter } from "./panel/character-importer.js";
import { ButtonSigner } from "./panel/chat-buttons.js";
import { runChatCommand } from "./panel/chat-command.js";
import { ChatOutbox } from "./panel/chat-outbox.js";
import { ChatPublisher } from "./panel/chat-publisher.js";
import { RollProcessor } from "./panel/chat-rolls.js";
import { CueSender } from "./panel/cue-sender.js";
import { isDoctorCommand, openDoctorDialog } from "./panel/doctor.js";
import { ExtensionStore } from "./panel/extension-store.js";
import { loadGamePreferences } from "./panel/game-preferences.js";
import { Journal } from "./panel/journal.js";
import { renderJournalPicker } from "./panel/journal-picker.js";
import { renderOtherTables } from "./panel/other-tables.js";
import { PlayerNames } from "./panel/player-names.js";
import { watchStorage } from "./panel/storage-warnings.js";
import { resolveCampaign } from "./panel/table-items.js";
import { TokenSync } from "./panel/token-sync.js";
import { Warnings } from "./panel/warnings.js";
import { renderWelcome } from "./panel/welcome.js";
import { connectRpc, createPortTransport } from "./rpc.js";
import { LANGUAGE_KEY, readStorage, tryWriteStorage } from "./storage.js";
import { TOKEN_METHODS } from "./token-methods.js";

/** @import { App } from "../app/app.js" */
/** @import { EditorApi, PanelApi, RpcProxy } from "./rpc-interfaces.js" */

const RENDER_DELAY_MS = 16;

async function loadLanguage() {
  const language = await readStorage(LANGUAGE_KEY);
  await loadCatalog(language);
  return language;
}

/** @param {RpcProxy<EditorApi>} editor */
async function loadGame(editor) {
  const game = await editor.getGameSnapshot();
  const fixedCampaign = await resolveCampaign(game);
  await loadGamePreferences(fixedCampaign.id);
  return { game, fixedCampaign };
}

/**
 * While the GM works in Roll20's own window, a result is posted there before the panel is rendered.
 * @param {App} app
 */
function deferUnfocusedRenders(app) {
  const { render } = app;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  app.render = () => {
    clearTimeout(timer);
    if (document.hasFocus()) render();
    else timer = setTimeout(render, RENDER_DELAY_MS);
  };
}

/** It needs no editor, so it loads during the handshake. */
const languagePromise = loadLanguage();

/**
 * @param {RpcProxy<EditorApi>} editor
 * @returns {Promise<{ app: App, outbox: ChatOutbox, rollProcessor: RollProcessor,
 *   refreshJournal(): void }>}
 */
async function startApp(editor) {
  const [language, { game, fixedCampaign }] = await Promise.all([
    languagePromise,
    loadGame(editor),
  ]);
  const store = new ExtensionStore(editor, () => app.session.repository.isMemoryOnly);
  /** @type {App} */
  const app = mountApp(document.body, {
    engine,
    languageSetting: { value: language, save: (value) => tryWriteStorage(LANGUAGE_KEY, value) },
    fixedCampaign,
    store,
    hasReadOnlySheets: true,
    includeChatReport: true,
    renderWelcome: () => null,
  });
  deferUnfocusedRenders(app);
  const warnings = new Warnings(app, editor);
  watchStorage(app, editor, warnings);
  const abandonedTokens = new AbandonedTokens(app.session);
  const backup = new TableBackup({ app, editor, game, store, abandonedTokens });
  const backupScreens = new BackupScreens(app, backup, warnings);
  const signer = new ButtonSigner(app.session.campaign.id);
  /** @type {ChatOutbox} */
  const outbox = new ChatOutbox(editor, warnings, signer, () => journal.game.hasChatLog);
  const journal = new Journal({ session: app.session, editor, warnings, outbox, game });
  const playerNames = new PlayerNames(app, journal);
  const cueSender = new CueSender({ app, journal, outbox, warnings });
  const publisher = new ChatPublisher({ app, editor, outbox, cueSender });
  const rollProcessor = new RollProcessor({ app, backup, journal, outbox, warnings });
  const importer = new CharacterImporter({ app, journal, outbox, store });
  const tokenSync = new TokenSync({
    app,
    editor,
    journal,
    importer,
    outbox,
    warnings,
    abandonedTokens,
  });

  const { options } = app;
  options.runHostCommand = (command) =>
    isDoctorCommand(command) ? openDoctorDialog(app, editor, backupScreens.isVerified) : undefined;
  options.beforeCommand = async (_app, command, selectedTokenIds) => {
    const confirmation = backupScreens.confirmTable();
    await journal.syncSheets(confirmation);
    if (!(await confirmation)) return false;
    const targets = await tokenSync.prepareCommand(command, selectedTokenIds);
    return targets && (await importer.importForCommand(command)) && targets;
  };
  options.getCardActions = ({ id }) => (id === null ? [] : [publisher.createCopyCardAction(id)]);
  options.getRecapActions = (card) => [publisher.createPostRecapAction(card)];
  options.findHostPlayer = ({ id }) => playerNames.namesByCharacterId[id];
  options.renderImportSource = () => renderJournalPicker(journal, importer);
  options.renderWelcome = () =>
    renderWelcome(app, renderJournalPicker(journal, importer), backupScreens.renderQuestion());
  options.renderOtherCampaigns = () => [
    backupScreens.renderCopies(),
    renderOtherTables(app, store),
  ];

  // A rejection is not reported here, because the engine or the store shows its own notice.
  const refreshJournal = () =>
    void journal
      .syncSheets()
      .then(() => playerNames.refreshNames())
      .then(app.render, app.render);
  addEventListener("focus", refreshJournal);
  document.documentElement.addEventListener("pointerenter", refreshJournal);
  app.session.addChangeListener((response) => {
    if (!response) return;
    publisher.publishResponse(response);
    if (response.names.length || response.removed.length) refreshJournal();
  });
  app.render();
  refreshJournal();
  return { app, outbox, rollProcessor, refreshJournal };
}

/** @param {MessagePort} port The channel to the content script. */
function servePanelApi(port) {
  // Commands run in the order typed, even while one waits for the GM's input.
  const commandQueue = new SerialQueue();
  // A command typed in chat can open a dialog while the panel is closed.
  function revealOpenDialog() {
    if (document.querySelector("dialog")) editor.openPanel();
  }
  new MutationObserver(revealOpenDialog).observe(document.body, { childList: true });

  /** @type {PanelApi} */
  const panelApi = {
    ping() {},
    processRoll: async (roll) => (await startup).rollProcessor.processRoll(roll),
    pressChatButton: async (target) => (await startup).outbox.pressButton(target),
    handlePanelOpened: async () => (await startup).refreshJournal(),
    async runCommand(command, selectedTokenIds) {
      revealOpenDialog();
      return commandQueue.enqueue(async () =>
        runChatCommand((await startup).app, command, selectedTokenIds),
      );
    },
  };
  /** @type {RpcProxy<EditorApi>} */
  const editor = connectRpc(createPortTransport(port), panelApi, [
    "getGameSnapshot",
    "detectFeatures",
    ...HANDOUT_METHODS,
    ...TOKEN_METHODS,
    "readSheets",
    "postChatMessage",
    "openPanel",
    "acquireStorageLock",
    "releaseStorageLock",
    "showToastIfClosed",
  ]);
  const startup = startApp(editor);
}

acceptHandshake().then(servePanelApi);
