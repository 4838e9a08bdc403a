// A real OpenID provider on loopback. Its stock sign-in page takes any name and password.
import Provider from "oidc-provider";

const [port, redirectUri, style] = process.argv.slice(2);
// As Entra and AD FS between them: the claims are in the ID token, the address is vouched for
// by xms_edov, UserInfo refuses, and the client's secret must be in the form.
const microsoft = style === "microsoft";
const verifiedClaim = microsoft ? "xms_edov" : "email_verified";

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ client_id: "postil", client_secret: "shared secret", redirect_uris: [redirectUri] }],
  claims: { profile: ["name"], email: ["email", verifiedClaim] },
  conformIdTokenClaims: !microsoft,
  pkce: { required: () => true },
  findAccount: (_, email) => ({
    accountId: email,
    claims: () => ({
      sub: email,
      name: email.split("@")[0],
      email,
      [verifiedClaim]: !email.startsWith("unverified"),
    }),
  }),
});

provider.use(async (context, next) => {
  const basic = context.get("Authorization").startsWith("Basic");
  if (microsoft && (context.path === "/me" || basic)) context.status = 401;
  else await next();
});

provider.listen(Number(port), "127.0.0.1", () => console.log("listening"));
