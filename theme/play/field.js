// The Night King's battle. The script knows one duel, and every chance is the library's.
/* global Army, Controls, Game, Memory */
"use strict";

(() => {
    /**
     * @typedef {object} Table
     * @property {number} living The army that is offered first.
     * @property {number} dead
     * @property {number} frontier The smallest army with an even chance.
     * @property {number[]} chances The chance of each army, from none up.
     *
     * @typedef {{living: number, dead: number}} Armies
     */

    const { add, set, percent } = Game;
    const BATTLES = 1000;
    /** The corners of the tally's chart. */
    const CHART = { left: 50, right: 470, top: 244, bottom: 364 };

    /**
     * Fights one duel.
     * @param {Armies} armies
     * @returns {boolean} Whether the living won it.
     */
    function duel(armies) {
        const won = Math.random() < 0.5;
        armies.living -= won ? 0 : 1;
        armies.dead += won ? -1 : 1;
        return won;
    }

    /** @type {(armies: Armies) => boolean} */
    const isOver = ({ living, dead }) => living === 0 || dead === 0;

    /**
     * Draws the tally's axes.
     * @param {Element} art
     * @returns {(battles: number, share: number) => [number, number]} Where a point lies.
     */
    function drawChart(art) {
        const { left, right, top, bottom } = CHART;
        /** @type {(battles: number, share: number) => [number, number]} */
        const at = (battles, share) => [
            left + ((right - left) * battles) / BATTLES,
            bottom + (top - bottom) * share,
        ];
        for (const share of [0, 0.5, 1]) {
            const [x, y] = at(0, share);
            add(art, "path", { class: "rule", d: `M${x} ${y}H${right}` });
            add(art, "text", { class: "axis end", x: x - 6, y: y + 5 }, percent(share, 0));
        }
        const foot = { class: "axis", y: bottom + 20 };
        add(art, "text", { ...foot, x: left }, "0");
        add(art, "text", { ...foot, x: (left + right) / 2 }, "Battles fought");
        add(art, "text", { ...foot, class: "axis end", x: right }, BATTLES.toLocaleString("en"));
        add(art, "text", { class: "axis start", x: left, y: top - 10 }, "Share won by the living");
        return at;
    }

    /**
     * Says, further down the page, how the reader's guess has fared.
     * @param {number} guess
     * @param {Table} table
     * @returns {void}
     */
    function judge(guess, { chances, frontier }) {
        const verdict = document.querySelector("[data-guess]");
        if (!verdict) return;
        const miss = `${Math.abs(guess - frontier)} ${guess < frontier ? "too few" : "to spare"}`;
        verdict.textContent =
            `Your guess was an army of ${guess}, and its chance is ` +
            `${percent(chances[guess])}. For an even bet, ` +
            `${guess === frontier ? "that is just right" : `you had ${miss}`}.`;
        verdict.removeAttribute("hidden");
    }

    Game.each("field", "Send an army against the dead", (game, /** @type {Table} */ table) => {
        const shapes = {
            living: game.part(".living").innerHTML,
            dead: game.part(".dead").innerHTML,
        };
        game.art.replaceChildren();
        set(game.svg, { viewBox: "0 0 480 392" });
        add(game.art, "rect", { class: "ground", y: 30, width: 480, height: 182, rx: 10 });
        const counts = {
            living: add(game.art, "text", { class: "count living end", x: 220, y: 20 }),
            dead: add(game.art, "text", { class: "count dead start", x: 260, y: 20 }),
        };
        const ranks = add(game.art, "g", { class: "ranks" });
        const at = drawChart(game.art);
        const tallies = add(game.art, "g");
        const keptGuess = new Memory("guess", "localStorage");
        const kept = Number(keptGuess.read());
        let guess = kept > 0 && kept in table.chances ? kept : undefined;
        let size = guess ?? table.living;

        /** @type {(armies: Armies) => void} */
        function count({ living, dead }) {
            counts.living.textContent = `${living} living`;
            counts.dead.textContent = `${dead} dead`;
        }

        /** @returns {{living: Army, dead: Army}} */
        function muster() {
            // Every soldier may end up among the dead.
            const room = Army.room(size + table.dead);
            const camps = { living: new Army(-1, room), dead: new Army(1, room) };
            const armies = { living: size, dead: table.dead };
            ranks.replaceChildren();
            for (const side of /** @type {const} */ (["living", "dead"])) {
                for (let soldiers = 0; soldiers < armies[side]; soldiers++) {
                    const soldier = add(ranks, "g", { class: `soldier ${side}` });
                    add(soldier, "g").innerHTML = shapes[side];
                    camps[side].enlist(/** @type {SVGElement} */ (soldier));
                }
            }
            count(armies);
            return camps;
        }

        /** @returns {Generator<number>} */
        function* watch() {
            const [camps, armies] = [muster(), { living: size, dead: table.dead }];
            const quickest = Math.max(15, 2500 / size);
            game.say(`${size} living meet ${table.dead} dead…`);
            let duels = 0;
            for (; !isOver(armies); duels++) {
                yield Math.max(quickest, 500 * 0.88 ** duels);
                if (duel(armies)) {
                    camps.dead.lose().classList.add("fallen");
                } else {
                    const soldier = camps.living.lose();
                    soldier.classList.replace("living", "dead");
                    camps.dead.enlist(soldier);
                }
                count(armies);
            }
            const after = `after ${duels} ${duels === 1 ? "duel" : "duels"}`;
            if (armies.living)
                game.say(`The living win ${after}, with ${armies.living} left.`, "good");
            else game.say(`The dead win ${after}, and are now ${armies.dead} strong.`, "bad");
        }

        /** @returns {Generator<number>} */
        function* tally() {
            muster();
            const chance = table.chances[size];
            const y = at(0, chance)[1];
            tallies.querySelectorAll(".exact").forEach((it) => it.remove());
            const line = add(tallies, "polyline", { class: "tally" });
            add(tallies, "path", { class: "exact", d: `M${CHART.left} ${y}H${CHART.right}` });
            const label = { class: "exact end", x: CHART.right, y: chance > 0.8 ? y + 22 : y - 10 };
            add(tallies, "text", label, `Exact chance ${percent(chance)}`);
            game.say("Fighting…");
            let [wins, points, pause] = [0, "", 1];
            for (let fought = 1; fought <= BATTLES; fought++) {
                const armies = { living: size, dead: table.dead };
                while (!isOver(armies)) duel(armies);
                wins += armies.living ? 1 : 0;
                points += ` ${at(fought, wins / fought).map((it) => it.toFixed(1))}`;
                if (fought < pause && fought < BATTLES) continue;
                set(line, { points });
                pause = fought * 1.06;
                yield 25;
            }
            game.say(
                `The living won ${wins} of ${BATTLES.toLocaleString("en")} battles, or ` +
                    `${percent(wins / BATTLES)}. Their exact chance is ${percent(chance)}.`,
            );
        }

        /** @returns {void} */
        function showGuess() {
            guessButton.classList.toggle("done", size === guess);
            if (guess === undefined) {
                game.say("Try some armies. Which do you think has an even chance?");
                return;
            }
            game.say(`Your guess is ${guess}, and you may change it. The answer below judges it.`);
            judge(guess, table);
        }

        Controls.button(game.bottom, "Watch one battle", () => game.play(watch()), {
            class: "primary",
        });
        Controls.button(game.bottom, "Fight a thousand", () => game.play(tally()));
        const guessButton = Controls.button(game.bottom, "Make this my guess", () => {
            game.finish();
            guess = size;
            keptGuess.write(guess);
            showGuess();
        });
        const range = { min: 1, max: table.chances.length - 1, value: size };
        Controls.slider(game.top, "Your army:", range, (living) => {
            game.stop();
            size = living;
            muster();
            tallies.replaceChildren();
            showGuess();
            return String(living);
        });
    });
})();
