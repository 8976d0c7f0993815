// Search: its teasers read as prose, and what it has found can be seen.
"use strict";

(() => {
    /** @typedef {{body: string, breadcrumbs: string}} Section */
    /** @typedef {{ref: string, score: number, doc: Section}} Result */

    /** In an adopted book, search finds and marks only what mdBook would. */
    const isOurLook = document.documentElement.classList.contains("recount-look");
    const elasticlunr = Reflect.get(window, "elasticlunr");

    /**
     * mdBook's index holds all of a page's text, flattened. The page puts hidden brackets around
     * what would then read wrongly, such as code and fractions, and teasers leave that out.
     * @returns {boolean} Whether the index has been loaded.
     */
    function trimTeasers() {
        /** @type {Record<string, Section> | undefined} */
        const sections = Reflect.get(window, "search")?.index?.documentStore.docs;
        for (const section of Object.values(sections ?? {})) {
            section.body = trimmed(section.body);
            section.breadcrumbs = trimmed(section.breadcrumbs);
        }
        return sections !== undefined;
    }

    /**
     * The text without what is in ⦗ ⦘, which may nest. Of a formula in ⦃ ⦄ it keeps what is before
     * any ⦙, with hair spaces, at which no teaser ends.
     * @param {string} text
     * @returns {string}
     */
    function trimmed(text) {
        const shorter = text.replace(/⦗[^⦗⦘]*⦘/g, "…");
        if (shorter !== text) return trimmed(shorter.replace(/…(\s*…)+/g, "…"));
        return text
            .replace(/⦃([^⦙⦄]*).*?⦄/g, (_, formula) => formula.trim().replaceAll(" ", "\u200a"))
            .replace(/\u200a+/g, "\u200a");
    }

    /**
     * @param {string} words
     * @returns {string} The same, with "colour" for "color".
     */
    const british = (words) => words.replace(/(behavi|col|fav|hon|lab|neighb)or/gi, "$1our");

    /**
     * mdBook files text under the last heading, which may be a claim's. So the page ends each claim
     * with a hidden heading, and this gives what follows it back to the section around the claim.
     * @param {Result} result
     * @returns {Result}
     */
    function refiled(result) {
        /** @type {{doc_urls: string[], index: {documentStore: {docs: Section[]}}}} */
        const { doc_urls: addresses, index } = Reflect.get(window, "search");
        const { docs } = index.documentStore;
        /** @type {(ref: number) => boolean} */
        const resumes = (ref) => addresses[ref]?.includes("#recount-after-");
        /** @type {(ref: number) => string | undefined} */
        const pageOf = (ref) => addresses[ref]?.split("#")[0];

        // A section runs: its start, a claim, more of it, a claim, more of it.
        let start = Number(result.ref);
        while (resumes(start) && pageOf(start - 2) === pageOf(start)) start -= 2;
        let body = docs[start].body;
        for (let ref = start + 2; resumes(ref) && pageOf(ref) === pageOf(start); ref += 2) {
            body += ` … ${docs[ref].body}`;
        }
        return { ...result, ref: String(start), doc: { ...docs[start], body } };
    }

    /**
     * Has each search try both spellings, and give each section once.
     * @returns {void}
     */
    function mendResults() {
        const index = elasticlunr?.Index.prototype;
        const search = index?.search;
        if (!search) return;
        /** @type {(this: unknown, words: string, options: unknown) => Result[]} */
        index.search = function (words, options) {
            const spellings = new Set([words, isOurLook ? british(words) : words]);
            /** @type {Result[]} */
            const found = [...spellings].flatMap((it) => search.call(this, it, options));
            const results = found.sort((a, b) => b.score - a.score).map(refiled);
            return results.filter(({ ref }, at) => results.findIndex((it) => it.ref === ref) === at);
        };
    }

    /** @returns {void} */
    function mendTeasers() {
        // This hears of the index before mdBook does.
        document.addEventListener("load", trimTeasers, true);
        // If the address held a search, the index may have come first. mdBook repeats a search only
        // after another.
        const bar = document.getElementById("mdbook-searchbar");
        if (!trimTeasers() || !(bar instanceof HTMLInputElement)) return;
        for (const words of [`${bar.value} .`, bar.value]) {
            bar.value = words;
            bar.dispatchEvent(new KeyboardEvent("keyup"));
        }
    }

    /**
     * Takes search's marks off the letters and signs of our formulas, whose shapes and spaces they
     * would change. Numbers and words keep theirs.
     * @returns {void}
     */
    function spareFormulas() {
        for (const mark of document.querySelectorAll("math[data-recount] :is(mi, mo) mark")) {
            const parent = mark.parentElement;
            mark.replaceWith(...mark.childNodes);
            parent?.normalize();
        }
    }

    /**
     * The marks in the claim or the section that search has led to, the longest first. Of two alike,
     * one in a claim comes last, since each claim is a result of its own.
     * @returns {Element[]}
     */
    function matches() {
        const target = document.querySelector("main :target");
        const claim = target?.closest(".claim");
        const all = (claim ?? document).querySelectorAll("main :is(h1, h2, h3, mark[data-markjs])");
        const parts = [...all].filter((part) => !part.closest("[hidden]"));
        const rest = parts.slice(parts.findIndex((part) => part === target) + 1);
        const end = rest.findIndex((part) => !part.matches("mark, .claim *"));
        const marks = rest.slice(0, end < 0 ? undefined : end).filter((it) => it.matches("mark"));
        /** @type {(mark: Element) => number} */
        const worth = (mark) => (mark.textContent?.length ?? 0) - (mark.closest(".claim") ? 0.5 : 0);
        return marks.sort((a, b) => worth(b) - worth(a));
    }

    /**
     * The index finds "colours" for "colored", but mdBook marks only what was typed.
     * @param {string} words
     * @returns {void}
     */
    function markStems(words) {
        const stems = british(words.toLowerCase())
            .split(/[\s-]+/)
            .map((word) => elasticlunr.stemmer(elasticlunr.trimmer(word)))
            // The stem of "army" is "armi".
            .map((stem) => stem.replace(/(?<=...)i$/, ""));
        const Mark = Reflect.get(window, "Mark");
        new Mark(document.querySelector("main")).mark(stems, { exclude: ["text", "mark"] });
        spareFormulas();
    }

    /**
     * @param {Element} mark
     * @param {string} kinds A selector for the folds that may be opened.
     * @returns {void}
     */
    function unfold(mark, kinds) {
        for (const fold of document.querySelectorAll("details")) {
            const hides = fold.contains(mark) && mark.closest("summary")?.parentElement !== fold;
            if (hides && fold.matches(kinds)) fold.open = true;
        }
    }

    /**
     * Brings what search has found into view. In an adopted book it opens only our own folds, and a
     * puzzle's answer opens only if the best match is nowhere else.
     * @param {string} words
     * @returns {void}
     */
    function showMatch(words) {
        if (isOurLook && matches().length === 0) markStems(words);
        const marks = matches();
        const ours = "[data-recount], [data-recount] *, .recount-look :not(.answer)";
        for (const mark of marks) unfold(mark, ours);
        if (!isOurLook || marks.length === 0) return;

        const best = marks.filter((it) => it.textContent?.length === marks[0].textContent?.length);
        const match = best.find((it) => it.checkVisibility()) ?? best[0];
        unfold(match, "details");
        const { top, bottom } = match.getBoundingClientRect();
        if (top < 0 || bottom > innerHeight * 0.9) match.scrollIntoView({ block: "center" });
    }

    mendResults();
    mendTeasers();
    spareFormulas();
    window.addEventListener("popstate", spareFormulas);

    // A reader who comes back has a place of their own, which `links.js` has kept.
    const words = new URLSearchParams(location.search).get("highlight");
    if (words && !history.state?.recountPlace) {
        window.addEventListener("load", async () => {
            await document.fonts.ready;
            requestAnimationFrame(() => showMatch(words));
        });
    }
})();
