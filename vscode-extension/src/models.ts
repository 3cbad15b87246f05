/** Choosing a model, and lending the editor's own to the server. */

import * as vscode from "vscode";

import { messageOf } from "./protocol";
import type { Server } from "./server";

const EDITOR = "editor";
const JUSTIFICATION = "Sayso compiles the sentences that its rules leave open, and repairs steps.";

interface Choice extends vscode.QuickPickItem {
  model?: string;
  editorModel?: string;
}

export function followModel(server: Server): vscode.Disposable {
  const send = () => {
    server.choose({ model: settings().get<string>("model") ?? null });
  };
  send();
  return vscode.Disposable.from(
    vscode.commands.registerCommand("sayso.chooseModel", () => chooseModel(server)),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("sayso.model")) {
        send();
      }
    }),
  );
}

export async function askEditorModel(
  { prompt }: { prompt: string },
  token: vscode.CancellationToken,
): Promise<{ text: string } | { refusal: string }> {
  const id = settings().get<string>("editorModel");
  const [model] = await vscode.lm.selectChatModels(id ? { id } : undefined);
  if (model === undefined) {
    const which = id ? `named ${id}` : "to lend";
    return { refusal: `VS Code has no language model ${which}; sign in to one, or choose another` };
  }
  try {
    const messages = [vscode.LanguageModelChatMessage.User(prompt)];
    const response = await model.sendRequest(messages, { justification: JUSTIFICATION }, token);
    let text = "";
    for await (const piece of response.text) {
      text += piece;
    }
    return { text };
  } catch (error) {
    return { refusal: `${model.name} gave no answer: ${messageOf(error)}` };
  }
}

async function chooseModel(server: Server): Promise<void> {
  const [{ models }, lent] = await Promise.all([
    server.ask("sayso/models"),
    vscode.lm.selectChatModels(),
  ]);
  const choices: Choice[] = [
    { label: "As sayso.toml says" },
    ...lent.map(({ name, id }) => ({
      label: name,
      description: "through VS Code, with no key",
      model: EDITOR,
      editorModel: id,
    })),
    // The others take a name of the user's, which the setting can hold.
    ...models
      .filter((name) => name !== EDITOR && !name.includes(":"))
      .map((name) => ({ label: name, model: name })),
  ];
  const choice = await vscode.window.showQuickPick(choices, { title: "Compile and repair with" });
  if (choice) {
    const isLocal = settings().inspect("model")?.workspaceValue !== undefined;
    await settings().update("editorModel", choice.editorModel, !isLocal);
    await settings().update("model", choice.model, !isLocal);
  }
}

function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("sayso");
}
