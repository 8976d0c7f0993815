// The contests so far, plotted under the lanes, for a reader who is looking for Spears' plan.
/* global Game */
/* exported ContestHistory */
"use strict";

/**
 * @typedef {object} Contest
 * @property {number} ourFirst Java-lin's first throw.
 * @property {number} theirFirst Spears' first throw.
 * @property {boolean} heardAbove
 * @property {boolean} spearsKept
 * @property {boolean} won
 *
 * @typedef {object} Strip A row of first throws, each drawn as a ring or a disc.
 * @property {string} title
 * @property {string} robot Whose throws they are, as a class.
 * @property {string} ring What a ring means.
 * @property {string} disc What a disc means.
 * @property {(contest: Contest) => boolean} includes
 * @property {(contest: Contest) => number} distance
 * @property {(contest: Contest) => boolean} isDisc
 */

class ContestHistory {
    /** The height of a strip with its title, in the picture's units. */
    static STRIP_HEIGHT = 46;

    /** @type {Strip[]} */
    static STRIPS = [
        {
            title: "Your first throws",
            robot: "java-lin",
            ring: "“below”",
            disc: "“above”",
            includes: () => true,
            distance: (contest) => contest.ourFirst,
            isDisc: (contest) => contest.heardAbove,
        },
        ContestHistory.spears("below"),
        ContestHistory.spears("above"),
    ];

    /**
     * @param {"below" | "above"} word
     * @returns {Strip} Spears' first throws on hearing this word.
     */
    static spears(word) {
        return {
            title: `Spears’ first, on “${word}”`,
            robot: "spears",
            ring: "given up",
            disc: "kept",
            includes: (contest) => contest.heardAbove === (word === "above"),
            distance: (contest) => contest.theirFirst,
            isDisc: (contest) => contest.spearsKept,
        };
    }

    /**
     * Lengthens a game's picture, and draws the empty strips in the new room.
     * @param {Game} game
     * @param {{left: number, length: number}} lane Where the distances from 0 to 1 lie.
     */
    constructor(game, { left, length }) {
        const { add } = Game;
        const { STRIPS, STRIP_HEIGHT } = ContestHistory;
        const { width, height } = game.svg.viewBox.baseVal;
        Game.set(game.svg, { viewBox: `0 0 ${width} ${height + STRIPS.length * STRIP_HEIGHT}` });
        this.length = length;
        this.rows = STRIPS.map((strip, index) => {
            const transform = `translate(${left} ${height + (index + 1) * STRIP_HEIGHT - 8})`;
            const row = add(game.art, "g", { class: `strip ${strip.robot}`, transform });
            add(row, "path", { class: "rule", d: `M0 0H${length}M0-6V6M${length}-6V6` });
            add(row, "text", { class: "start", x: 4 - left, y: -14 }, strip.title);
            add(row, "circle", { class: "ring", cx: 196, cy: -19, r: 5 });
            add(row, "text", { class: "axis start", x: 207, y: -14 }, strip.ring);
            add(row, "circle", { class: "disc", cx: 306, cy: -19, r: 5 });
            add(row, "text", { class: "axis start", x: 317, y: -14 }, strip.disc);
            return add(row, "g", { class: "throws" });
        });
        this.summary = add(game.panel, "p", { class: "game-unseen" });
    }

    /** @type {(contests: Contest[]) => void} */
    show(contests) {
        const sentences = ContestHistory.STRIPS.map((strip, index) => {
            const included = contests.filter(strip.includes);
            this.rows[index].replaceChildren();
            for (const contest of included) {
                Game.add(this.rows[index], "circle", {
                    class: strip.isDisc(contest) ? "disc" : "ring",
                    cx: this.length * strip.distance(contest),
                    r: 5,
                });
            }
            return ContestHistory.describe(strip, included);
        });
        this.summary.textContent = sentences.join(" ");
    }

    /**
     * What a strip shows, for a screen reader: where its rings end and its discs begin.
     * @param {Strip} strip
     * @param {Contest[]} contests
     * @returns {string}
     */
    static describe(strip, contests) {
        const rings = contests.filter((contest) => !strip.isDisc(contest)).map(strip.distance);
        const discs = contests.filter(strip.isDisc).map(strip.distance);
        const facts = [];
        if (rings.length > 0) facts.push(`${strip.ring} up to ${Math.max(...rings).toFixed(3)}`);
        if (discs.length > 0) facts.push(`${strip.disc} from ${Math.min(...discs).toFixed(3)}`);
        return `${strip.title}: ${facts.join(", ") || "none yet"}.`;
    }
}
