// The board on which the reader walks a maze, with a hint and an answer for each traveller.
/* global Game, Controls, Memory, Walk */
"use strict";

(() => {
    const { add, set } = Game;
    const WAYS = [
        { way: "left", key: "ArrowLeft", arrow: "←", x: -1, y: 0 },
        { way: "up", key: "ArrowUp", arrow: "↑", x: 0, y: -1 },
        { way: "down", key: "ArrowDown", arrow: "↓", x: 0, y: 1 },
        { way: "right", key: "ArrowRight", arrow: "→", x: 1, y: 0 },
    ];
    /** The distance from a junction to the middle of an edge. */
    const HALF_EDGE = 28;
    /**
     * The radii of the ring's circles, in the drawing's units. What is seen of it stops short of the
     * edges' letters, so an unseen grip makes it large enough for a finger.
     */
    const RING = { grip: 27, rim: 15, paint: 15 };
    /** How far a drag must pull: past halfway along an edge, so that a step is not taken back. */
    const PULL = 36;
    /** How far from the junction a tap must be, to be on an edge and not on the ring. */
    const REACH = 18;
    /** How many milliseconds a notice stays on the board. */
    const NOTICE_TIME = 2000;

    /**
     * Gives the game the arrow keys while it is in view and nothing else wants them, since a reader
     * who sees a maze tries them before any click.
     * @param {Game} game
     * @returns {void}
     */
    function claimArrows(game) {
        /** @type {(event: KeyboardEvent) => void} */
        const claim = (event) => {
            const isTaken = document.activeElement?.matches("main :not(a, summary), input");
            // A key that is held down is scrolling past.
            if (!event.key?.startsWith("Arrow") || event.repeat || isTaken) return;
            const { top, bottom, height } = game.stage.getBoundingClientRect();
            const seen = Math.min(bottom, innerHeight) - Math.max(top, 0);
            // Up and down may be meant to bring more of the board into view.
            const scrolls = event.key === "ArrowUp" || event.key === "ArrowDown";
            if (seen <= (scrolls ? height / 2 : 60)) return;
            game.press(event);
            if (!event.defaultPrevented) return;
            game.panel.focus({ preventScroll: true });
            game.stage.scrollIntoView({ block: "nearest" });
        };
        window.addEventListener("keydown", claim, true);
    }

    /** @type {(element: Element) => boolean} */
    function isOnScreen(element) {
        const { top, bottom } = element.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight;
    }

    Game.each("walk", "Walk the maze, with the arrow keys or buttons", (game, table) => {
        const maze = /** @type {Maze} */ (table);
        const walks = maze.travellers.map((traveller) => new Walk(maze, traveller));

        // Each step is tried again, so one that another maze left under this name does no harm.
        const mazeName = `${maze.places.length}-${maze.start}-${maze.finish}`;
        const keptWalks = new Memory(`walks-${mazeName}`, "localStorage");
        const keptTraveller = new Memory(`traveller-${mazeName}`, "sessionStorage");
        let walk = walks.find((it) => it.name === keptTraveller.read()) ?? walks[0];

        const casing = game.part(".trail");
        const grid = casing.parentElement ?? game.art;
        const trail = add(grid, "path", { class: "tread" });
        casing.after(trail);
        const answer = add(grid, "g", { class: "route" });
        const ring = add(grid, "g", { class: "walker" });
        for (const [part, r] of Object.entries(RING)) add(ring, "circle", { class: part, r });
        const marks = add(grid, "g", { class: "refusal" });
        const notice = add(game.stage, "p", { class: "notice", "aria-hidden": "true" });

        const names = walks.map((it) => it.name);
        const choices = Controls.choice(
            game.top,
            "The traveller",
            names,
            pick,
            walks.indexOf(walk),
        );
        walks.forEach((it, i) => choices[i].style.setProperty("--traveller", it.traveller.fill));
        const hint = toggle(game.top, "Hint", "aria-checked", { role: "switch" });
        const count = add(game.top, "span", { class: "game-score" });
        for (const { way, key, arrow } of WAYS) {
            game.keys[key] = () => go(way);
            Controls.button(game.bottom, arrow, game.keys[key], { "aria-label": `Go ${way}` });
        }
        game.keys.Backspace = () => takeBack(1);
        const others = add(game.bottom, "span", { class: "game-bar" });
        Controls.button(others, "Undo", game.keys.Backspace);
        Controls.button(others, "Restart", () => takeBack(Infinity));
        const reveal = toggle(others, "Answer", "aria-pressed", {});

        /** @type {(bar: Element, label: string, state: string, more: Attributes) => Element} */
        function toggle(bar, label, state, more) {
            const flip = () => {
                button.setAttribute(state, String(button.getAttribute(state) !== "true"));
                show();
            };
            const button = Controls.button(bar, label, flip, { [state]: "false", ...more });
            return button;
        }

        /** @type {(index: number) => void} */
        function pick(index) {
            walk = walks[index];
            keptTraveller.write(walk.name);
            set(reveal, { "aria-pressed": "false" });
            show();
        }

        /** @type {(way: string) => void} */
        function go(way) {
            const refusal = walk.step(way);
            save();
            show(way, refusal);
        }

        /** @type {(moves: number) => void} */
        function takeBack(moves) {
            walk.steps.splice(-moves);
            save();
            show();
        }

        /** @returns {void} */
        function save() {
            keptWalks.write(walks.map((it) => it.steps));
        }

        /** @returns {void} */
        function restore() {
            const kept = keptWalks.read();
            if (Array.isArray(kept)) walks.forEach((it, index) => it.restore(kept[index]));
            show();
        }

        /**
         * Steps towards a pointer, unless it is nearer to the ring than `least`.
         * @param {MouseEvent} pointer
         * @param {number} least
         * @returns {boolean} Whether a step was tried.
         */
        function follow(pointer, least) {
            const { x, y } = Controls.locate(pointer, grid);
            const here = maze.places[walk.here];
            const pulls = WAYS.map((it) => it.x * (x - here.x) + it.y * (y - here.y));
            const most = Math.max(...pulls);
            if (most < least) return false;
            go(WAYS[pulls.indexOf(most)].way);
            return true;
        }

        // The grip lies over the near half of each edge, so a press on it may be a tap on the edge.
        let isTap = false;
        Controls.drag(ring, {
            grab: () => (isTap = true),
            move(pointer) {
                if (follow(pointer, PULL)) isTap = false;
            },
            drop(pointer) {
                if (isTap) follow(pointer, REACH);
            },
        });
        game.svg.addEventListener("click", (event) => {
            if (!event.defaultPrevented) follow(event, REACH);
        });
        claimArrows(game);
        set(game.panel, { "aria-description": game.panel.nextElementSibling?.ariaLabel ?? "" });

        /** @type {(steps: string[]) => string} */
        function path(steps) {
            const points = walk
                .visit(steps)
                .map((at) => `${maze.places[at].x} ${maze.places[at].y}`);
            return `M${points.join("L")}`;
        }

        /**
         * Shows the traveller's shortest route, with an arrow at each junction.
         * @returns {string} The same in words.
         */
        function drawAnswer() {
            const { route } = walk.traveller;
            if (!route) return `${walk.name} cannot get through.`;
            const visited = walk.visit(route);
            route.forEach((_, index) => {
                // An arrow on the start would hide its letter.
                if (index === 0) return;
                const [{ x, y }, next] = [index, index + 1].map((i) => maze.places[visited[i]]);
                const turn = (Math.atan2(next.y - y, next.x - x) * 180) / Math.PI;
                const sign = add(answer, "g", {
                    transform: `translate(${x} ${y}) rotate(${turn})`,
                });
                add(sign, "circle", { r: 15 });
                add(sign, "path", { d: "M9 0-6 8V-8z" });
            });
            const letters = route.map((way) => way[0].toUpperCase()).join("");
            return `${walk.name}’s shortest route has ${route.length} moves: ${letters}.`;
        }

        /**
         * @param {string} [way] The step that was just tried.
         * @param {string} [refusal] Why it failed.
         * @returns {void}
         */
        function show(way, refusal) {
            const { steps, arrived, traveller } = walk;
            const { x, y } = maze.places[walk.here];
            for (const line of [casing, trail]) set(line, { d: path(steps) });
            set(ring, { transform: `translate(${x} ${y})` });
            game.panel.style.setProperty("--traveller", traveller.fill);
            walks.forEach((it, index) => choices[index].classList.toggle("done", it.arrived));
            count.textContent = `Moves: ${steps.length}`;
            answer.replaceChildren();
            const route = reveal.getAttribute("aria-pressed") === "true" ? drawAnswer() : undefined;
            const isHinted = hint.getAttribute("aria-checked") === "true" || route !== undefined;
            for (const edges of grid.querySelectorAll("[data-paint]")) {
                const isClosed = traveller.closed.includes(edges.getAttribute("data-paint") ?? "");
                edges.classList.toggle("closed", isHinted && isClosed);
            }
            marks.replaceChildren();
            const tried = WAYS.find((it) => it.way === way);
            if (refusal && tried) {
                const at = `translate(${x + HALF_EDGE * tried.x} ${y + HALF_EDGE * tried.y})`;
                const cross = add(marks, "g", { transform: at });
                add(cross, "circle", { r: 13 });
                add(cross, "path", { d: "M-5-5 5 5M5-5-5 5" });
            }
            const mood = refusal ? "bad" : arrived ? "good" : "";
            game.say(refusal ?? (way ? undefined : route) ?? walk.describe(), mood);
            const isNews = way !== undefined && mood !== "";
            notice.textContent = "";
            if (isNews && !isOnScreen(game.status)) game.play(announce(mood), true);
        }

        /**
         * Repeats the status on the board for a moment, in the half that the ring is not in.
         * @param {string} mood
         * @returns {Generator<number>}
         */
        function* announce(mood) {
            const isLow = maze.places[walk.here].y > game.svg.viewBox.baseVal.height / 2;
            notice.dataset.side = isLow ? "top" : "bottom";
            notice.dataset.mood = mood;
            notice.textContent = game.status.textContent;
            yield NOTICE_TIME;
            notice.textContent = "";
        }

        restore();
        // Every tab shows the same walks, so none writes over another's.
        keptWalks.watch(restore);
    });
})();
