// A walk whose steps the reader flips, and its reflection in the line that it has to touch.
/* global Game, Controls */
"use strict";

(() => {
    /** @typedef {{dead: number, wins: boolean[]}} Table */

    const { add, set } = Game;

    /** @type {(lead: number) => string} */
    const signed = (lead) => String(lead).replace("-", "−");

    Game.each("mirror", "Flip the steps of a walk", (game, /** @type {Table} */ { dead, wins }) => {
        const across = 440 / wins.length;
        set(game.svg, { viewBox: "0 0 480 350" });
        const columns = Controls.columns(
            game,
            { count: wins.length, x: 20, width: across },
            (i) => {
                wins[i] = !wins[i];
                show();
            },
        );
        Controls.button(game.bottom, "Toss them all again", () => {
            wins.forEach((_, toss) => (wins[toss] = Math.random() < 0.5));
            show();
        });

        /** @returns {void} */
        function show() {
            const leads = [0];
            wins.forEach((won, toss) => leads.push(leads[toss] + (won ? 1 : -1)));
            const touch = leads.indexOf(dead);
            const image = touch < 0 ? [] : leads.slice(touch).map((lead) => 2 * dead - lead);
            draw(leads, image, touch);
            columns.forEach((column, toss) => {
                const result = wins[toss] ? "won" : "lost";
                set(column, { "aria-label": `Flip toss ${toss + 1}, which is ${result}` });
            });
            const end = leads[wins.length];
            if (touch < 0) {
                game.say(
                    `The walk ends at ${signed(end)} and never touches the line, so it has no ` +
                        "reflection. The dead win.",
                );
                return;
            }
            const [side, other] = end > dead ? ["above", "below"] : ["below", "above"];
            game.say(
                `The walk touches the line at toss ${touch}, so the living win. It ends ${side}, ` +
                    `at ${signed(end)}, and its reflection ${other}, at ${signed(2 * dead - end)}.`,
            );
        }

        /** @type {(leads: number[], image: number[], touch: number) => void} */
        function draw(leads, image, touch) {
            // The scale changes only for a walk that would leave the picture.
            const [low, high] = [Math.min(-3, ...leads, ...image), Math.max(9, ...leads, ...image)];
            /** @type {(lead: number) => number} */
            const y = (lead) => 302 - (288 * (lead - low)) / (high - low);
            /** @type {(walk: number[], from: number) => string} */
            const points = (walk, from) =>
                walk.map((lead, i) => `${20 + across * (from + i)} ${y(lead)}`).join(" ");
            const { art } = game;
            art.replaceChildren();
            add(art, "rect", { class: "glass", x: 20, y: 4, width: 440, height: y(dead) - 4 });
            for (let lead = low; lead <= high; lead++) {
                const kind = lead === dead ? "line" : lead === 0 ? "rule" : "rule faint";
                add(art, "path", { class: kind, d: `M20 ${y(lead)}H460` });
            }
            add(art, "text", { class: "start", x: 26, y: y(dead) - 8 }, `D = ${dead}`);
            add(art, "text", { class: "axis", x: 8, y: y(0) + 5 }, "0");
            add(art, "polyline", { class: "image", points: points(image, touch) });
            add(art, "polyline", { class: "lead", points: points(leads, 0) });
            for (const [name, walk] of Object.entries({ image, lead: leads })) {
                const end = walk.at(-1);
                if (end !== undefined)
                    add(art, "circle", { class: name, cx: 460, cy: y(end), r: 5 });
            }
            if (touch >= 0) {
                add(art, "circle", { class: "touch", cx: 20 + across * touch, cy: y(dead), r: 7 });
            }
            wins.forEach((won, toss) => {
                const transform = `translate(${20 + across * (toss + 0.5)} 328)`;
                const coin = add(art, "g", { class: `coin ${won ? "won" : "lost"}`, transform });
                add(coin, "circle", { r: 17 });
                add(coin, "text", { y: 6 }, won ? "W" : "L");
            });
        }

        show();
    });
})();
