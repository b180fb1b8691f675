// What a column can be taken for, and how its header says so. sheets/headers.py reads the same endings.

export const ROLES = {
  name: "Name",
  count: "Copies",
  type: "Type",
  text: "Rules text",
  flavour: "Flavour",
  figures: "Figure",
  art: "Art",
  back: "Back",
  ignore: "Not printed",
};
export const SINGLE = ["name", "count", "type", "art", "back"];
export const TAB = "Sheet tab"; // the column that says which of a workbook's tabs a card came from
export const WORDED = ["text", "flavour", "figures"]; // these can hold markup

const ENDING = /\s*\[(as (name|count|type|text|flavour|figure|art|back)|not printed)\]$/i;
const ENDINGS = { figures: "[as figure]", ignore: "[not printed]" };

export const roleName = (role) => ROLES[role] ?? (role === "does" ? "Rules to run" : "");
export const bare = (header) => header.replace(ENDING, "");
export const endingOf = (header) => header.slice(bare(header).length);
export const statedRole = (header) => Object.keys(ROLES).find((role) => stating(header, role).toLowerCase() === header.toLowerCase());
export const withRole = (header) => (statedRole(header) ? `${bare(header)} (${ROLES[statedRole(header)]})` : header);
export const stating = (header, role) => `${bare(header) || ROLES[role]} ${ENDINGS[role] ?? `[as ${role}]`}`;
