/** Which documents are tests or fragments, and which of them the author is working on. */

import * as vscode from "vscode";

import type { Server } from "./server";

export class Focus implements vscode.Disposable {
  private readonly roles = new Map<string, string>();
  private last: vscode.TextDocument | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable[];
  readonly onDidChange = this.changed.event;

  constructor(server: Server) {
    server.on("sayso/role", ({ uri, role }) => {
      this.roles.set(vscode.Uri.parse(uri).toString(), role);
      this.setContexts();
      this.update();
    });
    this.subscriptions = [
      vscode.window.onDidChangeActiveTextEditor(this.update),
      vscode.window.onDidChangeVisibleTextEditors(this.update),
    ];
  }

  /** It stays while the focus is on something else, such as the device panel. */
  get editor(): vscode.TextEditor | undefined {
    const ours = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].filter(
      (each) => each && this.isOurs(each.document),
    );
    return ours.find((each) => each?.document === this.last) ?? ours[0];
  }

  dispose(): void {
    vscode.Disposable.from(this.changed, ...this.subscriptions).dispose();
  }

  private isOurs(document: vscode.TextDocument): boolean {
    return (this.roles.get(document.uri.toString()) ?? "other") !== "other";
  }

  private readonly update = (): void => {
    const active = vscode.window.activeTextEditor?.document;
    this.last = active && this.isOurs(active) ? active : this.last;
    this.changed.fire();
  };

  private setContexts(): void {
    // `resourcePath` is spelt as the system does in a local window, and as a URI does in a remote.
    const paths = (...wanted: string[]) =>
      [...this.roles]
        .filter(([, role]) => wanted.includes(role))
        .map(([uri]) => vscode.Uri.parse(uri))
        .flatMap((uri) => [uri.fsPath, uri.path]);
    void vscode.commands.executeCommand("setContext", "sayso.tests", paths("test"));
    void vscode.commands.executeCommand("setContext", "sayso.prose", paths("test", "fragment"));
  }
}
