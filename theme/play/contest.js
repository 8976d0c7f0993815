// Robot Javelin, with the reader as Java-lin. The script knows one contest, and Spears' policy is
// the library's.
/* global ContestHistory, Controls, Game, Memory */
"use strict";

(() => {
    /** @typedef {{d: number, l: number, u: number}} Table */

    const { add } = Game;
    /** Where a lane starts and how long it is, in the picture's units. */
    const LANE = { left: 70, length: 390 };
    /** How many milliseconds a javelin is in the air. */
    const FLIGHT = 650;

    /** @type {(distance: number) => string} */
    const measure = (distance) => distance.toFixed(3);

    /**
     * Two distances, to as many places as it takes to tell them apart.
     * @param {number} ours
     * @param {number} theirs
     * @returns {string}
     */
    function compare(ours, theirs) {
        let places = 3;
        while (ours !== theirs && ours.toFixed(places) === theirs.toFixed(places)) places++;
        return `${ours.toFixed(places)} to ${theirs.toFixed(places)}`;
    }

    /**
     * Throws a javelin down a lane, and strikes out any that is there already.
     * @param {Element} lane The group that holds a robot's javelins.
     * @param {number} distance
     * @returns {Generator<number>}
     */
    function* hurl(lane, distance) {
        lane.lastElementChild?.classList.add("struck");
        const end = LANE.length * distance;
        const mark = add(lane, "g", { class: "throw", transform: `translate(${end})` });
        const javelin = add(mark, "path", { class: "javelin", d: "M2 0l-11-3v2H-52v2H-9v2z" });
        const frames = Array.from({ length: 17 }, (_, frame) => {
            const t = frame / 16;
            const [x, y] = [(t - 1) * (end - 20), (t - 1) * (50 + (40 + 130 * distance) * t)];
            return { transform: `translate(${x}px, ${y}px) rotate(${-25 + 80 * t}deg)` };
        });
        Object.assign(javelin.style, frames[frames.length - 1]);
        if (!Game.calm.matches) javelin.animate(frames, FLIGHT);
        yield FLIGHT;
        // A label near the start of the lane would meet the robot's name, or one near the end be
        // cut off.
        const x = Math.min(Math.max(-30, 30 - end), LANE.length - 8 - end);
        add(mark, "text", { x, y: lane.childElementCount > 1 ? -66 : -48 }, measure(distance));
    }

    Game.each("contest", "Throw against Spears", (game, /** @type {Table} */ table) => {
        const lanes = [...game.art.querySelectorAll(".lane")];
        const [ours, theirs] = lanes.map((lane) => add(lane, "g"));
        const rumour = add(lanes[1], "text", { class: "rumour start", x: 6, y: -86 });
        const board = add(game.top, "span", { class: "game-score" });
        const history = new ContestHistory(game, LANE);
        const keptContests = new Memory("contests", "sessionStorage");
        const kept = keptContests.read();
        /** @type {Contest[]} */
        let contests = Array.isArray(kept) ? kept : [];
        /** Each robot's first throw and its second, whether or not it will want one. */
        let [j1, j2, s1, s2] = [0, 0, 0, 0];

        /** @type {(played: Contest[]) => void} */
        function record(played) {
            contests = played;
            keptContests.write(contests);
            history.show(contests);
            const wins = contests.filter((contest) => contest.won).length;
            const share = contests.length
                ? ` (${Game.percent(wins / contests.length, 0)} won)`
                : "";
            board.textContent = `You ${wins}, Spears ${contests.length - wins}${share}`;
        }

        /** @returns {void} */
        function clearLanes() {
            for (const part of [ours, theirs, rumour]) part.replaceChildren();
            for (const lane of lanes) lane.classList.remove("winner");
        }

        /** @type {(played: Contest[]) => void} */
        function begin(played) {
            game.stop();
            clearLanes();
            record(played);
            Controls.offer([start], choices);
            game.say("You are Java-lin. Take your first throw.");
        }

        /** @returns {Generator<number>} */
        function* open() {
            [j1, j2, s1, s2] = [0, 0, 0, 0].map(() => Math.random());
            clearLanes();
            Controls.offer(choices, [start]);
            game.say("");
            yield* hurl(ours, j1);
            game.say(`You threw ${measure(j1)}. Will you keep it?`);
        }

        /** @type {(keeps: boolean) => Generator<number>} */
        function* close(keeps) {
            const heardAbove = j1 >= table.d;
            const heard = heardAbove ? "above" : "below";
            const spearsKept = s1 >= (heardAbove ? table.u : table.l);
            const javaLin = keeps ? j1 : j2;
            const spears = spearsKept ? s1 : s2;
            const won = javaLin > spears;
            Controls.offer([start], choices);
            game.say("");
            if (!keeps) yield* hurl(ours, j2);
            rumour.textContent = `Spears hears “${heard}”.`;
            yield* hurl(theirs, s1);
            if (!spearsKept) {
                yield 350;
                yield* hurl(theirs, s2);
            }
            lanes[won ? 0 : 1].classList.add("winner");
            record([...contests, { ourFirst: j1, theirFirst: s1, heardAbove, spearsKept, won }]);
            game.say(
                `Spears heard “${heard}”, threw ${measure(s1)} and ` +
                    `${spearsKept ? "kept it" : "threw again"}. ` +
                    `You ${won ? "win" : "lose"}, ${compare(javaLin, spears)}.`,
                won ? "good" : "bad",
            );
        }

        /** @type {(label: string, scene: () => Generator<number>) => HTMLElement} */
        function button(label, scene) {
            const act = () => {
                game.finish();
                game.play(scene());
            };
            return Controls.button(game.bottom, label, act, { class: "primary" });
        }

        const start = button("Throw", open);
        const choices = [
            button("Keep it", () => close(true)),
            button("Throw again", () => close(false)),
        ];
        Controls.button(game.top, "Reset", () => begin([]));
        begin(contests);
    });
})();
