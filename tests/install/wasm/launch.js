// node launch.js MODULE: runs a WASI program, and exits with its status.
const fs = require('node:fs');
const { WASI } = require('node:wasi');

const wasi = new WASI({ version: 'preview1', env: process.env });
const compiled = new WebAssembly.Module(fs.readFileSync(process.argv[2]));
process.exitCode = wasi.start(new WebAssembly.Instance(compiled, { wasi_snapshot_preview1: wasi.wasiImport }));
