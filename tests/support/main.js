/** The harness page's script. */

import { engine } from "../../web/engine/page-engine.js";

window.engine = engine;
