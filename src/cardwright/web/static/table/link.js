// A link for someone else to open: its address, a button that copies it, and its QR code.

import { openDialog, toast } from "../dialog.js";
import { button, el } from "../dom.js";

const PURPOSES = {
  invite: ["Invite someone", "Whoever opens this link can watch the game."],
  latecomer: ["Invite someone", "Whoever opens this link can take an empty seat, or watch."],
  move: ["Move to another device", "Open this link on the other device. It works once, and this one then only watches."],
  reissue: ["Give this seat to someone", "The first person to open this link takes the seat."],
};

export function linkPanel({ url, qr, advice }) {
  const address = el("input", { value: url, readOnly: true, "aria-label": "Link", onfocus: () => address.select() });

  async function copy() {
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      // Pages served over plain http have no clipboard of their own.
      address.select();
      if (!document.execCommand("copy")) return toast("The link is selected. Copy it from there.");
    }
    copier.textContent = "Copied";
  }

  const copier = button("", copy, "Copy");
  return [advice && el("p.advice", advice), el("img.link-qr", { src: qr, alt: "The link as a QR code" }), el(".one-line", address, copier)];
}

/** `sitter` holds the seat that the link is for, if it is for one. */
export function openLink(link, sitter, you, isFree) {
  const [title, explanation] = PURPOSES[isFree && link.purpose === "invite" ? "latecomer" : link.purpose];
  const reissued = link.purpose === "reissue";
  const meanwhile = reissued && !isFree && (sitter.person || sitter.by_bot) && ` Until then, ${sitter.by_bot ? "the bot" : sitter.name} plays on.`;
  // The page takes up a link's secret as soon as it is in the address.
  const take = reissued && you.seat < 0 && button("", () => (location.hash = new URL(link.url).hash), "Take this seat myself");
  openDialog(".link", title, el("p", explanation, meanwhile), linkPanel(link), take);
}
