// The small pictures on this view's buttons.

import { icon } from "../../dom.js";

export const glyph = (name) => icon(`workshop/look/glyphs/${name}`);
