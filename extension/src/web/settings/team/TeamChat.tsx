import { useState } from "preact/hooks";
import type { Space } from "../../../shared/model/rows";
import {
  Button,
  ConfirmDialog,
  Field,
  Icon,
  Notice,
  toast,
  useQuery,
} from "../../../shared/ui/base";
import { useOnReturn } from "../../useOnReturn";
import { Item, Section } from "../Section";
import { ServerSwitch } from "../ServerSwitch";
import { type Resource, useResource } from "../useResource";
import { CHAT_SERVICES, type ChatService, ConnectChatDialog } from "./ConnectChatDialog";

interface Chat {
  service: ChatService;
  host: string;
  connected_by: string;
  time_zone: string;
  additions: boolean;
  talks: boolean;
  suspended: boolean;
  error: string | null;
}

export function TeamChat({ team }: { team: Space }) {
  // A team that was made a moment ago may not have reached the server.
  const isSending = Boolean(useQuery("status")?.pending);
  const path = `/teams/${team.id}/chat`;
  const resource = useResource<{ chat: Chat | null }>(path, [team.role, isSending]);
  useOnReturn(resource.reload);
  const [connecting, setConnecting] = useState(false);
  const chat = resource.data?.chat;
  const isOwner = team.role === "owner";

  async function connect(values: Record<string, string>) {
    const time_zone = chat?.time_zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
    await resource.send("PUT", path, { ...values, time_zone });
    toast("Connected. Postil has posted a test.");
  }

  if (!chat && !isOwner) return null;
  return (
    <Section
      title="Chat"
      lead="Posts the team's new papers and tomorrow's presenter to Slack, Discord, Mattermost or Matrix."
      actions={
        isOwner &&
        resource.data && (
          <Button onClick={() => setConnecting(true)}>
            {chat ? "Change channel" : "Connect a chat"}
          </Button>
        )
      }
    >
      {resource.error && !isSending && <Notice tone="warning">{resource.error.message}</Notice>}
      {chat && <Connected chat={chat} path={path} resource={resource} isOwner={isOwner} />}
      {connecting && <ConnectChatDialog onConnect={connect} onClose={() => setConnecting(false)} />}
    </Section>
  );
}

interface ConnectedProps {
  chat: Chat;
  path: string;
  resource: Resource<unknown>;
  isOwner: boolean;
}

function Connected({ chat, path, resource, isOwner }: ConnectedProps) {
  const [disconnecting, setDisconnecting] = useState(false);
  const change = (changes: Partial<Chat>) => resource.attempt("PATCH", path, changes);
  const { name } = CHAT_SERVICES[chat.service];
  const zones = [...new Set([chat.time_zone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  return (
    <>
      <ul class="items">
        <Item
          mark={<Icon name="bell" size={18} />}
          title={name}
          detail={`${chat.host} · Connected by ${chat.connected_by}`}
        >
          {isOwner && chat.suspended && (
            <Button compact onClick={() => resource.attempt("POST", `${path}/resume`)}>
              Resume posting
            </Button>
          )}
          {isOwner && (
            <Button compact onClick={() => setDisconnecting(true)}>
              Disconnect
            </Button>
          )}
        </Item>
      </ul>
      {chat.suspended && (
        <Notice tone="warning">
          Paused, because the server was restored from a backup or {chat.connected_by} is no longer
          an active owner. An owner can resume it, if the channel is still the team's.
        </Notice>
      )}
      {chat.error && <Notice tone="warning">The last post was not sent. {chat.error}</Notice>}
      {isOwner && (
        <>
          <ServerSwitch
            label="Post papers that are added to the team's lists"
            checked={chat.additions}
            onChange={(additions) => change({ additions })}
          />
          <ServerSwitch
            label="Post tomorrow's presenter, at 9:00"
            checked={chat.talks}
            onChange={(talks) => change({ talks })}
          />
          <div class="setting-form">
            <Field label="Time zone">
              <select
                value={chat.time_zone}
                onChange={(event) => change({ time_zone: event.currentTarget.value })}
              >
                {zones.map((zone) => (
                  <option key={zone} value={zone}>
                    {zone.replaceAll("_", " ")}
                  </option>
                ))}
              </select>
            </Field>
          </div>
        </>
      )}
      {disconnecting && (
        <ConfirmDialog
          title={`Disconnect ${name}?`}
          action="Disconnect"
          danger
          onConfirm={() => resource.attempt("DELETE", path)}
          onClose={() => setDisconnecting(false)}
        >
          <p>Postil stops posting and forgets the address. What it has posted stays in {name}.</p>
        </ConfirmDialog>
      )}
    </>
  );
}
