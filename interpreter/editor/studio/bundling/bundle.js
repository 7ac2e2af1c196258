// Bundles CodeMirror into dist/, beside the licences of the packages that went into it.

const fs = require("node:fs");
const { buildSync } = require("esbuild");

const { metafile } = buildSync({
  entryPoints: ["codemirror.js"],
  outfile: "dist/codemirror.js",
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});

const folders = Object.keys(metafile.inputs).flatMap(
  (file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
const licences = [...new Set(folders)].flatMap((folder) =>
  fs
    .readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder}\n\n${fs.readFileSync(`${folder}/${name}`, "utf8")}`),
);
fs.writeFileSync("dist/LICENCES.txt", licences.join("\n\n"));
