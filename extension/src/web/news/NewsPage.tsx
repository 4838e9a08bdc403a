import "./news.css";
import { useMemo } from "preact/hooks";
import { Button, Empty, Loading, useQuery, VirtualList } from "../../shared/ui/base";
import { Page } from "../Page";
import { place } from "../router";
import { Tabs } from "../Tabs";
import { Schedule } from "../team/Schedule";
import type { Activity } from "./activity";
import { NewsItem } from "./NewsItem";
import { useNews } from "./NewsProvider";

const isForMe = ({ kind }: Activity) => kind === "mention" || kind === "reply";

export function NewsPage() {
  const { all, unread, markRead } = useNews();
  const inTeam = useQuery("spaces")?.some((space) => space.kind === "team");
  const show = place.value.query.get("show");
  const forMe = useMemo(() => all?.filter(isForMe), [all]);
  const unreadIds = useMemo(() => new Set(unread.map(({ id }) => id)), [unread]);
  const shown = show === "unread" ? unread : show === "me" ? forMe : all;
  const tabs = [
    { value: "", name: "Everything" },
    { value: "unread", name: "Unread", size: unread.length },
    { value: "me", name: "Mentions and replies", size: forMe?.length },
  ];
  return (
    <Page
      title="What’s new"
      actions={
        <Button icon="check" disabled={unread.length === 0} onClick={() => markRead(unread)}>
          Mark all as read
        </Button>
      }
    >
      <Schedule limit={2} />
      <div>
        <Tabs label="News" parameter="show" tabs={tabs} />
        {!shown && <Loading />}
        {shown?.length === 0 && (
          <Empty icon="bell" title={inTeam ? "You are up to date" : "No team yet"}>
            Your teammates’ notes, replies and mentions gather here, with the papers that they add.
          </Empty>
        )}
        <VirtualList label="News" items={shown ?? []} itemKey={({ id }) => id} estimate={104}>
          {(activity) => <NewsItem activity={activity} unread={unreadIds.has(activity.id)} />}
        </VirtualList>
      </div>
    </Page>
  );
}
