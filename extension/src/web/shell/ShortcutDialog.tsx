import { Dialog } from "../../shared/ui/base";
import { shortcutsOn } from "../device-settings";

const SECTIONS: Record<string, [keys: string, action: string][]> = {
  Anywhere: [
    ["/", "Search"],
    ["g l", "Go to my library"],
    ["g n", "Go to my notes"],
    ["g w", "Go to what’s new"],
    ["g t", "Go to triage"],
    ["g s", "Go to settings"],
    ["z", "Undo"],
    ["?", "This sheet"],
  ],
  "On any row of papers": [
    ["j", "Next row"],
    ["k", "Previous row"],
    ["Enter", "Open"],
    ["Space", "Show the abstract"],
    ["x", "Select"],
    ["Shift X", "Select all"],
    ["s", "Save"],
    ["r", "Mark as read or unread"],
  ],
  "In a list": [
    ["a", "Add papers"],
    ["v", "Vote"],
    ["e", "Remark, presenter and date"],
    ["Shift J", "Move down"],
    ["Shift K", "Move up"],
    ["Delete", "Remove from the list"],
    ["Ctrl V", "Paste links or citations"],
  ],
  "In triage": [
    ["j", "Next paper"],
    ["k", "Previous paper"],
    ["x", "Skip for now"],
    ["s", "Save"],
    ["l", "Add to the chosen list"],
    ["Shift L", "Choose the list"],
    ["n", "Write a note"],
  ],
  "On a paper": [
    ["n", "Write a note"],
    ["Ctrl Enter", "Save the note"],
    ["o", "Read its PDF"],
    ["s", "Save the paper"],
    ["r", "Mark as read or unread"],
  ],
  "In a PDF": [
    ["h", "Highlight the selected words"],
    ["1–5", "Highlight in a colour"],
    ["n", "Write a note"],
    ["a", "Highlight an area"],
    ["l", "Look up the selected words"],
    ["f", "Find"],
    ["j k", "Next or previous page"],
    ["J K", "Next or previous highlight"],
    ["b", "Back from a link"],
    ["+ - 0", "Zoom in, out, or to fit"],
    ["o", "Outline"],
    ["m", "Notes"],
  ],
  "On a paper opened from a list": [
    ["j", "Next paper"],
    ["k", "Previous paper"],
    ["v", "Vote"],
  ],
};

export function ShortcutDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose} wide>
      <div class="shortcut-list" tabIndex={-1} data-autofocus>
        {Object.entries(SECTIONS).map(([heading, shortcuts]) => (
          <section key={heading}>
            <h3 class="eyebrow">{heading}</h3>
            <dl>
              {shortcuts.map(([keys, action]) => (
                <div key={keys}>
                  <dt>{action}</dt>
                  <dd class="row">
                    {keys.split(" ").map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <label class="row small muted">
        <input
          type="checkbox"
          checked={shortcutsOn.value}
          onChange={(event) => {
            shortcutsOn.value = event.currentTarget.checked;
          }}
        />
        Use single-key shortcuts on this device
      </label>
    </Dialog>
  );
}
