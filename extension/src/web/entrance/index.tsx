/** The pages that stand outside the app's shell, because they lead into it. */

import type { Account } from "../../store/rows";
import { Connect } from "./Connect";
import { GetExtension } from "./GetExtension";
import { Join } from "./Join";
import { type OnSignedIn, SignIn } from "./SignIn";
import { Welcome } from "./Welcome";
import "./entrance.css";

const PATHS = ["/welcome", "/sign-in", "/join", "/connect", "/extension"];

export function isEntrancePath(path: string): boolean {
  return PATHS.includes(path);
}

interface EntranceProps {
  path: string;
  account: Account | null;
  /** Without a destination the address stays, so a deep link survives signing in. */
  onSignedIn: OnSignedIn;
}

export function Entrance({ path, account, onSignedIn }: EntranceProps) {
  switch (path) {
    case "/welcome":
      return <Welcome onSignedIn={onSignedIn} />;
    case "/join":
      return <Join account={account} onSignedIn={onSignedIn} />;
    case "/extension":
      return <GetExtension />;
    case "/connect":
      if (account) return <Connect account={account} />;
      return <SignIn lead="Then you can connect the extension." onSignedIn={onSignedIn} />;
    case "/sign-in":
      return <SignIn onSignedIn={(signedIn) => onSignedIn(signedIn, "/")} />;
    default:
      return <SignIn onSignedIn={onSignedIn} />;
  }
}
