// The card that a tie opens. The command wrote all of its text into the link's attributes.
"use strict";

(() => {
    const TIE = "a.tie[data-recount]";
    /** The least room between the card and the edge of the screen, and its gap from the tie. */
    const MARGIN = 8;
    /** A card is cut down to the room beside its tie, but to no fewer pixels than this. */
    const LEAST_HEIGHT = 100;
    /** How many milliseconds a mouse has to rest on a tie, or to cross from it to the card. */
    const LINGER = 160;

    /** @type {{tie: HTMLAnchorElement, card: HTMLElement} | undefined} */
    let shown;
    let timer = 0;
    let isTouch = false;

    /**
     * A card may stand in a paragraph, so it is made of spans.
     * @param {string} name
     * @param {...(Node | string)} content
     * @returns {HTMLElement}
     */
    function span(name, ...content) {
        const element = Object.assign(document.createElement("span"), { className: name });
        element.append(...content);
        return element;
    }

    /**
     * @param {HTMLAnchorElement} tie
     * @returns {Node | string | undefined} A copy of what it says, unless that is too large.
     */
    function quotation(tie) {
        const text = tie.textContent ?? "";
        const math = tie.querySelector("math");
        if (text.length > 60 || /\d{31}/.test(text)) return undefined;
        if (!math) return text;
        const { width, height } = math.getBoundingClientRect();
        if (width > 230 || height > 60 || math.querySelector("[id]")) return undefined;
        const copy = /** @type {Element} */ (math.cloneNode(true));
        copy.removeAttribute("display");
        copy.setAttribute("data-recount", "");
        return copy;
    }

    /**
     * A number's evidence: the text's form of it, and then its cell's.
     * @param {HTMLAnchorElement} tie
     * @returns {HTMLElement}
     */
    function lines(tie) {
        const { printed, published, expected, at, value, against } = tie.dataset;
        const quote = quotation(tie);
        /** @type {(text: string | null | undefined) => string | undefined} */
        const bare = (text) => text?.replaceAll(" ", "");
        const stated = printed ?? published ?? expected;
        const isRepeated = bare(stated) === bare(tie.getAttribute("aria-label") ?? tie.textContent);
        /** @type {[string, string, Node | string | undefined][]} */
        const all = [
            ["In the text", "quoted", isRepeated ? undefined : quote],
            ["Printed", "stated", printed],
            ["Published", "stated", published],
            ["Expected", "stated", expected],
            ["At", "at", at],
            ["Computed", "computed", value],
            ["Its check", "check", against],
        ];
        const box = span("lines");
        for (const [name, kind, content] of all) {
            if (content) box.append(span("name", name), " ", span(kind, content), " ");
        }
        return box;
    }

    /**
     * A formula's evidence: its two sides, at a few inputs.
     * @param {string[][]} rows The headings, and then the inputs, a side, a sign and the other side.
     * @returns {HTMLElement}
     */
    function sides(rows) {
        const table = Object.assign(span("sides"), { role: "table" });
        table.classList.toggle("many-inputs", rows.some(([inputs]) => inputs.length > 16));
        const kinds = ["at", "first", "sign", "second"];
        rows.forEach((texts, index) => {
            const row = Object.assign(span(index === 0 ? "name" : "sample"), { role: "row" });
            const role = index === 0 ? "columnheader" : "cell";
            texts.forEach((text, column) => {
                row.append(Object.assign(span(kinds[column], text), { role }), " ");
            });
            table.append(row);
        });
        return table;
    }

    /**
     * @param {HTMLAnchorElement} tie
     * @returns {HTMLElement}
     */
    function draw(tie) {
        const { sides: rows, verdict } = tie.dataset;
        // Enter on the tie follows the same link, so Tab need not stop twice.
        const link = Object.assign(document.createElement("a"), { href: tie.href, tabIndex: -1 });
        link.append("See it in the cell");
        const body = rows ? sides(JSON.parse(rows)) : lines(tie);
        const card = span("evidence", body, span("foot", `${verdict}. `, link));
        return Object.assign(card, { id: "recount-evidence", role: "note", popover: "manual" });
    }

    /**
     * Sets the card under its whole formula, or else over it. If the formula is too tall for
     * either, the card keeps clear of the tie's own part, and may have to scroll.
     * @returns {void}
     */
    function place() {
        if (!shown) return;
        const { tie, card } = shown;
        const part = (tie.querySelector("math") ?? tie).getBoundingClientRect();
        if (part.bottom < 0 || part.top > innerHeight) return close();
        const whole = tie.closest("math")?.getBoundingClientRect() ?? part;
        card.style.maxHeight = "";
        const { offsetWidth: width, offsetHeight: height } = card;

        /** @type {(box: DOMRect) => number} */
        const under = (box) => innerHeight - box.bottom - 2 * MARGIN;
        /** @type {(box: DOMRect) => number} */
        const over = (box) => box.top - 2 * MARGIN;
        const box = Math.max(under(whole), over(whole)) >= height ? whole : part;
        const isUnder = under(box) >= Math.min(height, over(box));
        const room = Math.max(isUnder ? under(box) : over(box), LEAST_HEIGHT);
        const shownHeight = Math.min(height, room);
        const top = isUnder ? box.bottom + MARGIN : box.top - MARGIN - shownHeight;
        const left = (part.left + part.right - width) / 2;

        /** @type {(start: number, most: number) => string} */
        const onScreen = (start, most) => `${Math.max(MARGIN, Math.min(start, most - MARGIN))}px`;
        card.style.maxHeight = `${room}px`;
        card.style.left = onScreen(left, document.documentElement.clientWidth - width);
        card.style.top = onScreen(top, innerHeight - shownHeight);
    }

    /**
     * @param {HTMLAnchorElement} tie
     * @returns {void}
     */
    function open(tie) {
        clearTimeout(timer);
        if (shown?.tie === tie) return;
        close();
        const card = draw(tie);
        // A screen reader meets it next, though not in the middle of a formula.
        (tie.closest("math") ?? tie).after(card);
        card.showPopover?.();
        tie.setAttribute("aria-describedby", card.id);
        shown = { tie, card };
        place();
    }

    /**
     * Opens a card for a finger or a key. Beside a tall formula, the page moves to make room.
     * @param {HTMLAnchorElement} tie
     * @returns {void}
     */
    function openWhole(tie) {
        open(tie);
        if (!shown) return;
        const { card } = shown;
        const lacking = card.scrollHeight - card.clientHeight;
        if (lacking <= 0) return;
        const isUnder = card.getBoundingClientRect().top > tie.getBoundingClientRect().top;
        window.scrollBy(0, (isUnder ? 1 : -1) * (lacking + MARGIN));
        place();
    }

    /** @returns {void} */
    function close() {
        clearTimeout(timer);
        shown?.tie.removeAttribute("aria-describedby");
        shown?.card.remove();
        shown = undefined;
    }

    /**
     * @param {Event} event
     * @returns {HTMLAnchorElement | null}
     */
    const tieOf = ({ target }) => (target instanceof Element ? target.closest(TIE) : null);

    /**
     * @param {EventTarget | null} target
     * @returns {boolean}
     */
    const isInCard = (target) => target instanceof Node && Boolean(shown?.card.contains(target));

    // The browser's own tooltip would lie over the card.
    for (const tie of document.querySelectorAll(TIE)) {
        tie.setAttribute("data-verdict", tie.getAttribute("title") ?? "");
        tie.removeAttribute("title");
    }
    document.addEventListener("pointerover", (event) => {
        // A mouse that lies idle must not shut what a finger has opened.
        if (event.pointerType === "touch" || (shown && isTouch)) return;
        const tie = tieOf(event);
        clearTimeout(timer);
        if (tie) timer = setTimeout(open, LINGER, tie);
        else if (shown && !isInCard(event.target) && !shown.tie.matches(":focus-visible")) {
            timer = setTimeout(close, LINGER);
        }
    });
    document.addEventListener("focusin", (event) => {
        const tie = tieOf(event);
        if (!tie?.matches(":focus-visible")) return void (tie || isInCard(event.target) || close());
        // The browser may be about to scroll to it.
        tie.scrollIntoView({ block: "nearest", inline: "nearest" });
        openWhole(tie);
    });
    document.addEventListener("pointerdown", (event) => {
        isTouch = event.pointerType === "touch";
        if (!tieOf(event) && !isInCard(event.target)) close();
    });
    // A finger cannot hover, so its tap opens or shuts the card and does not follow the link.
    document.addEventListener("click", (event) => {
        const tie = tieOf(event);
        if (tie && isTouch && event.detail > 0) {
            event.preventDefault();
            return shown?.tie === tie ? close() : openWhole(tie);
        }
        const isLink = isInCard(event.target) && event.target instanceof HTMLAnchorElement;
        const followed = isLink ? shown?.tie : tie;
        if (!followed) return;
        followed.dispatchEvent(new Event("recount-follow", { bubbles: true }));
        timer = setTimeout(close);
    });
    window.addEventListener("keydown", ({ key }) => key === "Escape" && close(), true);
    window.addEventListener("scroll", ({ target }) => isInCard(target) || place(), true);
    window.addEventListener("resize", place);
    for (const name of ["hashchange", "pagehide"]) window.addEventListener(name, close);
})();
