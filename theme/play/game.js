// What the games share. A cell draws a still picture with a table in it, and a `Game` stands a live
// copy and its controls in the picture's place. Print, and a page without scripts, keep the still.
/* exported Game */
"use strict";

/** @typedef {Record<string, string | number>} Attributes */

class Game {
    static calm = matchMedia("(prefers-reduced-motion: reduce)");

    /**
     * Starts each game of this name. An explorer replaces its picture, and so cannot hold one.
     * @param {string} name
     * @param {string} label What a screen reader calls the game.
     * @param {(game: Game, table: any) => unknown} start
     * @returns {void}
     */
    static each(name, label, start) {
        const holders = document.querySelectorAll(`figure:not(.explorer) [data-game="${name}"]`);
        for (const holder of holders) {
            const still = holder.closest("svg");
            const table = JSON.parse(holder.getAttribute("data-table") ?? "");
            if (still) start(new Game(still, name, label), table);
        }
    }

    /**
     * Adds an element to the end of another.
     * @param {Element} parent
     * @param {string} tag
     * @param {Attributes} [attributes]
     * @param {string} [text]
     * @returns {HTMLElement | SVGElement}
     */
    static add(parent, tag, attributes = {}, text = "") {
        const element = document.createElementNS(parent.namespaceURI, tag);
        Game.set(element, attributes);
        element.textContent = text;
        return /** @type {HTMLElement | SVGElement} */ (parent.appendChild(element));
    }

    /** @type {(element: Element, attributes: Attributes) => void} */
    static set(element, attributes) {
        for (const [name, value] of Object.entries(attributes)) {
            element.setAttribute(name, String(value));
        }
    }

    /** @type {(chance: number, places?: number) => string} */
    static percent(chance, places = 1) {
        return `${(100 * chance).toFixed(places)}%`;
    }

    /**
     * @param {SVGSVGElement} still
     * @param {string} name
     * @param {string} label
     */
    constructor(still, name, label) {
        this.panel = document.createElement("div");
        const role = { role: "group", "aria-label": label, tabindex: 0 };
        Game.set(this.panel, { class: `game ${name}`, ...role });
        still.closest(".picture")?.before(this.panel);
        this.top = Game.add(this.panel, "div", { class: "game-bar" });
        this.stage = Game.add(this.panel, "div", { class: "game-stage" });
        const viewBox = still.getAttribute("viewBox") ?? "";
        this.svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
        Game.set(this.stage.appendChild(this.svg), { viewBox, role: "none" });
        /** The copy of the still. What it shows, the status says. */
        this.art = Game.add(this.svg, "g", { "aria-hidden": "true" });
        for (const { name, value } of still.attributes) {
            if (/^(font|text|fill)/.test(name)) this.svg.setAttribute(name, value);
        }
        this.art.append(...still.cloneNode(true).childNodes);
        this.bottom = Game.add(this.panel, "div", { class: "game-bar" });
        this.status = Game.add(this.panel, "p", { class: "game-status", role: "status" });

        /** @type {Record<string, () => void>} What each key does, while the game has the focus. */
        this.keys = {};
        /** @type {Iterator<number> | undefined} */
        this.scene = undefined;
        this.timer = 0;
        this.panel.addEventListener("keydown", (event) => this.press(event));
        // Safari gives a button no focus, and mdBook's menu of themes takes it back as it closes.
        this.panel.addEventListener("click", () => {
            if (!this.panel.matches(":focus-within")) this.panel.focus({ preventScroll: true });
        });
    }

    /** @type {(selector: string) => Element} */
    part(selector) {
        const part = this.art.querySelector(selector);
        if (!part) throw new Error(`The picture has no ${selector}.`);
        return part;
    }

    /** @type {(event: KeyboardEvent) => void} */
    press(event) {
        if (event.altKey || event.ctrlKey || event.metaKey) return;
        // mdBook turns the page on an arrow key.
        if (event.key.startsWith("Arrow")) event.stopPropagation();
        const action = this.keys[event.key];
        if (!action || event.defaultPrevented || event.target instanceof HTMLInputElement) return;
        event.preventDefault();
        action();
    }

    /** @type {(message: string, mood?: "" | "good" | "bad") => void} */
    say(message, mood = "") {
        this.status.dataset.mood = mood;
        // A screen reader would repeat a message that is written again.
        if (this.status.textContent !== message) this.status.textContent = message;
    }

    /**
     * Plays a scene, which yields the milliseconds to wait between its steps. A reader who has
     * asked for less motion sees only its end, unless it is to be read step by step.
     * @param {Iterator<number>} scene
     * @param {boolean} [isRead]
     * @returns {void}
     */
    play(scene, isRead = false) {
        this.stop();
        this.scene = scene;
        const step = () => {
            const { done, value } = scene.next();
            if (done) this.stop();
            else this.timer = setTimeout(step, value);
        };
        if (Game.calm.matches && !isRead) this.finish();
        else step();
    }

    /**
     * Skips to the end of the scene.
     * @returns {void}
     */
    finish() {
        while (this.scene?.next().done === false);
        this.stop();
    }

    /** @returns {void} */
    stop() {
        clearTimeout(this.timer);
        this.scene = undefined;
    }
}
