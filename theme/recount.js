// Chooses what to show. Everything that can be shown was computed when the book was built.
"use strict";

(() => {
    /**
     * What paper needs beside an explorer's starting frame, if it has one control: every other
     * frame of a choice among a few, or the words of each step of a walk-through and its last frame.
     * @param {Element} panel
     * @param {string[][]} options
     * @param {string[]} frames
     * @param {number} start
     * @returns {HTMLElement}
     */
    function others(panel, options, frames, start) {
        const box = Object.assign(document.createElement("div"), { className: "printed-frames" });
        const isChoice = Boolean(panel.querySelector("input[type=radio]"));
        if (options.length > 1 || (isChoice ? frames.length > 3 : start > 0)) return box;
        frames.forEach((html, index) => {
            const frame = Object.assign(document.createElement("div"), { innerHTML: html });
            const words = frame.querySelector(".description");
            const option = document.createElement("b");
            option.append(`${options[0][index]}: `);
            words?.prepend(option);
            const isWhole = isChoice || index === frames.length - 1;
            if (index !== start) box.append(isWhole ? frame : (words ?? ""));
        });
        return box;
    }

    /**
     * Lets an explorer's controls choose among its frames.
     * @param {Element} figure
     * @returns {void}
     */
    function explore(figure) {
        const panel = figure.querySelector(".controls");
        const frame = figure.querySelector(".frame");
        const json = figure.querySelector("script")?.textContent;
        if (!panel || !frame || !json) return;
        /** @type {{options: string[][], frames: string[]}} */
        const { options, frames } = JSON.parse(json);
        const first = panel.querySelector("input[type=range], input[checked]");
        const start = { html: frame.innerHTML, index: Number(first?.getAttribute("value")) };

        /** @returns {void} */
        const update = () => {
            let index = 0;
            panel.querySelectorAll(".control").forEach((control, i) => {
                /** @type {HTMLInputElement | null} */
                const input = control.querySelector("input[type=range], input:checked");
                const chosen = Number(input?.value);
                const readout = control.querySelector("b");
                if (readout) {
                    readout.textContent = options[i][chosen];
                    input?.setAttribute("aria-valuetext", options[i][chosen]);
                }
                index = index * options[i].length + chosen;
            });
            frame.innerHTML = frames[index];
        };
        panel.addEventListener("input", update);
        // mdBook takes some keys for itself.
        panel.addEventListener("keydown", (event) => event.stopPropagation());
        // Going back to a page restores its controls after this script has run.
        window.addEventListener("pageshow", update);
        window.addEventListener("beforeprint", () => {
            frame.innerHTML = start.html;
            figure.querySelector(".printed-frames")?.remove();
            frame.after(others(panel, options, frames, start.index));
        });
        window.addEventListener("afterprint", () => {
            figure.querySelector(".printed-frames")?.remove();
            update();
        });
        panel.removeAttribute("hidden");
        update();
    }

    /**
     * Lets the ledger's menus hide entries.
     * @param {Element} ledger
     * @returns {void}
     */
    function filter(ledger) {
        const menus = [...ledger.querySelectorAll("select")];
        const [puzzle, verdict] = menus;
        const entries = [...ledger.querySelectorAll("article")];
        const status = ledger.querySelector("output");

        /** @returns {void} */
        const update = () => {
            for (const entry of entries) {
                entry.hidden =
                    !["", entry.dataset.puzzle].includes(puzzle.value) ||
                    !["", entry.dataset.verdict].includes(verdict.value);
            }
            for (const section of ledger.querySelectorAll("section")) {
                section.hidden = !section.querySelector("article:not([hidden])");
            }
            const shown = entries.filter((entry) => !entry.hidden).length;
            const chosen = menus
                .filter((menu) => menu.value)
                .map((menu) => menu.selectedOptions[0].text)
                .join(", ");
            if (status) status.value = chosen && `Showing ${shown} of ${entries.length}: ${chosen}`;
        };

        /**
         * Lifts as many filters as hide the place that an address leads to.
         * @param {string} hash
         * @returns {Element | undefined} The place, if it was hidden.
         */
        const reveal = (hash) => {
            const hidden = ledger.querySelectorAll("[hidden] [id], [hidden][id]");
            const target = [...hidden].find(({ id }) => `#${encodeURI(id)}` === hash);
            for (const menu of menus) {
                if (target?.closest("[hidden]")) menu.value = "";
                update();
            }
            return target;
        };
        document.addEventListener("click", ({ target }) => {
            const link = target instanceof Element && target.closest("a");
            if (link && link.pathname === location.pathname) reveal(link.hash);
        });
        window.addEventListener("hashchange", () => reveal(location.hash)?.scrollIntoView());
        ledger.addEventListener("change", update);
        window.addEventListener("pageshow", update);
        ledger.querySelector(".filters")?.removeAttribute("hidden");
        update();
    }

    /**
     * Fills in the later rows of a long table, once they are wanted on the screen or on paper.
     * @param {Element} fold
     * @returns {void}
     */
    function fillLater(fold) {
        /** @returns {void} */
        const fill = () => {
            const data = fold.querySelector("script");
            const body = fold.querySelector("tbody");
            if (!data || !body) return;
            for (const texts of JSON.parse(data.text)) {
                const row = body.appendChild(document.createElement("tr"));
                for (const text of texts) row.insertCell().append(text);
            }
            data.remove();
        };
        // The window hears of it before `page.js`, which fits the table to the screen.
        window.addEventListener("toggle", ({ target }) => target === fold && fill(), true);
        window.addEventListener("beforeprint", fill);
    }

    document.querySelectorAll("[data-recount] .later-rows").forEach(fillLater);
    document.querySelectorAll("figure.explorer").forEach(explore);
    document.querySelectorAll(".ledger").forEach(filter);
})();
