// The stage: draws the scenes that Python makes, and reports what the user does. It knows no lab.

import { Director } from "./director.js";
import { listenForGestures } from "./gestures.js";
import { listenForKeys } from "./keys.js";
import { Painter } from "./painter.js";
import { Player } from "./player.js";
import { Services } from "./services.js";
import { addSteps } from "./teaching/steps.js";
import { Tour } from "./teaching/tour.js";

// A host gives `ask(request)`, `settled(scene)` and `picture(name)`, and then calls `director.adopt(scene)`.
export function createStage({ ask, settled, picture }) {
  const root = document.createElement("div");
  root.className = "occam";
  root.dataset.slot = "page";
  const painter = new Painter(root);
  const show = (scene, moving) => painter.show(tour.dressed(scene), moving);
  const director = new Director({ ask, show, settled: (scene, wish) => (tour.settled(scene, wish), settled(scene, wish)) });
  const player = new Player(root, director);
  const services = new Services(root, director);
  const tour = new Tour(root, director, services, () => show(director.shown));
  const actions = {
    play: () => player.toggle(),
    undo: () => director.undo(),
    theme: () => director.change({ theme: painter.theme.dark ? "light" : "dark" }),
    advance: (steps) => {
      player.pause();
      if (steps > 0 && stage.steps.reveal()) return;
      if (tour.playing) tour.move(steps);
      else if (!stage.steps.move(steps)) player.step(director.shown.meta.stepper, steps);
    },
    tourBack: () => tour.move(-1),
    tourOn: () => tour.move(1),
    tourEnd: () => tour.end(),
  };
  const stage = { root, painter, director, player, tour, services, actions };
  addSteps(stage);
  listenForGestures(stage);
  listenForKeys(stage);
  root.addEventListener("painted", () => {
    for (const each of root.querySelectorAll("[data-picture]")) {
      each.style.backgroundImage = `url("${picture(each.dataset.picture)}")`;
    }
  });
  // For tests and benchmarks.
  root.stage = stage;
  return stage;
}
