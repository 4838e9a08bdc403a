export { Button } from "./Button";
export { copyText, saveFile } from "./copy-and-download";
export { ConfirmDialog, Dialog } from "./Dialog";
export { dayOf, formatDate, formatDateTime, parseDate, Time, timeAgo } from "./dates";
export { Field } from "./Field";
export { classes, count, formatNumber, messageOf, webUrl } from "./format";
export type { Mutate, Requested } from "./hooks";
export {
  ClientContext,
  useClient,
  useDebounced,
  useMutate,
  useQuery,
  useRequest,
  useUndoable,
} from "./hooks";
export { Icon, type IconName } from "./Icon";
export { Menu, MenuHeading, MenuItem } from "./Menu";
export { Avatar, memberBackground, memberColour } from "./members";
export { Empty, ErrorState, Loading, Notice } from "./states";
export { offerUndo, Toasts, toast, toastError, undoLatest } from "./toast";
export { VirtualList } from "./VirtualList";
