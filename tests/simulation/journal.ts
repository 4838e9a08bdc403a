/** What happened in a world, kept so that a lost word can be traced. */

import { createHash } from "node:crypto";
import type { Mutation, PullReply, PushReply } from "../../extension/src/shared/store/protocol";
import { wordsIn } from "./ledger";

interface Line {
  text: string;
  /** The note or list that it is about. Without one, it may bear on any. */
  subject?: string;
}

const DULL = /^(paper|quote|colour|position|tags|votes|\w+ed_at|date|presenter_id|parent_id)$/;
const brief = (value: unknown) =>
  JSON.stringify(value, (key, part) => (DULL.test(key) && key !== "deleted_at" ? undefined : part));

export class Journal {
  private readonly lines: Line[] = [];

  constructor(private readonly operation: () => number) {}

  add(text: string, subject?: string): void {
    this.lines.push({ text: `${this.operation()}: ${text}`, subject: subject?.split(":")[0] });
  }

  exchange(device: string, route: string, request: string, reply: string): void {
    if (route === "push") {
      const { results }: PushReply = JSON.parse(reply);
      (JSON.parse(request).mutations as Mutation[]).forEach(({ name, args }, at) => {
        const { id, list_id, kind } = args as Record<string, string | undefined>;
        const membership = /^(team|member|departure)/.test(kind ?? name);
        const text = `${device} pushed ${name} ${brief(args)} ${brief(results[at])}`;
        this.add(text, membership ? undefined : (list_id ?? id ?? name));
      });
    } else if (route === "pull") {
      const { changes, remaining }: PullReply = JSON.parse(reply);
      for (const change of changes) {
        this.add(`${device} pulled ${brief(change)}, with ${remaining} to come`, change.id);
      }
    }
  }

  digest(): string {
    return createHash("sha256").update(JSON.stringify(this.lines)).digest("hex");
  }

  /** All that befell the notes and lists that ever held the word. */
  historyOf(word: string): string {
    const holding = this.lines.filter(({ text }) => wordsIn(text).includes(word));
    const subjects = new Set([undefined, ...holding.map(({ subject }) => subject)]);
    return this.lines
      .filter(({ subject }) => subjects.has(subject))
      .map(({ text }) => text)
      .join("\n");
  }
}
