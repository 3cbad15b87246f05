/** LSP can ask for a document to be shown, but not where. */

import * as vscode from "vscode";
import type { WindowMiddleware } from "vscode-languageclient/node";

const PLAN = "sayso-plan";

export const showPlanBeside: WindowMiddleware["showDocument"] = async (params, token, next) => {
  const uri = vscode.Uri.parse(params.uri);
  if (uri.scheme !== PLAN) {
    const result = await next(params, token);
    return "success" in result ? result : { success: false };
  }
  const document = await vscode.workspace.openTextDocument(uri);
  const language = uri.path.endsWith(".json") ? "json" : PLAN;
  await vscode.languages.setTextDocumentLanguage(document, language);
  const line = params.selection?.start.line;
  const otherPlan = vscode.window.visibleTextEditors.find(
    (editor) => editor.document.uri.scheme === PLAN,
  );
  await vscode.window.showTextDocument(document, {
    viewColumn: otherPlan?.viewColumn ?? vscode.ViewColumn.Beside,
    preserveFocus: !params.takeFocus,
    ...(line === undefined ? {} : { selection: new vscode.Range(line, 0, line, 0) }),
  });
  return { success: true };
};
