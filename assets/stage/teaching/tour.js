// Plays a tour: { title, steps: [{ link, caption }] }.

export class Tour {
  playing = null; // { tour, place }

  constructor(root, director) {
    Object.assign(this, { root, director });
  }

  start(tour, place = 0) {
    this.resume({ tour, place });
    this.director.restore(tour.steps[place].link);
  }

  move(steps) {
    const { tour, place } = this.playing;
    if (tour.steps[place + steps]) this.start(tour, place + steps);
  }

  end() {
    this.resume(null);
  }

  // Shows the bar and leaves the scene as it is.
  resume(playing) {
    this.playing = playing;
    this.root.classList.toggle("touring", Boolean(playing));
    if (playing) {
      const { tour, place } = playing;
      this.root.querySelector("[data-own=place]").textContent = `${place + 1}/${tour.steps.length}`;
      this.root.querySelector("[data-own=caption]").textContent = tour.steps[place].caption;
    }
    this.root.dispatchEvent(new Event("toured"));
  }
}
