import type { ViewHandlers } from "../background/view-handlers";
import { ApiError } from "../store/api-error";

type ArgsOf<Name extends keyof ViewHandlers> = ViewHandlers[Name] extends (
  args: infer Args,
  sender: never,
) => unknown
  ? Args
  : never;

export interface Failure {
  message: string;
  status?: number;
  code?: string;
}

export type ViewReply = { result: unknown } | { failure: Failure };

/** Calls the background worker from one of the extension's pages. */
export async function ask<Name extends keyof ViewHandlers>(
  type: Name,
  args: ArgsOf<Name>,
): Promise<Awaited<ReturnType<ViewHandlers[Name]>>> {
  const reply: ViewReply = await chrome.runtime.sendMessage({ type, args });
  if ("result" in reply) return reply.result as Awaited<ReturnType<ViewHandlers[Name]>>;
  const { message, status, code } = reply.failure;
  throw code === undefined ? new Error(message) : new ApiError(status ?? 0, code, message);
}
