import { ApiError } from "../model/api-error";
import type { Method } from "../model/client";

export interface Endpoint {
  /** The server's base address. The web app passes "" for its own origin. */
  server: string;
  /** Without one, the request relies on the web app's cookie. */
  token?: string;
  fetch?: typeof fetch;
}

const TIMEOUT_MS = 60_000;

const isUpload = (body: unknown) => body instanceof FormData || body instanceof Blob;

/** Sends a request under /api/v1, and resolves to the response only if it is a success. */
export async function send(
  endpoint: Endpoint,
  method: Method,
  path: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Response> {
  const headers: Record<string, string> = {};
  if (endpoint.token) headers.Authorization = `Bearer ${endpoint.token}`;
  else if (endpoint.server === "") headers["X-Postil-Client"] = "web";
  const isJson = body !== undefined && !isUpload(body);
  if (isJson) headers["Content-Type"] = "application/json";
  const call = endpoint.fetch ?? fetch;
  let response: Response;
  try {
    response = await call(`${endpoint.server.replace(/\/+$/, "")}/api/v1${path}`, {
      method,
      headers,
      body: isJson ? JSON.stringify(body) : (body as BodyInit | undefined),
      credentials: endpoint.token ? "omit" : "same-origin",
      cache: "no-store",
      signal,
    });
  } catch {
    throw unreachable();
  }
  if (!response.ok) throw await refusal(response);
  return response;
}

/** Calls a JSON route under /api/v1, and rejects with an ApiError. */
export async function request<T>(
  endpoint: Endpoint,
  method: Method,
  path: string,
  body?: unknown,
): Promise<T> {
  // An upload takes as long as it takes.
  const signal = isUpload(body) ? undefined : AbortSignal.timeout(TIMEOUT_MS);
  const response = await send(endpoint, method, path, body, signal);
  if (response.status === 204) return null as T;
  const text = await response.text().catch(() => {
    throw unreachable();
  });
  try {
    return JSON.parse(text) as T;
  } catch {
    throw intercepted();
  }
}

export function intercepted(): ApiError {
  return new ApiError(
    0,
    "intercepted",
    "Something other than Postil answered. A Wi-Fi sign-in page or a proxy may be in the way.",
  );
}

function unreachable(): ApiError {
  return new ApiError(0, "unreachable", "The Postil server cannot be reached.");
}

async function refusal(response: Response): Promise<ApiError> {
  const error = (await response.json().catch(() => null))?.error;
  if (typeof error?.code === "string" && typeof error.message === "string") {
    return new ApiError(response.status, error.code, error.message, error.revoked_account_id);
  }
  // Proxies have size limits of their own, and state them in HTML.
  if (response.status === 413) {
    return new ApiError(413, "too_large", "This is larger than the server accepts.");
  }
  return intercepted();
}
