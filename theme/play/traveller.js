// One traveller's progress through a maze. The library lists every legal move in the drawing, and
// this only follows that table.
/* exported Walk */
"use strict";

/**
 * @typedef {object} Place
 * @property {number} x
 * @property {number} y
 * @property {string} name
 * @property {Record<string, string>} paints The paint of the edge that leads each way.
 *
 * @typedef {object} Traveller
 * @property {string} name
 * @property {string} fill
 * @property {string[] | null} route A shortest route, if there is one.
 * @property {string[]} closed The paints that it may not use.
 * @property {Record<string, number>[]} moves For each place, where each legal step leads.
 *
 * @typedef {{start: number, finish: number, places: Place[], travellers: Traveller[]}} Maze
 */

class Walk {
    /**
     * @param {Maze} maze
     * @param {Traveller} traveller
     */
    constructor(maze, traveller) {
        this.maze = maze;
        this.traveller = traveller;
        this.name = traveller.name[0].toUpperCase() + traveller.name.slice(1);
        /** @type {string[]} */
        this.steps = [];
    }

    /**
     * The places that some legal steps lead through.
     * @param {string[]} steps
     * @returns {number[]}
     */
    visit(steps) {
        const visited = [this.maze.start];
        steps.forEach((way, index) => visited.push(this.traveller.moves[visited[index]][way]));
        return visited;
    }

    /** @returns {number} */
    get here() {
        return this.visit(this.steps)[this.steps.length];
    }

    /** @returns {boolean} */
    get arrived() {
        return this.here === this.maze.finish;
    }

    /**
     * Takes a step, unless the walk is over. A step back along the last one undoes that.
     * @param {string} way
     * @returns {string | undefined} Why the step is refused, if it is.
     */
    step(way) {
        if (this.arrived) return undefined;
        if (Object.hasOwn(this.traveller.moves[this.here], way)) {
            if (this.retraces(way)) this.steps.pop();
            else this.steps.push(way);
            return undefined;
        }
        const paint = this.maze.places[this.here].paints[way];
        return paint
            ? `The way ${way} is ${paint}, and closed to ${this.traveller.name}.`
            : `No edge leads ${way} from here.`;
    }

    /**
     * Starts again, and takes those of some stored steps that are legal.
     * @param {unknown} steps
     * @returns {void}
     */
    restore(steps) {
        this.steps = [];
        if (Array.isArray(steps)) steps.forEach((way) => this.step(String(way)));
    }

    /**
     * Whether this step would go back along the last one.
     * @param {string} way
     * @returns {boolean}
     */
    retraces(way) {
        const before = this.visit(this.steps).at(-2);
        return before !== undefined && this.traveller.moves[this.here][way] === before;
    }

    /** @returns {string} */
    describe() {
        if (this.arrived) {
            const moves = `${this.steps.length} ${this.steps.length === 1 ? "move" : "moves"}`;
            const best = this.steps.length === this.traveller.route?.length;
            const verdict = best ? "No route is shorter." : "There is a shorter route.";
            return `${this.name} has reached the finish in ${moves}! ${verdict}`;
        }
        const { name, paints } = this.maze.places[this.here];
        const edges = Object.entries(paints).map(([way, paint]) => `${way} is ${paint}`);
        return `${this.name} is in ${name}: ${edges.join(", ")}.`;
    }
}
