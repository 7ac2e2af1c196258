// Bundles the extension into dist/, beside the licences of the packages that went into it.

const { buildSync } = require("esbuild");
const { writeLicences } = require("../../studio/bundling/licences.js");

const { metafile } = buildSync({
  entryPoints: ["extension.js"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
  metafile: true,
});

writeLicences(metafile, "dist/LICENCES.txt");
