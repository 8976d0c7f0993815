// The controls of a game, each for a mouse, a finger and the keys alike.
/* global Game */
/* exported Controls */
"use strict";

/** @typedef {(pointer: PointerEvent) => void} Step */

const Controls = {
    /** @type {(bar: Element, label: string, action: () => void, more?: Attributes) => HTMLElement} */
    button(bar, label, action, more = {}) {
        const button = Game.add(bar, "button", { type: "button", ...more }, label);
        button.addEventListener("click", () => {
            if (button.getAttribute("aria-disabled") !== "true") action();
        });
        return /** @type {HTMLElement} */ (button);
    },

    /**
     * Puts some buttons in play and others out of it, and hands on the focus if they had it.
     * @param {HTMLElement[]} on
     * @param {HTMLElement[]} off
     * @returns {void}
     */
    offer(on, off) {
        for (const button of on) button.setAttribute("aria-disabled", "false");
        for (const button of off) button.setAttribute("aria-disabled", "true");
        if (off.some((it) => it.matches(":focus"))) on[0]?.focus({ preventScroll: true });
    },

    /**
     * A row of buttons of which one is down.
     * @param {Element} bar
     * @param {string} label
     * @param {string[]} options
     * @param {(index: number) => void} action
     * @param {number} [start] The one that is down at first.
     * @returns {HTMLElement[]}
     */
    choice(bar, label, options, action, start = 0) {
        const role = { role: "group", "aria-label": label };
        const row = Game.add(bar, "div", { class: "game-choice", ...role });
        const buttons = options.map((option, index) => {
            const choose = () => {
                buttons.forEach((it, i) => it.setAttribute("aria-pressed", String(i === index)));
                action(index);
            };
            const state = { "aria-pressed": String(index === start) };
            return Controls.button(row, option, choose, state);
        });
        return buttons;
    },

    /**
     * @param {Element} bar
     * @param {string} label
     * @param {{min: number, max: number, value: number}} range
     * @param {(value: number) => string} action It returns the value in words.
     * @returns {HTMLInputElement}
     */
    slider(bar, label, range, action) {
        const row = Game.add(bar, "label", { class: "game-slider" });
        const reading = Game.add(Game.add(row, "span", {}, `${label} `), "b");
        const attributes = { type: "range", autocomplete: "off", ...range };
        const input = /** @type {HTMLInputElement} */ (Game.add(row, "input", attributes));
        const update = () => {
            reading.textContent = action(input.valueAsNumber);
            input.setAttribute("aria-valuetext", reading.textContent);
        };
        input.addEventListener("input", update);
        // A sideways swipe would open mdBook's sidebar.
        input.addEventListener("touchstart", (event) => event.stopPropagation(), { passive: true });
        update();
        return input;
    },

    /**
     * A row of buttons that lie over a picture, each as high as it. The arrow keys lead along them.
     * @param {Game} game
     * @param {{count: number, x: number, width: number}} row
     * @param {(index: number) => void} action
     * @returns {Element[]}
     */
    columns(game, { count, x, width }, action) {
        const height = game.svg.viewBox.baseVal.height - 2;
        const columns = Array.from({ length: count }, (_, index) => {
            const box = { x: x + index * width + 1, y: 1, width: width - 2, height, rx: 10 };
            const role = { class: "game-column", role: "button", tabindex: 0 };
            const column = Game.add(game.svg, "rect", { ...box, ...role });
            column.addEventListener("click", () => action(index));
            return column;
        });
        const focused = () => columns.findIndex((column) => column.matches(":focus"));
        game.keys.ArrowLeft = () => columns[Math.max(focused() - 1, 0)].focus();
        game.keys.ArrowRight = () => columns[Math.min(focused() + 1, count - 1)].focus();
        game.svg.addEventListener("keydown", (event) => {
            if (event.key !== "Enter" && event.key !== " ") return;
            event.preventDefault();
            action(focused());
        });
        return columns;
    },

    /**
     * Where a pointer is, in the units of a part of a picture.
     * @param {MouseEvent} pointer
     * @param {Element} part
     * @returns {DOMPoint}
     */
    locate({ clientX, clientY }, part) {
        const toScreen = /** @type {SVGGraphicsElement} */ (part).getScreenCTM();
        return new DOMPoint(clientX, clientY).matrixTransform(toScreen?.inverse());
    },

    /**
     * Follows a pointer from where it is pressed on a handle to where it lets go.
     * @param {HTMLElement | SVGElement} handle
     * @param {{grab: Step, move: Step, drop?: Step}} steps
     * @returns {void}
     */
    drag(handle, { grab, move, drop }) {
        const grip = /** @type {HTMLElement} */ (handle);
        grip.addEventListener("pointerdown", (event) => {
            if (event.button !== 0) return;
            grip.setPointerCapture(event.pointerId);
            grab(event);
        });
        grip.addEventListener("pointermove", (event) => {
            if (grip.hasPointerCapture(event.pointerId)) move(event);
        });
        grip.addEventListener("pointerup", (event) => {
            if (grip.hasPointerCapture(event.pointerId)) drop?.(event);
        });
        grip.addEventListener("click", (event) => event.preventDefault());
        // A finger on the handle must not scroll the page, nor swipe mdBook's sidebar open.
        /** @type {(event: Event) => void} */
        const hold = (event) => {
            event.preventDefault();
            event.stopPropagation();
        };
        grip.addEventListener("touchstart", hold, { passive: false });
        grip.addEventListener("touchmove", hold, { passive: false });
    },
};
