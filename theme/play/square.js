// The square of first throws, with thresholds to drag. The chance comes from the library's
// polynomials, one for each order of the four.
/* global Game, Controls */
"use strict";

(() => {
    /**
     * @typedef {"h" | "d" | "l" | "u"} Letter
     * @typedef {Record<string, number>} Polynomial From a term's factors to its coefficient.
     * @typedef {Record<Letter, number> & {formulas: Record<string, Polynomial>}} Table
     */

    const { add, set } = Game;
    const SIDE = 380;
    /** Each handle's name, and the edge of the square along which it slides. */
    const HANDLES = {
        h: { name: "Java-lin’s threshold", isUpright: false, edge: -21 },
        d: { name: "The leak point", isUpright: false, edge: SIDE + 21 },
        l: { name: "Spears’ threshold on hearing “below”", isUpright: true, edge: -21 },
        u: { name: "Spears’ threshold on hearing “above”", isUpright: true, edge: SIDE + 21 },
    };
    const LETTERS = /** @type {Letter[]} */ (Object.keys(HANDLES));
    /** @type {Record<string, number>} */
    const NUDGES = {
        ...{ ArrowLeft: -0.01, ArrowDown: -0.01, PageDown: -0.1, Home: -1 },
        ...{ ArrowRight: 0.01, ArrowUp: 0.01, PageUp: 0.1, End: 1 },
    };
    let squares = 0;

    /** @type {(table: Table) => number} */
    function chance(table) {
        const order = [...LETTERS].sort((a, b) => table[a] - table[b]).join("");
        let sum = 0;
        for (const [factors, coefficient] of Object.entries(table.formulas[order])) {
            const letters = /** @type {Letter[]} */ ([...factors]);
            sum += letters.reduce((product, letter) => product * table[letter], coefficient);
        }
        return sum;
    }

    /**
     * Makes the shades of who wins. A throw that is kept beats a fresh one as often as it is long,
     * so each shade is a straight gradient from Spears' colour to Java-lin's.
     * @param {Element} art
     * @returns {string[][]} A fill for whether Java-lin keeps, and then for whether Spears does.
     */
    function shades(art) {
        const [defs, square] = [add(art, "defs"), squares++];
        /** @type {(name: string, x2: number, y2: number, isSharp?: boolean) => string} */
        const gradient = (name, x2, y2, isSharp = false) => {
            const id = `shade-${square}-${name}`;
            const shade = add(defs, "linearGradient", {
                id,
                x2,
                y2,
                gradientUnits: "userSpaceOnUse",
            });
            const offsets = isSharp ? [0.499, 0.5, 0.501] : [0, 0.5, 1];
            ["loses", "even", "wins"].forEach((outcome, i) => {
                add(shade, "stop", { offset: offsets[i], style: `stop-color: var(--${outcome})` });
            });
            return `url(#${id})`;
        };
        return [
            ["var(--even)", gradient("spears", 0, SIDE)],
            [gradient("java-lin", SIDE, 0), gradient("both", SIDE, SIDE, true)],
        ];
    }

    Game.each("square", "Drag the thresholds", (game, /** @type {Table} */ table) => {
        const { art } = game;
        art.replaceChildren();
        const fills = shades(art);
        const regions = add(art, "g", { class: "regions" });
        add(art, "rect", { class: "border", width: SIDE, height: SIDE });
        const lines = {
            step: add(art, "path", { class: "step" }),
            cut: add(art, "path", { class: "cut" }),
        };
        const leak = add(art, "path", { class: "leak" });
        add(art, "text", { class: "axis", x: SIDE / 2, y: SIDE + 54 }, "Java-lin’s first throw →");
        add(art, "text", { class: "axis", x: -12, y: SIDE + 18 }, "0");
        add(art, "text", { class: "axis", x: SIDE, y: SIDE + 20 }, "1");
        add(art, "text", { class: "axis", x: -12, y: 6 }, "1");
        const transform = `translate(-42 ${SIDE / 2}) rotate(-90)`;
        add(art, "text", { class: "axis", transform }, "Spears’ first throw →");
        const reading = add(game.top, "span", { class: "game-score", role: "status" });
        game.status.removeAttribute("role");
        const key = add(game.bottom, "span", { class: "key" }, "Spears wins");
        add(key, "i");
        key.append("Java-lin wins");

        const handles = LETTERS.map((letter) => {
            const { name, isUpright } = HANDLES[letter];
            const handle = add(game.svg, "g", {
                class: `handle ${letter}`,
                role: "slider",
                tabindex: 0,
                "aria-label": `${name}, ${letter}`,
                "aria-orientation": isUpright ? "vertical" : "horizontal",
                "aria-valuemin": 0,
                "aria-valuemax": 1,
            });
            add(handle, "circle", { class: "grip", r: 32 });
            add(handle, "circle", { class: "knob", r: 16 });
            add(handle, "text", { y: 6, "aria-hidden": "true" }, letter);
            Controls.drag(handle, { grab, move: pull });
            /** @type {SVGElement} */ (handle).addEventListener("keydown", (event) => {
                if (!(event.key in NUDGES) || event.altKey) return;
                event.preventDefault();
                move(letter, table[letter] + NUDGES[event.key]);
            });
            return handle;
        });
        const start = { ...table };
        Controls.button(game.top, "Reset", () => {
            Object.assign(table, start);
            show();
        });
        let held = LETTERS[0];

        /**
         * Takes the handle that is nearest to a pointer. At a corner, another may lie over it.
         * @param {PointerEvent} pointer
         * @returns {void}
         */
        function grab(pointer) {
            const distances = handles.map((handle) => {
                const { x, y } = Controls.locate(pointer, handle);
                return Math.hypot(x, y);
            });
            held = LETTERS[distances.indexOf(Math.min(...distances))];
        }

        /** @type {(pointer: PointerEvent) => void} */
        function pull(pointer) {
            const { x, y } = Controls.locate(pointer, art);
            move(held, HANDLES[held].isUpright ? 1 - y / SIDE : x / SIDE);
            handles[LETTERS.indexOf(held)].focus({ preventScroll: true });
        }

        /** @type {(letter: Letter, value: number) => void} */
        function move(letter, value) {
            table[letter] = Math.round(100 * Math.min(Math.max(value, 0), 1)) / 100;
            show();
        }

        /** @returns {void} */
        function show() {
            const [h, d] = [SIDE * table.h, SIDE * table.d];
            const [l, u] = [SIDE * (1 - table.l), SIDE * (1 - table.u)];
            const cuts = [0, Math.min(h, d), Math.max(h, d), SIDE];
            regions.replaceChildren();
            cuts.slice(0, -1).forEach((x, column) => {
                const [width, step] = [cuts[column + 1] - x, x < d ? l : u];
                const [fresh, kept] = fills[Number(x >= h)].map((fill) => `fill: ${fill}`);
                add(regions, "rect", { x, width, y: 0, height: step, style: kept });
                add(regions, "rect", { x, width, y: step, height: SIDE - step, style: fresh });
            });
            set(lines.step, { d: `M-4 ${l}H${d}V${u}H${SIDE + 4}` });
            set(lines.cut, { d: `M${h} -4V${SIDE}` });
            set(leak, { d: `M${d} ${Math.max(l, u)}V${SIDE + 4}` });
            LETTERS.forEach((letter, index) => {
                const { isUpright, edge } = HANDLES[letter];
                const along = { h, d, l, u }[letter];
                const transform = `translate(${isUpright ? [edge, along] : [along, edge]})`;
                set(handles[index], { transform, "aria-valuenow": table[letter] });
            });
            reading.textContent = `Java-lin’s chance: ${Game.percent(chance(table), 2)}`;
            game.say(LETTERS.map((it) => `${it} = ${table[it].toFixed(2)}`).join(",  "));
        }

        show();
    });
})();
