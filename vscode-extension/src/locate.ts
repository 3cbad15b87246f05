/** Finds the `sayso` program. */

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

import * as vscode from "vscode";

export const SERVER_PATH_SETTING = "sayso.serverPath";

const IS_WINDOWS = process.platform === "win32";
const PYTHONS = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];

export class NotFound extends Error {}

export interface Program {
  file: string;
  /** Where it was found, for the log. */
  origin: string;
}

/** Throws an error that says what to do when there is none. */
export function locateServer(own: Program[]): Program {
  const folders = workspaceFolders();

  // In an untrusted workspace VS Code gives only the user's own value.
  const setting = vscode.workspace.getConfiguration().get<string>(SERVER_PATH_SETTING)?.trim();
  if (setting) {
    const named = { file: expanded(setting, folders[0]), origin: SERVER_PATH_SETTING };
    if (mayStart(named)) {
      return named;
    }
    const fault = isProgram(named.file) ? "is in an untrusted workspace" : "is not a program";
    throw new Error(`${named.file} ${fault}. Correct the setting ${SERVER_PATH_SETTING}.`);
  }

  const found = [
    ...(vscode.workspace.isTrusted ? folders.flatMap(inVenvs) : []),
    ...onPath("sayso"),
    ...own,
  ].find(mayStart);
  if (found) {
    return found;
  }
  const advice = vscode.workspace.isTrusted
    ? "Install it into the workspace's .venv"
    : "Trust this workspace to use its .venv";
  throw new NotFound(`The sayso program was not found. ${advice}, or set ${SERVER_PATH_SETTING}.`);
}

export function locatePythons(): string[] {
  return PYTHONS.flatMap(onPath)
    .filter(mayStart)
    .map((each) => each.file);
}

export function inEnvironment(folder: string, program: string): string {
  return path.join(folder, IS_WINDOWS ? "Scripts" : "bin", fileName(program));
}

export function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}

function expanded(setting: string, folder = homedir()): string {
  const file = setting.replace(/^~(?=[/\\])/, homedir).replace("${workspaceFolder}", () => folder);
  return path.resolve(folder, file);
}

function inVenvs(folder: string): Program[] {
  const parent = path.dirname(folder);
  const own = {
    file: inEnvironment(path.join(folder, ".venv"), "sayso"),
    origin: "the nearest .venv",
  };
  return parent === folder ? [own] : [own, ...inVenvs(parent)];
}

function onPath(program: string): Program[] {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => ({ file: path.join(folder, fileName(program)), origin: "PATH" }));
}

function fileName(program: string): string {
  return IS_WINDOWS ? `${program}.exe` : program;
}

function mayStart({ file }: Program): boolean {
  const isTheWorkspaces = workspaceFolders().some((each) => holds(each, file));
  return isProgram(file) && (vscode.workspace.isTrusted || !isTheWorkspaces);
}

function holds(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
