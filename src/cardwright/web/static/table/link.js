// A link for someone else to open: its address, a button that copies it, and its QR code.

import { openDialog, toast } from "../dialog.js";
import { button, el } from "../dom.js";

const PURPOSES = {
  invite: ["Invite someone", "Whoever opens this link can watch the game."],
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

export function openLink(link) {
  const [title, explanation] = PURPOSES[link.purpose];
  openDialog(".link", title, el("p", explanation), linkPanel(link));
}
