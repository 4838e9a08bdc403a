import { mentioned } from "../../model/mentions";
import { useQuery } from "../base/hooks";
import { Notice } from "../base/states";

interface Props {
  text: string;
  /** The note's audience. Without one, the text is of a kind that tells nobody. */
  spaceId?: string;
}

/** Warns the writer of each teammate whom the text names and who will not hear of it. */
export function UntoldMentions({ text, spaceId }: Props) {
  const teammates = useQuery("teammates") ?? [];
  const told = new Set(teammates.filter((one) => one.space_id === spaceId).map(({ id }) => id));
  const untold = mentioned(text, teammates).filter(({ id }) => !told.has(id));
  if (untold.length === 0) return null;
  const names = new Intl.ListFormat("en").format(untold.map(({ name }) => name));
  return (
    <Notice tone="warning">
      {names} will not be told.{" "}
      {spaceId
        ? "A mention reaches only those who can see the note."
        : "Only a mention in a team’s note reaches people."}
    </Notice>
  );
}
