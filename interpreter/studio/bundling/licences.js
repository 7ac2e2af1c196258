// Writes one file with the licence of each package in an esbuild bundle.

const fs = require("node:fs");

exports.writeLicences = (metafile, target) => {
  const folders = Object.keys(metafile.inputs).flatMap(
    (file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const licences = [...new Set(folders)].flatMap((folder) =>
    fs
      .readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `${folder}\n\n${fs.readFileSync(`${folder}/${name}`, "utf8")}`),
  );
  fs.writeFileSync(target, licences.join("\n\n"));
};
