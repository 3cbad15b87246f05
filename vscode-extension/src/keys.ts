/** Providers' keys, in VS Code's secret storage. The server gets them in its environment. */

import * as vscode from "vscode";

const PROVIDERS = [
  { label: "Anthropic", description: "ANTHROPIC_API_KEY" },
  { label: "OpenAI", description: "OPENAI_API_KEY" },
];
/** Which are stored, so that nobody without a key is asked to unlock a keyring. */
const STORED = "storedKeys";

export async function storedKeys(
  context: vscode.ExtensionContext,
): Promise<Record<string, string>> {
  const keys: Record<string, string> = {};
  for (const name of context.globalState.get<string[]>(STORED, [])) {
    const key = await context.secrets.get(name);
    if (key) {
      keys[name] = key;
    }
  }
  return keys;
}

/** Whether a key was set or removed. */
export async function askForKey(context: vscode.ExtensionContext): Promise<boolean> {
  const stored = context.globalState.get<string[]>(STORED, []);
  const provider = await vscode.window.showQuickPick(PROVIDERS, { title: "Set an API key for" });
  if (provider === undefined) {
    return false;
  }
  const name = provider.description;
  const typed = await vscode.window.showInputBox({
    title: `${provider.label} API key`,
    prompt: stored.includes(name)
      ? "Leave it empty to remove the stored key."
      : "It is kept in VS Code's secret storage.",
    password: true,
    ignoreFocusOut: true,
    validateInput: (text) => (/^[!-~]*$/.test(text.trim()) ? undefined : "That is not a key."),
  });
  if (typed === undefined) {
    return false;
  }
  const key = typed.trim();
  await (key ? context.secrets.store(name, key) : context.secrets.delete(name));
  const others = stored.filter((each) => each !== name);
  await context.globalState.update(STORED, key ? [...others, name] : others);
  return true;
}
