/** The icon and label of the module's buttons and windows. */

import { translate } from "../../shared/i18n.js";
import { isDccWorld } from "../common/actors.js";

export const ICON_CLASS = "fa-solid fa-ghost";

export const getMechanicLabel = () => translate(isDccWorld() ? "button.morale" : "button.sanity");
