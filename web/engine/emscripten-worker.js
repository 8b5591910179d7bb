/** The Worker's entry script in a build that skips the snapshot. */

import { initializeInterpreter } from "./emscripten-loader.js";
import { serveRequests } from "./worker.js";

serveRequests(initializeInterpreter);
