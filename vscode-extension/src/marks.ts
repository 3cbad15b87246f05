/** Lights the running sentence, and puts its time after each finished one. */

import * as vscode from "vscode";

import type { Mark } from "./protocol";
import type { Server } from "./server";

const LOOKS = {
  passed: { sign: "✓", colour: "editorCodeLens.foreground" },
  repaired: { sign: "✓ repaired,", colour: "editorWarning.foreground" },
  failed: { sign: "✗", colour: "testing.iconFailed" },
  stopped: { sign: "stopped after", colour: "editorCodeLens.foreground" },
  skipped: { sign: "skipped", colour: "editorCodeLens.foreground" },
};

export function showMarks(server: Server): vscode.Disposable {
  const files = new Map<string, Map<number, Mark>>();
  const running = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.wordHighlightStrongBackground"),
    overviewRulerColor: new vscode.ThemeColor("progressBar.background"),
  });
  const finished = vscode.window.createTextEditorDecorationType({ after: { margin: "0 1ch 0 2ch" } });

  function draw(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      const marks = [...(files.get(document.uri.toString())?.values() ?? [])].filter(
        (each) => each.line < document.lineCount,
      );
      const lit = marks.filter((each) => each.isRunning);
      editor.setDecorations(
        running,
        lit.map((each) => new vscode.Range(each.firstLine, 0, each.line, 0)),
      );
      editor.setDecorations(
        finished,
        marks.flatMap((each) => ending(each, document.lineAt(each.line).range)),
      );
    }
  }

  function clear(): void {
    files.clear();
    draw();
  }

  server.on("sayso/runStarted", clear);
  server.on("sayso/runOutdated", clear);
  server.on("sayso/runMarks", ({ marks }) => {
    for (const mark of marks) {
      const uri = vscode.Uri.parse(mark.uri).toString();
      files.set(uri, (files.get(uri) ?? new Map<number, Mark>()).set(mark.line, mark));
    }
    draw();
  });
  return vscode.Disposable.from(
    running,
    finished,
    server.onDidChangeRunning(clear),
    vscode.window.onDidChangeVisibleTextEditors(draw),
    // A tick would pass for a verdict on the new text.
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length && files.has(document.uri.toString())) {
        clear();
      }
    }),
  );
}

function ending(mark: Mark, line: vscode.Range): vscode.DecorationOptions[] {
  if (mark.isRunning || mark.state === "") {
    return [];
  }
  const { sign, colour } = LOOKS[mark.state];
  const time = mark.ms < 1000 ? `${String(mark.ms)} ms` : `${(mark.ms / 1000).toFixed(1)} s`;
  const contentText = mark.state === "skipped" ? sign : `${sign} ${time}`;
  const hasNote = mark.note !== "" && mark.state !== "failed";
  return [
    {
      // On an empty range it would come after an inlay hint, and be pushed out of view.
      range: line,
      hoverMessage: hasNote ? new vscode.MarkdownString().appendText(mark.note) : undefined,
      renderOptions: { after: { contentText, color: new vscode.ThemeColor(colour) } },
    },
  ];
}
