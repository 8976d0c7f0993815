// Mends mdBook's keys, its contents and its wide tables, on our own pages.
"use strict";

(() => {
    /**
     * Leaves the arrow keys to whatever has the focus in the text. mdBook would turn the page.
     * @returns {void}
     */
    function keepArrows() {
        const main = document.querySelector("main");
        main?.addEventListener("keydown", (event) => {
            const isOnProse = event.target instanceof Element && event.target.matches("a");
            const isInCell = event.target instanceof Element && event.target.closest(".cell");
            if (event.key.startsWith("Arrow") && (isInCell || !isOnProse)) event.stopPropagation();
        });
        // A click gives these the focus, though Tab has no reason to stop at them.
        for (const box of document.querySelectorAll("main :is(.cell, pre > code)")) {
            box.setAttribute("tabindex", "-1");
        }
    }

    /**
     * Lets the keyboard reach and press something that only takes clicks.
     * @param {HTMLElement | null} element
     * @returns {void}
     */
    function makeButton(element) {
        if (!element) return;
        element.setAttribute("role", "button");
        element.tabIndex = 0;
        element.addEventListener("keydown", (event) => {
            if (event.key !== "Enter" && event.key !== " ") return;
            event.preventDefault();
            element.click();
        });
    }

    /**
     * @param {HTMLTableElement} table
     * @returns {boolean} Whether it is wider than its box, or squeezes a sentence into a column.
     */
    function isCramped(table) {
        if (!table.checkVisibility()) return false;
        const isWide = table.offsetWidth > (table.parentElement?.clientWidth ?? 0) + 1;
        /** @type {(cell: HTMLElement, width: number, length: number) => boolean} */
        const squeezes = (cell, width, length) =>
            cell.offsetWidth < width && cell.innerText.length > length;
        const cells = [...table.querySelectorAll("td")];
        return isWide || cells.some((it) => squeezes(it, 150, 80) || squeezes(it, 110, 24));
    }

    /**
     * Stacks the tables that are cramped, with a heading over each value.
     * @param {ParentNode} within
     * @returns {void}
     */
    function stackTables(within) {
        const all = [...within.querySelectorAll("table")];
        const tables = all.filter((table) => table.matches("main .table-wrapper > table"));
        for (const table of tables.filter((it) => it.matches(".stacked"))) {
            table.classList.remove("stacked");
            table.querySelectorAll(".heading").forEach((heading) => heading.remove());
        }
        // All are measured before any is changed, so the page is laid out once.
        for (const table of tables.filter(isCramped)) {
            table.classList.add("stacked");
            for (const cell of table.querySelectorAll("td")) {
                // Words that open a row are its title, and need no heading.
                const isTitle = cell.cellIndex === 0 && /\p{L}{3}/u.test(cell.textContent);
                if (isTitle || cell.colSpan > 1) continue;
                const heading = document.createElement("span");
                heading.className = "heading";
                const words = table.tHead?.rows[0].cells[cell.cellIndex]?.cloneNode(true);
                heading.append(...(words?.childNodes ?? []));
                cell.prepend(heading);
            }
        }
    }

    /**
     * Lets a title in the contents that has no page fold its chapters, as its arrow does.
     * @returns {void}
     */
    function foldByTitles() {
        for (const arrow of document.querySelectorAll("span + .chapter-fold-toggle")) {
            const title = arrow.previousElementSibling;
            if (!(title instanceof HTMLElement && arrow instanceof HTMLElement)) continue;
            const announce = () =>
                title.setAttribute("aria-expanded", String(arrow.matches(".expanded > * > *")));
            makeButton(title);
            title.addEventListener("click", () => arrow.click());
            arrow.addEventListener("click", announce);
            announce();
        }
    }

    document.documentElement.classList.add("recount-look");
    foldByTitles();
    keepArrows();
    makeButton(document.getElementById("mdbook-sidebar-toggle"));
    stackTables(document);
    document.fonts.addEventListener("loadingdone", () => stackTables(document));
    window.addEventListener("resize", () => stackTables(document));
    document.addEventListener(
        "toggle",
        ({ target }) => target instanceof Element && stackTables(target),
        true,
    );
})();
