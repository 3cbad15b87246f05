const { readFileSync } = require("node:fs");
const vscode = require("vscode");

const MODEL = {
  id: "scripted",
  name: "Scripted model",
  family: "scripted",
  version: "1",
  maxInputTokens: 100000,
  maxOutputTokens: 10000,
  capabilities: {},
};

exports.activate = () => {
  vscode.lm.registerLanguageModelChatProvider("tests", {
    provideLanguageModelChatInformation: () => [MODEL],
    provideTokenCount: async () => 1,
    async provideLanguageModelChatResponse(_model, _messages, _options, progress) {
      const file = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, "answer.json");
      progress.report(new vscode.LanguageModelTextPart(readFileSync(file.fsPath, "utf8")));
    },
  });
};
