/** What the user sees while there is no server. */

import * as vscode from "vscode";

import { SERVER_COMMANDS } from "./commands";
import { SERVER_PATH_SETTING } from "./locate";

/** Speaks up once for a test, and for each command. Other Markdown is not interrupted. */
export function explainMissingServer(reason: string, canInstall: boolean): vscode.Disposable {
  let hasSpoken = false;
  const onOpen = (document: vscode.TextDocument) => {
    if (!hasSpoken && isSurelyOurs(document)) {
      hasSpoken = true;
      void explain(reason, canInstall);
    }
  };
  vscode.workspace.textDocuments.forEach(onOpen);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(onOpen),
    ...SERVER_COMMANDS.map((name) =>
      vscode.commands.registerCommand(name, () => explain(reason, canInstall)),
    ),
  );
}

function isSurelyOurs(document: vscode.TextDocument): boolean {
  return (
    /(\.test\.md|[/\\]sayso\.toml)$/i.test(document.fileName) ||
    (document.languageId === "markdown" && /^\s*@include\s.*\.md\b/m.test(document.getText()))
  );
}

async function explain(reason: string, canInstall: boolean): Promise<void> {
  const offer = `${reason} Sayso can also install it in a private Python environment.`;
  // VS Code hides any milder message after a few seconds, buttons and all.
  const choice = await (canInstall
    ? vscode.window.showErrorMessage(offer, "Install", "Open Setting")
    : vscode.window.showErrorMessage(reason, "Open Setting", "Try Again"));
  if (choice === "Install") {
    await vscode.commands.executeCommand("sayso.installServer");
  } else if (choice === "Open Setting") {
    await vscode.commands.executeCommand("workbench.action.openSettings", SERVER_PATH_SETTING);
  } else if (choice === "Try Again") {
    await vscode.commands.executeCommand("sayso.restartServer");
  }
}
