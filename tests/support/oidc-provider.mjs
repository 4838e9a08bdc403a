// A real OpenID provider on loopback. Its stock sign-in page takes any name and password.
import Provider from "oidc-provider";

const [port, redirectUri] = process.argv.slice(2);

new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ client_id: "postil", client_secret: "shared secret", redirect_uris: [redirectUri] }],
  claims: { profile: ["name"], email: ["email", "email_verified"] },
  pkce: { required: () => true },
  findAccount: (_, email) => ({
    accountId: email,
    claims: () => ({
      sub: email,
      name: email.split("@")[0],
      email,
      email_verified: !email.startsWith("unverified"),
    }),
  }),
}).listen(Number(port), "127.0.0.1", () => console.log("listening"));
