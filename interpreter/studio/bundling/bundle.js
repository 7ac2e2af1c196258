// Bundles CodeMirror into dist/, beside the licences of the packages that went into it.

const { buildSync } = require("esbuild");
const { writeLicences } = require("./licences.js");

const { metafile } = buildSync({
  entryPoints: ["codemirror.js"],
  outfile: "dist/codemirror.js",
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});

writeLicences(metafile, "dist/LICENCES.txt");
