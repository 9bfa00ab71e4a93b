// Runs FOLDER/main.py in stock Pyodide, with FOLDER as /job.
// Usage: node stock-python.mjs PYODIDE_FOLDER FOLDER ENVIRONMENT_JSON

import { pathToFileURL } from "node:url";

const [indexURL = "", folder = "", environment = ""] = process.argv.slice(2);
const loader = pathToFileURL(`${indexURL}/pyodide.mjs`).href;
const { loadPyodide }: typeof import("pyodide") = await import(loader);
try {
  // Without indexURL, Pyodide finds its folder from a stack trace, which fails on parentheses.
  const python = await loadPyodide({
    indexURL,
    env: JSON.parse(environment),
    // The folder is mounted before Python starts, so that start-up can import from it.
    async fsInit(files) {
      files.mkdir("/job");
      files.mount(files.filesystems.NODEFS, { root: folder }, "/job");
    },
  });
  python.runPython("import runpy; runpy.run_path('/job/main.py', run_name='__main__')");
} catch (error) {
  // An uncaught error would print a line of Pyodide's source that is a megabyte long.
  console.error(String(error));
  process.exitCode = 1;
}
