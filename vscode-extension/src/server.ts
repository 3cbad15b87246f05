/** The language server's process, from finding it to stopping it. */

import { homedir } from "node:os";

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { withActiveEditor } from "./commands";
import { locateServer, type Program, workspaceFolders } from "./locate";
import { explainMissingServer } from "./missing";
import { showPlanBeside } from "./plan";

/** Time for a run to stop and put the device back, before the server is killed. */
const STOP_MS = 10_000;

export class Server {
  private client: LanguageClient | undefined;
  private standIn: vscode.Disposable | undefined;
  private lastChange = Promise.resolve();

  constructor(private readonly log: vscode.LogOutputChannel) {}

  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.end();
      await this.begin();
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.end());
  }

  /** Two servers must never run side by side, since each registers the same commands. */
  private inTurn(change: () => Promise<void>): Promise<void> {
    this.lastChange = this.lastChange.then(change).catch((error: unknown) => {
      this.log.error(String(error));
    });
    return this.lastChange;
  }

  private async begin(): Promise<void> {
    try {
      const program = locateServer();
      this.log.info(`Starting ${program.file}, from ${program.origin}`);
      const client = createClient(program, this.log);
      await client.start();
      this.client = client;
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      this.log.error(reason);
      this.standIn = explainMissingServer(reason);
    }
  }

  private async end(): Promise<void> {
    const { client, standIn } = this;
    this.client = this.standIn = undefined;
    standIn?.dispose();
    await client?.dispose(STOP_MS).catch((error: unknown) => {
      this.log.warn(`The server did not stop in good order: ${String(error)}`);
    });
  }
}

function createClient(program: Program, log: vscode.LogOutputChannel): LanguageClient {
  // Windows looks for programs in the working folder first.
  const cwd = (vscode.workspace.isTrusted ? workspaceFolders()[0] : undefined) ?? homedir();
  return new LanguageClient(
    "sayso",
    "Sayso",
    { command: program.file, args: ["lsp"], options: { cwd } },
    {
      documentSelector: [
        { scheme: "file", language: "markdown" },
        { scheme: "untitled", language: "markdown" },
        { scheme: "file", pattern: "**/sayso.toml" },
        { scheme: "sayso-plan" },
      ],
      outputChannel: log,
      middleware: { executeCommand: withActiveEditor, window: { showDocument: showPlanBeside } },
    },
  );
}
