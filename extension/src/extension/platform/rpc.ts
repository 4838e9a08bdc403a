import { ApiError } from "../../shared/model/api-error";
import type { ViewReply, ViewRequests } from "./view-messages";

/** Calls the background worker from one of the extension's pages. */
export async function callWorker<Name extends keyof ViewRequests>(
  type: Name,
  args: ViewRequests[Name]["args"],
): Promise<ViewRequests[Name]["result"]> {
  const reply: ViewReply = await chrome.runtime.sendMessage({ type, args });
  if ("result" in reply) return reply.result as ViewRequests[Name]["result"];
  const { message, status, code } = reply.failure;
  throw code === undefined ? new Error(message) : new ApiError(status ?? 0, code, message);
}
