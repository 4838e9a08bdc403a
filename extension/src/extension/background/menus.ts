import { type ActionName, act } from "./actions";

const MENUS: (chrome.contextMenus.CreateProperties & { id: ActionName })[] = [
  { id: "lookup", title: "Look up this paper", contexts: ["selection"] },
  { id: "highlight", title: "Highlight", contexts: ["selection"] },
  { id: "note", title: "Quote in note", contexts: ["selection"] },
  { id: "lookupLink", title: "Look up the linked paper", contexts: ["link"] },
  { id: "save", title: "Save this paper or page", contexts: ["page", "frame", "action"] },
  { id: "read", title: "Read in Postil", contexts: ["page", "frame", "action"] },
  { id: "panel", title: "Show notes and mentioned papers", contexts: ["page", "frame", "action"] },
];

export async function createMenus(): Promise<void> {
  await chrome.contextMenus.removeAll();
  for (const menu of MENUS) chrome.contextMenus.create(menu);
}

export function listenToMenusAndShortcuts(): void {
  chrome.contextMenus.onClicked.addListener(({ menuItemId, linkUrl, selectionText }, tab) => {
    void act(menuItemId as ActionName, tab, menuItemId === "lookupLink" ? linkUrl : selectionText);
  });
  chrome.commands.onCommand.addListener((name, tab) => void act(name as ActionName, tab));
}
