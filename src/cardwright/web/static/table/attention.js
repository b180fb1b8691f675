// Telling a player that it is their move: the tab's title, a sound, and the turn clock.

import { recall } from "../preferences.js";

const NOTES = [660, 880];
let audio;

/** iOS suspends a context whenever the page is left, and only a press may resume it. */
function wakeAudio() {
  if (!recall("sound", false)) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

addEventListener("click", wakeAudio, { capture: true });

export function chime() {
  if (!recall("sound", false) || navigator.userActivation?.hasBeenActive === false) return;
  wakeAudio();
  NOTES.forEach((frequency, place) => {
    const start = audio.currentTime + place * 0.12;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.18, start).exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

const call = { title: "", asked: false, standIn: false, sounded: false };

export function callPlayer(title, asked) {
  Object.assign(call, { title, asked });
  showCall();
}

/** While a bot holds the seat, its questions are not the player's. */
export function setStandIn(standIn) {
  call.standIn = standIn;
  if (call.title) showCall();
}

function showCall() {
  const isMyMove = call.asked && !call.standIn;
  document.title = `${isMyMove ? "● Your move · " : ""}${call.title} · Cardwright`;
  if (isMyMove && !call.sounded) chime();
  call.sounded = isMyMove;
}

let ticking;

/** Count `seconds` down in `element`, or hide it if they are null. */
export function runClock(element, seconds) {
  clearInterval(ticking);
  element.hidden = seconds === null || seconds === undefined;
  if (element.hidden) return;
  const end = performance.now() + seconds * 1000;
  const tick = () => {
    const left = Math.max(0, Math.ceil((end - performance.now()) / 1000));
    element.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  };
  tick();
  ticking = setInterval(tick, 250);
}
