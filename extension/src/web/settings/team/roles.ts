import type { Member, Role } from "../../../shared/model/rows";

export const ROLES: Record<Role, { label: string; phrase: string; rights: string }> = {
  viewer: {
    label: "Viewer",
    phrase: "a viewer",
    rights: "Viewers read the team's lists, comment and vote.",
  },
  editor: {
    label: "Editor",
    phrase: "an editor",
    rights: "Editors make and change lists, comment and vote.",
  },
  owner: {
    label: "Owner",
    phrase: "an owner",
    rights: "Owners also look after members, publish lists and can hide notes.",
  },
};

export const ROLE_NAMES = Object.keys(ROLES) as Role[];

/** Such a member can neither leave nor step down, because a team always has an owner. */
export function isOnlyOwner(member: Member, members: Member[]): boolean {
  const owners = members.filter(({ active, role }) => active && role === "owner");
  return owners.length === 1 && owners[0]?.id === member.id;
}
