import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import { useMutate, useQuery } from "../../shared/ui/base";
import { type Activity, activities, isUnread, markSeen, readSeen } from "./activity";

const SEEN = "seen";
const RECENT_ENTRIES = 5000;

interface News {
  /** Undefined until the store has answered. */
  all: Activity[] | undefined;
  unread: Activity[];
  /** The papers and lists that have something unread. */
  unreadSubjects: Set<string>;
  markRead(read: Activity[]): void;
}

const NewsContext = createContext<News>({
  all: undefined,
  unread: [],
  unreadSubjects: new Set(),
  markRead() {},
});

/** Works the news out once for the sidebar, the rows and the page. */
export function NewsProvider({ children }: { children: ComponentChildren }) {
  const mutate = useMutate();
  const account = useQuery("account");
  const notes = useQuery("notes", {});
  const entries = useQuery("recentEntries", RECENT_ENTRIES);
  const lists = useQuery("lists");
  const stored = useQuery("preference", SEEN);

  const all = useMemo(
    () => account && notes && entries && lists && activities(account, notes, entries, lists),
    [account, notes, entries, lists],
  );
  const news = useMemo((): News => {
    const seen = readSeen(stored);
    const unread = all && stored !== undefined ? all.filter((one) => isUnread(one, seen)) : [];
    return {
      all,
      unread,
      unreadSubjects: new Set(unread.map(({ subject }) => subject)),
      markRead(read) {
        const value = markSeen(seen, read, unread);
        mutate([{ name: "preference.set", args: { id: SEEN, value } }]);
      },
    };
  }, [all, stored]);
  return <NewsContext.Provider value={news}>{children}</NewsContext.Provider>;
}

export function useNews(): News {
  return useContext(NewsContext);
}

/** Marks a paper's or a list's news as read while its page is in sight.
 * Returns the ids of all that was unread during this visit, so that the page can point it out. */
export function useMarkReadWhenVisible(subject: string | undefined): string[] {
  const { unread, markRead } = useNews();
  const here = unread.filter((activity) => activity.subject === subject);
  useEffect(() => {
    if (here.length === 0) return;
    const markIfVisible = () => document.hidden || markRead(here);
    markIfVisible();
    document.addEventListener("visibilitychange", markIfVisible);
    return () => document.removeEventListener("visibilitychange", markIfVisible);
  }, [here.length, here[0]?.time]);
  const [arrived] = useState(new Set<string>());
  for (const { id } of here) arrived.add(id);
  return [...arrived];
}
