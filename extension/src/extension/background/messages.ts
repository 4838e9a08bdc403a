/** Who sent a message decides which handlers it can reach. */

import { ApiError } from "../../shared/model/api-error";
import { messageOf } from "../../shared/ui/base/format";
import type { Reply } from "../platform/page-messages";
import type { ViewReply } from "../platform/view-messages";
import { pageHandlers } from "./page-handlers";
import { viewHandlers } from "./view-handlers";
import { isOwnPage } from "./views";

type Sender = chrome.runtime.MessageSender;
type Message = { type: string; args: unknown };

function handle(handlers: object, { type, args }: Message, from: unknown): Promise<unknown> {
  if (!Object.hasOwn(handlers, type)) throw new Error("Postil was updated. Reload this page.");
  return Reflect.get(handlers, type)(args, from);
}

async function answerView(message: Message, sender: Sender): Promise<ViewReply> {
  try {
    return { result: (await handle(viewHandlers, message, sender)) ?? null };
  } catch (error) {
    const details = error instanceof ApiError ? { status: error.status, code: error.code } : {};
    return { failure: { message: messageOf(error), ...details } };
  }
}

async function answerPage(message: Message, { tab, url }: Sender): Promise<Reply<unknown>> {
  try {
    return { result: await handle(pageHandlers, message, { ...tab, url: tab?.url ?? url }) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

export function answerMessages(): void {
  chrome.runtime.onMessage.addListener((message: Message, sender, respond) => {
    (isOwnPage(sender) ? answerView : answerPage)(message, sender).then(respond);
    return true;
  });
}
