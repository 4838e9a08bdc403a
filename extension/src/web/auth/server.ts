import { ApiError } from "../../shared/model/api-error";
import type { Method } from "../../shared/model/client";
import { request } from "../../shared/store/http";
import { type Requested, useRequest } from "../../shared/ui/base";
import { askToSignIn, THIS_SERVER } from "../session";

export interface ServerInfo {
  needs_setup: boolean;
  loopback_only: boolean;
  oidc: { label: string; url: string } | null;
  /** False where everyone must sign in through the identity provider. */
  passwords: boolean;
  fetching: boolean;
}

/** Calls the server that served this page. It needs no store, so it works before sign-in. */
export function callServer<T>(method: Method, path: string, body?: unknown): Promise<T> {
  return request<T>(THIS_SERVER, method, path, body);
}

/** The same, for a page that shows an account which this device remembers. If its session has
 * ended meanwhile, the page gives way to the sign-in form. */
export function callAsAccount<T>(method: Method, path: string, body?: unknown): Promise<T> {
  return callServer<T>(method, path, body).catch((error) => {
    if (error instanceof ApiError && error.status === 401) askToSignIn();
    throw error;
  });
}

export function useServerInfo(): Requested<ServerInfo> {
  return useRequest(() => callServer<ServerInfo>("GET", "/server"), []);
}
