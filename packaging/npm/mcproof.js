#!/usr/bin/env node
// Runs the binary that npm installed for this platform.
// @ts-check
"use strict";

const { spawn } = require("node:child_process");

/** @returns {string} */
function findBinary() {
  const platform = `${process.platform}-${process.arch}`;
  try {
    return require.resolve(`mcproof-${platform}/bin/mcproof${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    console.error(`error: the package mcproof-${platform} is not installed. Either there is no binary for this`);
    console.error("platform, or optional dependencies were left out.");
    process.exit(3);
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });

// mcproof ends its targets and writes its report when it is interrupted, so it must hear of that and be waited for.
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => {
  console.error(`error: cannot start mcproof: ${error.message}`);
  process.exit(3);
});
child.on("exit", (status) => process.exit(status ?? 3));
