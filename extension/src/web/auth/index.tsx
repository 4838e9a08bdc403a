/** The pages that stand outside the app's shell, because they lead into it. */

import type { Account } from "../../shared/model/rows";
import { ApproveExtension } from "./ApproveExtension";
import { GetExtension } from "./GetExtension";
import { Join } from "./Join";
import { SetPassword } from "./SetPassword";
import { type OnSignedIn, SignIn } from "./SignIn";
import { Unsubscribe } from "./Unsubscribe";
import "./auth.css";

const PATHS = ["/welcome", "/sign-in", "/join", "/connect", "/extension", "/unsubscribe"];

export function isAuthPath(path: string): boolean {
  return PATHS.includes(path);
}

interface AuthRoutesProps {
  path: string;
  account: Account | null;
  /** Without a destination the address stays, so a deep link survives signing in. */
  onSignedIn: OnSignedIn;
}

export function AuthRoutes({ path, account, onSignedIn }: AuthRoutesProps) {
  switch (path) {
    case "/welcome":
      return <SetPassword onSignedIn={onSignedIn} />;
    case "/join":
      return <Join account={account} onSignedIn={onSignedIn} />;
    case "/extension":
      return <GetExtension />;
    case "/unsubscribe":
      return <Unsubscribe />;
    case "/connect":
      if (account) return <ApproveExtension account={account} />;
      return <SignIn lead="Then you can connect the extension." onSignedIn={onSignedIn} />;
    case "/sign-in":
      return <SignIn onSignedIn={(signedIn) => onSignedIn(signedIn, "/")} />;
    default:
      return <SignIn onSignedIn={onSignedIn} />;
  }
}
