// Following a link into a fold, and finding the same place again after Back or a reload.
"use strict";

(() => {
    /**
     * Where a reader is. The browser keeps only a distance from the top of the page, which every
     * fold that opens or shuts makes wrong. Each number but `top` is an index in a list below.
     * @typedef {object} Place
     * @property {number[]} open The folds that are open.
     * @property {number} landmark
     * @property {number} top How far down the screen that landmark is.
     * @property {number} focus The landmark that the keyboard is on, or -1.
     */

    /** How many milliseconds the page must be still before the place is noted. */
    const REST = 100;

    if (!document.querySelector(".recount-look, a.tie[data-recount], [data-recount] .quote")) return;

    // These lists are made before any game adds to the page, so they are the same at each visit.
    const folds = [...document.querySelectorAll("details")];
    /** @type {NodeListOf<HTMLElement>} */
    const found = document.querySelectorAll(
        "main :is(h1, h2, h3, h4, p, li, tr, pre, figure, summary, a[href])",
    );
    const landmarks = [...found];

    let isReturning = Boolean(history.state?.recountPlace);
    let timer = 0;

    /**
     * Shows what the address names. Only newer browsers open a fold by themselves.
     * @returns {void}
     */
    function arrive() {
        const target = document.querySelector("main :target");
        const shut = folds.filter((fold) => !fold.open && fold.contains(target));
        if (isReturning || shut.length === 0) return;
        for (const fold of shut) fold.open = true;
        target?.scrollIntoView();
    }

    /**
     * Notes the place in this entry of the history.
     * @param {Element | null} [clicked] A link that is being followed, which is the best landmark.
     * @returns {void}
     */
    function note(clicked) {
        clearTimeout(timer);
        if (isReturning) return;
        const landmark =
            landmarks.find((it) => it === clicked) ??
            landmarks.find((it) => isShown(it) && it.getBoundingClientRect().top >= 0) ??
            landmarks.filter(isShown).at(-1);
        if (!landmark) return;
        const focused = document.querySelector(":focus-visible");
        /** @type {Place} */
        const recountPlace = {
            open: folds.flatMap((fold, index) => (fold.open ? index : [])),
            landmark: landmarks.indexOf(landmark),
            top: landmark.getBoundingClientRect().top,
            focus: landmarks.findIndex((it) => it === focused),
        };
        history.replaceState({ ...history.state, recountPlace }, "");
    }

    /** @returns {void} */
    function noteSoon() {
        clearTimeout(timer);
        timer = setTimeout(() => note(), REST);
    }

    /**
     * @param {Element} element
     * @returns {boolean}
     */
    const isShown = (element) => element.checkVisibility();

    /**
     * @param {Place | undefined} place
     * @returns {void}
     */
    function reopen(place) {
        for (const index of place?.open ?? []) folds[index]?.setAttribute("open", "");
    }

    /** @returns {Promise<void>} */
    async function comeBack() {
        /** @type {Place | undefined} */
        const place = history.state?.recountPlace;
        isReturning = Boolean(place);
        if (!place) return;
        reopen(place);
        // The browser's own scrolling comes after the event that called this.
        await document.fonts.ready;
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        const landmark = landmarks[place.landmark];
        if (landmark && isShown(landmark)) {
            window.scrollBy(0, landmark.getBoundingClientRect().top - place.top);
        }
        landmarks[place.focus]?.focus({ preventScroll: true });
        isReturning = false;
    }

    reopen(history.state?.recountPlace);
    for (const name of ["hashchange", "load"]) window.addEventListener(name, arrive);
    for (const name of ["popstate", "pageshow"]) window.addEventListener(name, comeBack);
    for (const name of ["scroll", "toggle"]) document.addEventListener(name, noteSoon, true);
    // A card's link stands for its tie, which says so by the second event.
    for (const name of ["click", "recount-follow"]) {
        document.addEventListener(
            name,
            ({ target }) => {
                const link = target instanceof Element && target.closest("a[href]");
                if (link) note(link);
            },
            true,
        );
    }

    // After a jump up the page, mdBook puts its menu bar right only at the next scroll.
    const menu = document.getElementById("mdbook-menu-bar");
    document.addEventListener("scroll", ({ isTrusted }) => {
        const isAdrift = (menu?.getBoundingClientRect().top ?? 0) > 0;
        if (isTrusted && isAdrift) document.dispatchEvent(new Event("scroll"));
    });
})();
