import type { highlight, openNotes, unlessCovered } from "../actions";
import type { Float, isOurs } from "../float";
import type { HostPage } from "../host-page";
import type { toast } from "../toast";

/** The parts of the content script that hold state. An import would bundle a second copy. */
export interface Dependencies {
  page: HostPage;
  Float: typeof Float;
  isOurs: typeof isOurs;
  highlight: typeof highlight;
  openNotes: typeof openNotes;
  toast: typeof toast;
  unlessCovered: typeof unlessCovered;
}
