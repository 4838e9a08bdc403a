import { useState } from "preact/hooks";
import { Dialog, Field } from "../../../shared/ui/base";
import { Form } from "../../forms/Form";

export const CHAT_SERVICES = {
  slack: {
    name: "Slack",
    example: "https://hooks.slack.com/services/…",
    hint: "Make a Slack app with an incoming webhook for the channel, and copy its URL.",
  },
  discord: {
    name: "Discord",
    example: "https://discord.com/api/webhooks/…",
    hint: "In the channel's settings, choose Integrations, then Webhooks, and copy the URL.",
  },
  mattermost: {
    name: "Mattermost",
    example: "https://chat.example.org/hooks/…",
    hint: "Under Integrations, add an incoming webhook, and copy its URL.",
  },
  matrix: {
    name: "Matrix",
    example: "https://matrix.example.org",
    hint: "Use an account made for Postil, which has joined the room.",
  },
};

export type ChatService = keyof typeof CHAT_SERVICES;

/** Mattermost and Matrix can be at any host, so only these are told by their addresses. */
function serviceAt(url: string): ChatService | undefined {
  if (/^\s*https:\/\/hooks\.slack\.com\//i.test(url)) return "slack";
  if (/^\s*https:\/\/(\w+\.)?discord(app)?\.com\//i.test(url)) return "discord";
  return undefined;
}

interface ConnectChatProps {
  onConnect(values: Record<string, string>): Promise<unknown>;
  onClose(): void;
}

export function ConnectChatDialog({ onConnect, onClose }: ConnectChatProps) {
  const [service, setService] = useState<ChatService>("slack");
  const { example, hint } = CHAT_SERVICES[service];
  const isMatrix = service === "matrix";
  return (
    <Dialog title="Connect a chat" onClose={onClose}>
      <p>
        Everyone in the channel will see the titles of the team's papers, unpublished ones included.
        Notes are never posted.
      </p>
      <Form<string>
        action="Connect and post a test"
        onSubmit={(values) => onConnect(values).then(onClose)}
        onCancel={onClose}
      >
        <Field label="Service">
          <select
            name="service"
            value={service}
            onChange={(event) => setService(event.currentTarget.value as ChatService)}
          >
            {Object.entries(CHAT_SERVICES).map(([value, { name }]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </Field>
        <Field label={isMatrix ? "Homeserver" : "Webhook URL"} hint={hint}>
          <input
            name="url"
            type="url"
            placeholder={example}
            autocomplete="off"
            required
            onInput={(event) => setService(serviceAt(event.currentTarget.value) ?? service)}
          />
        </Field>
        {isMatrix && (
          <>
            <Field label="Room ID">
              <input name="room" placeholder="!abc123:example.org" autocomplete="off" required />
            </Field>
            <Field label="Access token">
              <input name="token" autocomplete="off" spellcheck={false} required />
            </Field>
          </>
        )}
      </Form>
    </Dialog>
  );
}
