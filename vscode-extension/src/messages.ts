/** The server's messages, with buttons that run commands. */

import * as vscode from "vscode";
import { MessageType } from "vscode-languageclient/node";

import { asSentence, type Notifications } from "./protocol";

export async function showMessage(message: Notifications["sayso/message"]): Promise<void> {
  const { showErrorMessage, showWarningMessage, showInformationMessage } = vscode.window;
  const shows: Partial<Record<MessageType, typeof showErrorMessage>> = {
    [MessageType.Error]: showErrorMessage,
    [MessageType.Warning]: showWarningMessage,
  };
  const show = shows[message.type] ?? showInformationMessage;
  const choice = await show(withoutLinks(asSentence(message.text)), ...message.offers);
  if (choice) {
    await vscode.commands.executeCommand(choice.command, ...choice.arguments);
  }
}

/** A notification makes a link of `[text](command:…)`, also where it quotes a test or a screen. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}
