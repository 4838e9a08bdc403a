/** What floats over the page. It is loaded once the user points at a listed paper or asks for
 * something. */

export { openNotes } from "./actions";
export { closeFrame, openFrame, resizeFrame } from "./frame";
export { addSaveButton } from "./save-button";
export { toast } from "./toast";
