import * as vscode from "vscode";

import { SERVER_PATH_SETTING } from "./locate";
import { Server } from "./server";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("Sayso", { log: true });
  const own = (server = new Server(log));
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("sayso.restartServer", () => own.restart()),
    vscode.commands.registerCommand("sayso.showLog", () => {
      log.show();
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => own.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(SERVER_PATH_SETTING)) {
        await own.restart();
      }
    }),
  );
  await own.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
