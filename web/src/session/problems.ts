import { messageOf } from "../api/errors";

/** What the error codes of OAuth and OpenID Connect mean to the person signing in. */
const issuerProblems: Record<string, string> = {
  access_denied: "Single sign-on was declined. Try again, or ask an admin whether your account may use Quorate.",
  login_required: "Your single sign-on session has ended. Sign in again.",
  invalid_grant: "Single sign-on took too long. Try again.",
  server_error: "The single sign-on service has a fault. Try again in a moment.",
  temporarily_unavailable: "The single sign-on service is busy. Try again in a moment.",
};

/** A failure of single sign-on as a sentence that says what to do. Any other cause is added for the admin. */
export function issuerProblem(error: unknown): string {
  const code = error instanceof Error && "error" in error ? String(error.error) : "";
  const known = issuerProblems[code];
  if (known) return known;
  // This is how fetch reports a host that does not answer.
  if (error instanceof TypeError) return "The single sign-on service cannot be reached. Check your connection.";
  return `Single sign-on did not finish. Try again, and if it still fails, tell an admin this: ${messageOf(error)}`;
}
