// The reader as the wizard who has overheard the plan. Every score is looked up in the library's
// table.
/* global Game, Controls, Prisoners, TrembleChart */
"use strict";

/**
 * @typedef {object} Plan
 * @property {string} name For a plan that trembles, its chance of doing so.
 * @property {number} guarantee
 * @property {number[]} survivors On each deal, how many are expected to live.
 * @property {number[][]} chances On each deal, each prisoner's chance of living.
 *
 * @typedef {{deal: number[], plans: Plan[], parity: number}} WizardTable
 */

(() => {
    const { add, set } = Game;

    /** @type {(number: number) => string} */
    const figures = (number) => String(Number(number.toFixed(6)));

    /**
     * Lets the reader change the hats.
     * @param {Game} game
     * @param {number[]} deal
     * @param {() => void} changed
     * @returns {(plan: Plan) => number} Shows how a plan fares, and gives its expected survivors.
     */
    function dealer(game, deal, changed) {
        const line = new Prisoners(game);
        const buttons = line.buttons((place) => {
            deal[place] = 1 - deal[place];
            changed();
        });
        const odds = line.all.map((prisoner) => add(prisoner, "g", { class: "odds" }));
        return (plan) => {
            const chances = plan.chances[Prisoners.row(deal)];
            line.show((i) => ({
                hat: deal[i],
                ...(chances[i] === 1 && { word: deal[i], lived: true }),
                ...(chances[i] === 0 && { word: 1 - deal[i], lived: false }),
            }));
            chances.forEach((chance, i) => {
                const lives = Game.percent(chance, 0);
                const label = `Change hat ${i + 1}, ${Prisoners.COLOURS[deal[i]]}. He lives ${lives}`;
                set(buttons[i], { "aria-label": `${label} of the time` });
                odds[i].replaceChildren();
                if (Number.isInteger(chance)) return;
                const disc = { r: 7, pathLength: 1, transform: "translate(0 157) rotate(-90)" };
                add(odds[i], "circle", { ...disc, r: 14 });
                add(odds[i], "circle", {
                    ...disc,
                    class: "share",
                    "stroke-dasharray": `${chance} 1`,
                });
                add(odds[i], "text", { y: 192 }, lives);
            });
            return plan.survivors[Prisoners.row(deal)];
        };
    }

    Game.each("wizard", "Choose the hats against a plan", (game, table) => {
        const { deal, plans } = /** @type {WizardTable} */ (table);
        let chosen = 0;
        const names = plans.map((plan) => plan.name);
        const choices = Controls.choice(game.top, "The plan", names, (index) => {
            chosen = index;
            show();
        });
        const score = add(game.top, "span", { class: "game-score" });
        /** @type {Set<Plan>} The plans against which the reader has changed a hat. */
        const tried = new Set();
        const fare = dealer(game, deal, () => {
            tried.add(plans[chosen]);
            show();
        });

        /** @returns {void} */
        function show() {
            const plan = plans[chosen];
            const survivors = fare(plan);
            const isWorst = survivors === plan.guarantee;
            const isSure = plan.chances.flat().every(Number.isInteger);
            const outcome = `${figures(survivors)} of the ${deal.length} live`;
            const lead = isSure ? `${outcome}.` : `${outcome}, on average.`;
            score.textContent = `Survivors: ${figures(survivors)}`;
            if (!tried.has(plan)) {
                game.say(`${lead} Can you do them more harm? Change a hat.`);
            } else if (!isWorst) {
                game.say(`${lead} You can do them more harm: change a hat.`);
            } else {
                const isAlike = plan.survivors.every((other) => other === survivors);
                const verdict = isAlike ? "Every deal is alike" : "No deal is worse";
                game.say(`${lead} ${verdict} for this plan.`, "good");
                choices[chosen].classList.add("done");
            }
        }

        show();
    });

    Game.each("tremble", "Choose the tremble and the hats", (game, table) => {
        const { deal, plans, parity } = /** @type {WizardTable} */ (table);
        let chosen = 0;
        const fare = dealer(game, deal, show);
        const chart = new TrembleChart(game, table);

        /** @returns {void} */
        function show() {
            const { guarantee } = plans[chosen];
            const survivors = fare(plans[chosen]);
            chart.mark(chosen, Prisoners.row(deal));
            const worst =
                survivors === guarantee
                    ? "No deal is worse, and that is"
                    : `The worst deal gives ${figures(guarantee)}, which is`;
            const than = ["less than", "the same as", "more than"][
                Math.sign(guarantee - parity) + 1
            ];
            game.say(
                `This deal leaves ${figures(survivors)} alive, on average. ` +
                    `${worst} ${than} the ${parity} that parity guarantees.`,
                guarantee > parity ? "good" : "",
            );
        }

        Controls.slider(game.top, "ε =", { min: 0, max: plans.length - 1, value: 0 }, (index) => {
            chosen = index;
            show();
            return plans[index].name;
        });
    });
})();
