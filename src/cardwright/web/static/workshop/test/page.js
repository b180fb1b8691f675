// The Playtest page: the Test view's bench, for any game on the shelf.

import { el } from "../../dom.js";
import { recall, remember } from "../../preferences.js";
import { field, select } from "../../setup.js";
import { arrive, jobsAt } from "../jobs.js";
import { notices } from "../parts.js";
import { startProject } from "../shell/starting.js";
import { openBench } from "./bench.js";
import { planner } from "./plan.js";
import { attempt } from "./pressing.js";
import { runOfJob } from "./runs.js";

const problem = document.getElementById("problem");
const complain = (error) => (problem.textContent = error.message);

function open({ games: shelf, problems }) {
  const games = shelf.filter(({ free }) => !free);
  const jobs = jobsAt("studio");
  const runs = async () => (await jobs.list()).filter(({ kind }) => kind !== "print").map((job) => runOfJob(job, jobs));
  const bench = openBench(document.querySelector(".test-view"), { jobs, runs });
  const chooser = select(games.map(({ id, title }) => [id, title]), recall("playtest.game", ""), { onchange: showGame });
  const plan = planner((task) => bench.start({ ...task, game: chooser.value }));

  function showGame() {
    remember("playtest.game", chooser.value);
    plan.setGame(games.find(({ id }) => id === chooser.value));
  }

  const edit = attempt(".link", () => startProject({ game: chooser.value }), "Make a project of this game");
  const offer = el("p.quiet", edit, " to edit its cards and rules, and apply fixes in one press.");
  showGame();
  bench.setPlan(notices(problems), field("Game", chooser), plan.element, offer);
  return bench.refresh();
}

arrive().then(open).catch(complain);
