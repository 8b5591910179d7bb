/**
 * Call a function of `pyodide_steps.py` inside Pyodide. Standard input is JSON: `functionName`,
 * `stdlibPath`, and `mounts`, which maps each mount point to a directory of the host.
 */

import { json } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const { functionName, mounts, stdlibPath } = await json(process.stdin);

try {
  const pyodide = await loadPyodide({
    stdLibURL: stdlibPath,
    env: {
      // Bytecode without docstrings or column numbers is much smaller. It keeps line numbers.
      PYTHONOPTIMIZE: "2",
      PYTHONNODEBUGRANGES: "1",
      PYTHONDONTWRITEBYTECODE: "1",
      // These two make the output reproducible.
      PYTHONHASHSEED: "0",
      SOURCE_DATE_EPOCH: "1000000000",
    },
  });
  for (const [mountPoint, hostDirectory] of Object.entries(mounts)) {
    pyodide.mountNodeFS(mountPoint, hostDirectory);
  }
  pyodide.runPython('import sys; sys.path.append("/compiler")');
  await pyodide.runPythonAsync(`import pyodide_steps; await pyodide_steps.${functionName}()`);
  process.exit(0);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
