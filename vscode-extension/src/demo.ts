/** Copies the example tests to where the user can edit them. */

import { cp } from "node:fs/promises";

import * as vscode from "vscode";

export async function openDemo(context: vscode.ExtensionContext): Promise<void> {
  const home = vscode.workspace.workspaceFolders?.[0]?.uri ?? context.globalStorageUri;
  const folder = vscode.Uri.joinPath(vscode.Uri.file(home.fsPath), "sayso-demo");
  // A second visit keeps the user's changes.
  await cp(context.asAbsolutePath("dist/examples"), folder.fsPath, {
    recursive: true,
    force: false,
  });
  await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, "sign-in.test.md"), {
    preview: false,
    viewColumn: vscode.window.activeTextEditor ? vscode.ViewColumn.Active : besideAnyTab(),
  });
}

/** The walkthrough stays in view. */
function besideAnyTab(): vscode.ViewColumn {
  const { activeTab } = vscode.window.tabGroups.activeTabGroup;
  return activeTab ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
}
