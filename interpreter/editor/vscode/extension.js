// Starts `cardwright lsp` for rulebooks, and again whenever its path is changed.

const { commands, window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const SETTING = "cardwright.path";

let client;

async function start() {
  const command = workspace.getConfiguration().get(SETTING);
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "cardwright" }));
  // Windows looks for a command in the current folder first, which would be the rulebook's.
  const server = { command, args: ["lsp"], options: { cwd: __dirname } };
  client = new LanguageClient("cardwright", "Cardwright", server, { documentSelector });
  try {
    await client.start();
  } catch {
    const message = `Could not run "${command}". Give the full path of the cardwright command.`;
    window.showErrorMessage(message, "Open settings").then((chosen) => {
      if (chosen) commands.executeCommand("workbench.action.openSettings", SETTING);
    });
  }
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

exports.activate = (context) => {
  const restart = (event) => event.affectsConfiguration(SETTING) && stop().then(start);
  context.subscriptions.push(workspace.onDidChangeConfiguration(restart));
  return start();
};

exports.deactivate = stop;
