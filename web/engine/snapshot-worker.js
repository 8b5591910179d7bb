/** The Worker's entry script. */

import { restoreInterpreter } from "./snapshot-loader.js";
import { serveRequests } from "./worker.js";

serveRequests(restoreInterpreter);
