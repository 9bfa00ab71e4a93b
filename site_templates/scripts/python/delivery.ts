// Gets the text of a payload's script into the page.

import { inertText, runFile, untilParsed } from "../page/scripts";
import { stringIn } from "./payload";
import { PythonFailure } from "./protocol";

export async function fromScript(url: string): Promise<string> {
  const script = await runFile(url);
  // A file that was cut short still loads, but does not parse.
  if (!script?.payload) throw new PythonFailure(script ? "damaged" : "missing", url);
  return script.payload;
}

export async function fromDocument(name: string): Promise<string> {
  await untilParsed();
  const text = inertText(name);
  if (text === undefined) throw new PythonFailure("missing", name);
  return stringIn(text);
}
