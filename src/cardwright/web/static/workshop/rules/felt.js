// Runs inside the table's frame. There the real table's styles, dialogs and keys have a window to themselves.

import { Kit } from "../../table/kit.js";
import { Scene } from "../../table/scene.js";

let scene;
let drawnFor;

/** `view` is the server's, with all of its faces. `actions` has `move(name)` and `status(picture)`. */
function draw({ layout, faces, seat, picture }, actions) {
  const wanted = JSON.stringify([layout, faces.stamp, seat]);
  if (wanted !== drawnFor) {
    scene?.close();
    const kit = new Kit({ layout, faces: faces.faces, backs: faces.backs });
    const sitters = Array.from({ length: layout.players }, (_, each) => ({ name: `P${each + 1}` })); // a longer name would be cut short
    scene = new Scene(kit, seat, sitters, { move: (_, name) => actions.move(name), hint() {}, mayAnswer: () => true, status: actions.status });
    document.querySelector("main").replaceChildren(scene.element);
    drawnFor = wanted;
  }
  // The scene takes the focus when it asks something, which must not happen to someone who is typing.
  scene.prompt.focus = () => document.hasFocus() && scene.prompt.element.querySelector(".prompt-words").focus({ preventScroll: true });
  scene.chooser.ask(null); // the same question may well be asked twice running
  scene.draw(picture);
}

frameElement.dispatchEvent(new CustomEvent("ready", { detail: draw }));
