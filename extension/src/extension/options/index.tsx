import { mount, useSetup } from "../shell/mount";
import "./options.css";
import { Welcome } from "../shell/Connect";
import { AccountSection } from "./AccountSection";
import { PdfsSection } from "./PdfsSection";
import { ShortcutsSection } from "./ShortcutsSection";
import { SitesSection } from "./SitesSection";

function Options() {
  const { connection } = useSetup();
  if (!connection) return <Welcome />;
  return (
    <main class="options">
      <h1>
        <img src="icons/128.png" alt="" width="32" height="32" /> Postil
      </h1>
      <AccountSection {...connection} />
      <ShortcutsSection />
      <PdfsSection />
      <SitesSection />
    </main>
  );
}

mount(<Options />);
