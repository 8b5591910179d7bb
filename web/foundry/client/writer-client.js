/** Sends requests to the writer, which is the one client that runs Python and writes documents. */

import { UserError } from "../../shared/errors.js";
import { translate } from "../../shared/i18n.js";
import { reportError } from "../common/notifications.js";
import { addSocketListener, monitorConnection, sendSocketMessage } from "../common/socket.js";
import { loadDeferredCatalog, needsDeferredCatalog } from "./catalogs.js";

/**
 * @import { Operation, WriterRequest, WriterResponse, WriterResult } from "../common/socket-messages.js"
 */

const RESEND_INTERVAL_MS = 2500;
const MAX_SEND_ATTEMPTS = 20;

/** @type {Map<string, (response: WriterResponse) => void>} By message id. */
const responseResolvers = new Map();

const loadWriterModule = () => import("../writer/index.js");

export function startWriterIfActiveGm() {
  if (!game.ready || !game.users.activeGM?.isSelf) return;
  loadWriterModule()
    .then((writerModule) => writerModule.startWriter())
    .catch(reportError);
}

/** Any GM may become the writer later, so each checks at once what it has missed. */
function handleReconnection() {
  if (!game.user.isGM) return;
  loadWriterModule()
    .then((writerModule) => writerModule.verifyCache())
    .then(startWriterIfActiveGm, reportError);
}

export function listenForResponses() {
  monitorConnection(handleReconnection);
  addSocketListener("response", ({ messageId, response }, sender) => {
    if (sender.isGM) responseResolvers.get(messageId)?.(response);
  });
}

/**
 * Resend `request` until a response arrives, because the active GM may be loading or may change.
 * @param {WriterRequest} request
 * @returns {Promise<WriterResponse>}
 */
async function sendRequest(request) {
  // The socket would buffer the request, and send it at some later time.
  if (!game.socket.connected) throw new Error(translate("foundry.connection.offline"));
  const messageId = foundry.utils.randomID();
  /** @type {Promise<WriterResponse>} */
  const responsePromise = new Promise((resolve) => responseResolvers.set(messageId, resolve));
  try {
    for (let attempt = 0; attempt < MAX_SEND_ATTEMPTS; attempt += 1) {
      const { activeGM } = game.users;
      if (!activeGM) {
        throw new Error(translate(attempt ? "foundry.error.gmLeft" : "foundry.error.noGm"));
      }
      const writerModule = activeGM.isSelf && (await loadWriterModule());
      if (writerModule && (await writerModule.isWriter())) {
        const localResponse = await writerModule.executeRequest(request, game.user);
        if (localResponse) return localResponse;
        continue;
      }
      sendSocketMessage("request", { messageId, request, isResent: attempt > 0 }, [activeGM]);
      /** @type {Promise<void>} */
      const timeout = new Promise((resolve) => setTimeout(resolve, RESEND_INTERVAL_MS));
      const response = await Promise.race([responsePromise, timeout]);
      if (response) return response;
    }
    throw new Error(translate("foundry.error.silence"));
  } finally {
    responseResolvers.delete(messageId);
  }
}

/**
 * @template {Operation} Name
 * @param {Name} operation
 * @param {WriterRequest<Name>["parameters"]} parameters
 * @param {Partial<Pick<WriterRequest, "id" | "isDryRun">>} [options]
 * @returns {Promise<WriterResult<Name>>} Rejects with an Error whose message is for the user.
 */
export async function callWriter(
  operation,
  parameters,
  { id = foundry.utils.randomID(), isDryRun } = {},
) {
  if (!game.ready) await new Promise((resolve) => Hooks.once("ready", () => resolve(null)));
  const sceneId = canvas?.scene?.id;
  const response = await sendRequest({ id, operation, parameters, sceneId, isDryRun });
  if ("error" in response) {
    if (needsDeferredCatalog(response)) await loadDeferredCatalog();
    throw new UserError(response.error, response.buttons, response.fieldError);
  }
  return /** @type {WriterResult<Name>} */ (response.result);
}
