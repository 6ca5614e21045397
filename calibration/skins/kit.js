// The one thing that skins share: seeded chance. They share no drawing code, so that each looks like another author's.
class Dice {
  constructor(seed) {
    this.state = seed >>> 0;
  }

  random() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), 2246822519);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 3266489917);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  }

  chance(share) {
    return this.random() < share;
  }

  uniform(low, high) {
    return low + (high - low) * this.random();
  }

  // Uniform in the logarithm, as sizes are.
  spread(low, high) {
    return Math.exp(this.uniform(Math.log(low), Math.log(high)));
  }

  // Both ends included.
  int(low, high) {
    return low + Math.floor(this.random() * (high - low + 1));
  }

  pick(choices) {
    return choices[this.int(0, choices.length - 1)];
  }
}
