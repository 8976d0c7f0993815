// What a game keeps for the reader's return. A browser may refuse to keep anything, and a game
// then works as on a first visit.
/* exported Memory */
"use strict";

class Memory {
    /**
     * @param {string} name
     * @param {"localStorage" | "sessionStorage"} store All tabs share the first. Each has its own
     *     of the second.
     */
    constructor(name, store) {
        this.key = `recount-${name}`;
        this.store = store;
    }

    /** @returns {unknown} */
    read() {
        try {
            return JSON.parse(window[this.store].getItem(this.key) ?? "null");
        } catch {
            return null;
        }
    }

    /** @type {(value: unknown) => void} */
    write(value) {
        try {
            window[this.store].setItem(this.key, JSON.stringify(value));
        } catch {
            // The game goes on without it.
        }
    }

    /**
     * Calls back whenever another page may have written here.
     * @param {() => void} changed
     * @returns {void}
     */
    watch(changed) {
        window.addEventListener("storage", (event) => {
            if (event.key === this.key) changed();
        });
        // A page that Back brings out of the browser's cache has heard nothing meanwhile.
        window.addEventListener("pageshow", (event) => {
            if (event.persisted) changed();
        });
    }
}
