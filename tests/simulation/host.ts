/** Asks the Python process that started this one for something. One JSON line each way. */

import { createInterface } from "node:readline";

const replies = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

export async function host<T>(command: string, args: object = {}): Promise<T> {
  process.stdout.write(`${JSON.stringify({ command, args })}\n`);
  const { value, done } = await replies.next();
  if (done) process.exit(1);
  return JSON.parse(value);
}
