/** A failed request. With status 0 Postil gave no answer: the code is then "unreachable" or
 * "intercepted". The message is a sentence that can be shown as it is. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    /** With a 401: the account whose access was ended on purpose, and not lost in a restore. */
    readonly revokedAccountId?: string,
  ) {
    super(message);
  }
}
