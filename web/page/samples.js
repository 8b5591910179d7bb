/** The sample parties of the welcome screen, and the commands suggested for each. */

import { quoteValue } from "../shared/command-builder.js";
import { translate } from "../shared/i18n.js";
import dccCultists from "./samples/dcc-cultists.txt";
import dccFunnel from "./samples/dcc-funnel.txt";
import risusInvestigators from "./samples/risus-investigators.txt";

/** @import { Button, System } from "../protocol/views.js" */

/**
 * @param {string} labelKey
 * @param {string} command
 * @returns {Button}
 */
function createSceneButton(labelKey, command) {
  return { label: { key: labelKey }, command, primary: true };
}

/** @type {Record<System, { texts: string[], createSceneButtons: () => Button[] }>} */
export const SAMPLES = {
  dcc: {
    texts: [dccFunnel, dccCultists],
    createSceneButtons: () => [
      createSceneButton(
        "page.scene.idol",
        `/morale party dc=12 source=${quoteValue(translate("page.scene.source"))}`,
      ),
      createSceneButton("page.scene.stare", "/madness add Hesper"),
      createSceneButton("page.scene.flee", "/fear safe party"),
    ],
  },
  risus: {
    texts: [risusInvestigators],
    createSceneButtons: () => [
      createSceneButton("page.scene.feast", "/sanity party event=ghoul-feast"),
      createSceneButton("page.scene.burrower", '/sanity "Silas Crake" event=cthonian'),
      createSceneButton("page.scene.book", '/sanity "Sister Benedicta" event=minor-text pump=1'),
    ],
  },
};
