// Code on the page: the switch that hides it, how its lines wrap, and what Copy copies.
"use strict";

(() => {
    /** Where the reader's choice is kept. `head.hbs` reads it too, before the page is drawn. */
    const KEY = "recount-code";
    const root = document.documentElement;

    /**
     * Adds the switch to the menu bar.
     * @returns {void}
     */
    function addSwitch() {
        const button = document.createElement("button");
        Object.assign(button, { type: "button", id: "code-switch", className: "icon-button" });

        /**
         * @param {boolean} hidden
         * @returns {void}
         */
        const apply = (hidden) => {
            root.classList.toggle("no-code", hidden);
            button.textContent = hidden ? "Show code" : "Hide code";
        };
        /** @returns {void} */
        const recall = () => {
            try {
                apply(localStorage.getItem(KEY) === "hidden");
            } catch {
                apply(root.classList.contains("no-code"));
            }
        };
        button.addEventListener("click", () => {
            const hidden = !root.classList.contains("no-code");
            keepingThePlace(() => apply(hidden));
            try {
                localStorage.setItem(KEY, hidden ? "hidden" : "shown");
            } catch {
                // Where storage is refused, the choice lasts for this page.
            }
        });
        window.addEventListener("pageshow", recall);
        recall();
        document.querySelector(".menu-bar .right-buttons")?.prepend(button);
    }

    /**
     * Changes the page, and leaves the first text on the screen where it was. If the screen held
     * only code, the text after it comes into view.
     * @param {() => void} change
     * @returns {void}
     */
    function keepingThePlace(change) {
        const blocks = [...document.querySelectorAll("main :is(p, h1, h2, h3, li, tr, figure)")]
            .filter((block) => block.checkVisibility())
            .map((block) => ({ block, box: block.getBoundingClientRect() }))
            .filter(({ box }) => box.bottom > 0);
        change();
        const staying = blocks.filter(({ block }) => block.checkVisibility());
        const held = staying.find(({ box }) => box.top >= 0 && box.top < innerHeight) ?? staying[0];
        if (!held) return;
        const wanted = held.box.top < innerHeight ? held.box.top : innerHeight * 0.8;
        window.scrollBy(0, held.block.getBoundingClientRect().top - wanted);
    }

    /**
     * Makes each line a block that knows its indent, so that it wraps under its own start.
     * @param {Element} code
     * @returns {void}
     */
    function splitLines(code) {
        /** @type {HTMLElement[]} */
        const lines = [];
        while (code.textContent) {
            const range = document.createRange();
            range.selectNodeContents(code);
            const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
            while (texts.nextNode()) {
                const end = texts.currentNode.textContent?.indexOf("\n") ?? -1;
                if (end < 0) continue;
                range.setEnd(texts.currentNode, end + 1);
                break;
            }
            const line = document.createElement("span");
            line.className = "line";
            line.append(range.extractContents());
            const indent = line.textContent?.match(/^ */)?.[0].length ?? 0;
            if (indent > 0) line.style.setProperty("--indent", `${indent}ch`);
            if (/\S{24}/.test(line.textContent ?? "")) addBreaks(line);
            lines.push(line);
        }
        code.replaceChildren(...lines);
    }

    /**
     * Lets a long chain of calls wrap between its names, and not within one.
     * @param {Node} node
     * @returns {void}
     */
    function addBreaks(node) {
        if (!(node instanceof Text)) return [...node.childNodes].forEach(addBreaks);
        const pieces = node.data.split(/(?=\.[a-z_])|(?<=\(|::)(?!\))/);
        node.replaceWith(...pieces.flatMap((it) => [document.createElement("wbr"), it]).slice(1));
    }

    /**
     * What a reader can paste: a whole program, or a session's commands without their prompts.
     * @param {Element} pre
     * @returns {string}
     */
    function toPaste(pre) {
        const text = pre.querySelector("code")?.textContent ?? "";
        const isSession = pre.querySelector(".language-console, .language-sh, .language-bash");
        // A command goes on while its lines end in a backslash.
        const commands = isSession && text.match(/(?<=^\$ )(.*\\\n)*.*/gm);
        const program = pre.closest("[data-program]")?.getAttribute("data-program");
        return program ?? commands?.join("\n") ?? text;
    }

    addSwitch();
    const blocks = "main pre > code:is(.language-rust, .language-console, .language-sh)";
    document.querySelectorAll(`${blocks}:not(.editable)`).forEach(splitLines);

    // mdBook's Copy button asks this function for its text. An editor's text is not in the page.
    const original = Reflect.get(window, "playground_text");
    /** @type {(pre: Element, hidden?: boolean) => string} */
    const text = (pre, hidden) =>
        pre.querySelector(".ace_editor") ? original(pre, hidden) : toPaste(pre);
    Reflect.set(window, "playground_text", text);

    // mdBook takes "Copied!" away only when the mouse leaves.
    for (const button of document.querySelectorAll(".clip-button")) {
        button.addEventListener("blur", () => button.classList.remove("tooltipped"));
    }
})();
